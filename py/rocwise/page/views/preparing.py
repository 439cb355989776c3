"""The builders of filters and computed columns, each with a count that follows what is chosen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress

import numpy as np
from markupsafe import Markup

from rocwise.analyses.common.phrases import caution
from rocwise.analyses.participants.preparation import is_named_by, worded
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.continuous import SIGNS, is_continuous
from rocwise.data.study.preparing import extended
from rocwise.data.study.preparing.columns import Computed, computed_column
from rocwise.data.study.preparing.evaluation import Evaluation
from rocwise.document.blocks import Button, Group, Paragraph
from rocwise.document.text import Text, bold, formula, join, name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Translator
from rocwise.page import drafts
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import Choices
from rocwise.page.draft_state import DraftState
from rocwise.page.form import Form, titled
from rocwise.page.views.viewing import Viewing
from rocwise.page.widgets import action
from rocwise.problems import Incomplete, InputError
from rocwise.settings import Settings
from rocwise.settings.expressions import parse

_MOST_ITEMS = 300
_SIGN_NAMES = dict(zip(SIGNS, ("at_least", "above", "at_most", "below", "equal", "unequal"), strict=True))


class _Builder:
    def __init__(self, table: Dataset, settings: Settings, state: DraftState, words: Translator) -> None:
        self.settings, self.state, self.words = settings.in_force(), state, words
        self.table = table  # every row, with the computed columns that can be worked out
        with suppress(InputError):
            self.table = extended(table, self.settings).inputs

    def field(self, key: str, label: str, example: str = "") -> Control:
        said = self.words(f"preparing.draft.{label}")
        return Control(f"draft:{key}", "text", said, self.state.draft.get(key, ""), placeholder=example)

    def number(self, key: str, label: str, example: str = "") -> Control:
        return self.field(key, label, example)._replace(widget="number")

    def chooser(self, key: str, label: str, choices: Choices) -> Control:
        return self.field(key, label)._replace(
            widget="choice", choices=[("", self.words.plain("screen.choose")), *choices]
        )

    def sign(self, key: str, signs: list[str]) -> Control:
        choices = [(sign, self.words.plain(f"preparing.draft.signs.{_SIGN_NAMES[sign]}")) for sign in signs]
        made = self.field(key, "sign")._replace(widget="choice", choices=choices)
        return made._replace(value=drafts.chosen_sign(self.state.draft, key, signs))

    def draft(self, controls: list[Control], button: str, what: str, count: Callable[[], Text]) -> list[ScreenBlock]:
        """The controls, the button that takes what they say, and what that would give."""
        made = Controls([*controls, Button(self.words(f"preparing.draft.{button}"), {"@build": what})])
        try:
            return [made, Paragraph(count(), "note")]
        except Incomplete:
            return [made]
        except InputError as error:
            is_question = bool(error.notice.fixes)  # which is asked once the draft is taken
            later = Paragraph(self.words("preparing.draft.question_follows"), "note")
            return [made, later if is_question else caution(error.notice, self.words)]

    def evaluation(self, typed: str, *, is_strict: bool = False) -> Evaluation:
        return Evaluation(parse(typed), self.table, self.settings, is_strict=is_strict)

    def rows_kept(self, where: str | None, key: str) -> Text:
        evaluation, present = self.evaluation(where or "1"), ~self.table.is_spacing
        holds = evaluation.condition(evaluation.expression.root)
        kept, unknown = (int(np.count_nonzero(present & rows)) for rows in (holds == 1, np.isnan(holds)))
        said = self.words(key, kept=kept, rows=int(np.count_nonzero(present)))
        return join([said, *[self.words("preparing.count.unknown", rows=unknown)] * bool(unknown)])

    def values_of(self, column: str, typed: str) -> Text:
        return self.summary(computed_column(column, self.evaluation(typed, is_strict=True)))

    def summary(self, computed: Computed) -> Text:
        """The rows in each band or on each side of a threshold, or else the range; then the rows without a value."""
        column, words = computed.column, self.words
        values, present = column.numbers[~column.missing], ~self.table.is_spacing
        yes_no = {"1": words.plain("questions.yes"), "0": words.plain("questions.no")}
        if labels := column.value_labels or (yes_no if computed.evaluation.expression.is_condition else {}):
            counts = ((label, int(np.count_nonzero(values == int(code)))) for code, label in labels.items())
            listed = join((words("preparing.count.of_value", value=label, rows=rows) for label, rows in counts), "; ")
            said = [words("preparing.count.by_value", counts=listed)]
        elif len(values):
            low, high = (float(f"{end:.4g}") for end in (values.min(), values.max()))
            said = [words("preparing.count.range", rows=len(values), low=low, high=high)]
        else:
            said = []
        gaps = computed.gaps(present)._asdict()
        return join([*said, *(words(f"preparing.count.{cause}", rows=rows) for cause, rows in gaps.items() if rows)])


def _of(form: Form) -> _Builder:
    assert form.session.table is not None
    return _Builder(form.session.table, form.settings, form.session.draft, form.words)


def _listed(items: Sequence[tuple[Text, Text, Mapping[str, object]]], words: Translator) -> Markup:
    """What is in force: each with a line about it, and the changes that remove it."""
    rows = (
        element(
            "li",
            element("p", element("span", inline(title)) + (element("small", inline(about)) if about else NOTHING))
            + action(inline(words("preparing.draft.remove")), changes, class_="quiet"),
        )
        for title, about, changes in items
    )
    return element("ul", concat(rows), class_="in-force") if items else NOTHING


def _in_words(builder: _Builder, typed: str) -> Text:
    try:
        return worded(builder.evaluation(typed), builder.words, {})
    except InputError:
        return formula(typed)


def filters(form: Form) -> Markup:
    if form.is_stacked:
        return NOTHING
    builder, words, where = _of(form), form.words, form.settings.where
    parts = drafts.conditions(where)
    in_force = [
        (_in_words(builder, part), (), {"where": drafts.all_of([*parts[:place], *parts[place + 1 :]])})
        for place, part in enumerate(parts)
    ]
    blocks: list[ScreenBlock] = []
    with suppress(InputError):
        blocks += [Paragraph(bold(builder.rows_kept(where, "preparing.count.kept")))] if where else []

    def count() -> Text:
        drafted = drafts.drafted_filter(builder.state, builder.table, builder.settings)
        return builder.rows_kept(drafted, "preparing.count.would_keep")

    columns = [(column.name, titled(column)) for column in builder.table.columns]
    controls = [builder.chooser("column", "another" if parts else "column", columns)]
    if chosen := next((each for each in builder.table.columns if each.name == builder.state.draft.get("column")), None):
        blocks += builder.draft([*controls, *_condition_controls(builder, chosen)], "add_condition", "where", count)
    else:
        blocks.append(Controls(controls))
    typed = form.control("where")._replace(widget="formula", placeholder="age > 50 and sex == 'F'")
    blocks.append(Group([Controls([typed])], "fold", words("preparing.draft.type_instead")))
    return element("div", _listed(in_force, words) + form.renderer.interface(blocks), class_="builder")


def _condition_controls(builder: _Builder, column: Column) -> list[Control]:
    if (found := drafts.listed_values(column, builder.settings)) is not None:
        label, choices = builder.words("preparing.draft.values"), [(each, found.titled(each)) for each in found.values]
        return [Control("draft_values", "checklist", label, builder.state.draft_values, choices)]
    value = builder.field("value", "value") if column.kind == "text" else builder.number("value", "value")
    example = "2024-01-31" if column.is_date else ""
    return [builder.sign("sign", drafts.signs_for(column)), value._replace(placeholder=example)]


def computed(form: Form) -> Markup:
    if form.is_stacked:
        return NOTHING
    builder, words, settings = _of(form), form.words, form.settings
    summaries: dict[str, Text] = {}
    with suppress(InputError):
        assert form.session.table is not None
        found = extended(form.session.table, builder.settings).computed
        summaries = {each.column.name: builder.summary(each) for each in found}
    in_force = []
    for column, typed in settings.computed.items():
        said = _in_words(builder, typed)
        title = bold(name(column)) if is_named_by(column, said) else join([bold(name(column)), said], ": ")
        in_force.append((title, summaries.get(column, ()), {f"computed:{column}": None}))

    def count() -> Text:
        return builder.values_of(*drafts.drafted_column(builder.state, builder.table, settings))

    kinds = [(kind, words.plain(f"preparing.draft.kinds.{kind}")) for kind in drafts.KINDS]
    controls = [builder.chooser("kind", "kind", kinds)]
    blocks: list[ScreenBlock] = [Controls(controls)]
    if (kind := builder.state.draft.get("kind")) in drafts.KINDS:
        suggested = ""
        with suppress(InputError):
            suggested = drafts.drafted_column(builder.state, builder.table, settings)[0]
        controls += [*_column_controls(builder, str(kind)), builder.field("name", "name", suggested)]
        blocks = builder.draft(controls, "add_column", "computed", count)
    return element("div", _listed(in_force, words) + form.renderer.interface(blocks), class_="builder")


def _column_controls(builder: _Builder, kind: str) -> Iterator[Control]:
    words = builder.words
    if kind == "formula":
        made = builder.field("formula", "formula", "weight / (height / 100)^2")
        yield made._replace(widget="formula", help=words("preparing.draft.formula_help"))
        return
    dates = [each for each in builder.table.columns if each.is_date and kind == "difference"]
    columns = [(each.name, titled(each)) for each in (*drafts.numeric_columns(builder.table), *dates)]
    if kind == "sum":
        items, label = builder.state.draft_items, words("preparing.draft.items")
        yield Control("draft_items", "checklist", label, items, columns[:_MOST_ITEMS])
        return
    yield builder.chooser("first", "column_of", columns)
    if kind in ("ratio", "difference"):
        yield builder.chooser("second", "divided_by" if kind == "ratio" else "minus", columns)
    elif kind == "threshold":
        yield from (builder.sign("threshold_sign", list(SIGNS)[:4]), builder.number("threshold", "threshold"))
    elif kind == "bands":
        yield builder.number("cuts", "cuts", "50; 65")


def _offer(builder: _Builder, role: str, controls: list[Control]) -> list[ScreenBlock]:
    def count() -> Text:
        return builder.values_of(*drafts.drafted_role(role, builder.state, builder.table, builder.settings))

    button = "use_as_outcome" if role == "state" else "use_as_subgroups"
    return builder.draft(controls, button, role, count)


def outcome_offer(form: Form) -> Markup:
    """A threshold for a continuous column that was chosen as the outcome."""
    settings = form.settings
    column = next((each for each in form.table.columns if each.name == settings.state), None)
    if column is None or settings.positive or not form.session.memo(is_continuous, column):
        return NOTHING
    builder = _of(form)
    sign = builder.sign("outcome_sign", list(SIGNS)[:4])
    sign = sign._replace(label=form.words("preparing.draft.case_if", column=column.name))
    blocks = _offer(builder, "state", [sign, builder.number("outcome", "threshold")])
    return element("div", form.renderer.interface(blocks), class_="builder")


def subgroup_offer(viewing: Viewing) -> list[ScreenBlock]:
    """Cut-points for a continuous column that was chosen to give the subgroups."""
    analysis = viewing.analysis
    study, group = analysis.study, analysis.settings.group
    if group is None or not analysis.memo(is_continuous, study.table[group]):
        return []
    builder = _Builder(study.prepared.file, analysis.settings, viewing.draft, viewing.interface)
    return _offer(builder, "group", [builder.number("subgroups", "cuts", "50; 65")])


def joining(form: Form) -> list[Control]:
    """Offered once the subjects are identified, with the number that it leaves."""
    if not form.settings.uses("one_row"):
        return []
    made, prepared = form.control("one_row"), form.session.prepared()
    if prepared is None or prepared.joined is None:
        return [made]
    counts = {"rows": prepared.joined.rows, "subjects": prepared.joined.subjects}
    return [made._replace(help=form.words("preparing.count.joined", **counts))]
