"""Controls made from the declarations of settings."""

from collections.abc import Sequence
from typing import Any

from rocwise.analyses.analysis import Analysis
from rocwise.document.text import name as user_text
from rocwise.i18n import Translator
from rocwise.page.blocks import Control
from rocwise.settings.kinds import Kind
from rocwise.settings.options import Declared, Option, options_of
from rocwise.spelling import cell_text

Choices = Sequence[tuple[str, str]]
_OF_CUTOFFS = ("criterion", "cost_ratio", "min_sensitivity", "min_specificity", "thresholds")  # no yes/no test has one


def control(
    options: Declared, words: Translator, setting: str, choices: Choices = (), key: str | None = None
) -> Control:
    """The control of a setting, or of one `key` in a mapping. `choices` is for columns, markers and cell values."""
    option = options_of(type(options))[setting]
    kind, value = option.kind, getattr(options, setting)
    made = Control(setting, "text", words(f"{option.key}.label"), "", help=words(f"{option.key}.help"))
    if key is not None:
        made, value = made._replace(name=f"{setting}:{key}"), value.get(key)
    choices = choices or [(each, choice_label(option, each, words)) for each in kind.choices]
    if choices and kind.shape == "many":
        return made._replace(widget="checklist", value=value, choices=choices)
    if choices:
        blank = (
            [("", words.entry(option.key).get("blank") or words.plain("settings.none"))]
            if option.default in (None, {})
            else []
        )
        return made._replace(widget="choice", value=_as_typed(value, kind), choices=[*blank, *choices])
    if kind.widget == "flag":
        return made._replace(widget="flag", value=bool(value))
    return made._replace(
        widget=kind.widget if kind.widget in ("number", "lines") else "text", value=_as_typed(value, kind)
    )


def controls_for(analysis: Analysis, words: Translator, setting: str) -> list[Control]:
    """A setting's controls within an analysis: a mapping gets one per marker, and one that would do nothing none."""
    settings = analysis.settings
    if not settings.uses(setting, all_included=True):
        return []
    kind = options_of(type(settings))[setting].kind
    markers = [(marker.name, marker.label) for marker in analysis.markers]
    if setting in _OF_CUTOFFS and getattr(settings, setting) == options_of(type(settings))[setting].default:
        markers = [(marker.name, marker.label) for marker in analysis.markers if not marker.is_binary]
        if not markers:
            return []
    if kind.shape == "mapping":
        made = [control(settings, words, setting, key=name) for name, _ in markers]
        return [
            each._replace(label=words("settings.for_marker", setting=each.label, marker=user_text(label)))
            for each, (_, label) in zip(made, markers, strict=True)
        ]
    if kind.widget == "column":
        columns = [(column.name, analysis.label(column)) for column in analysis.study.table.columns]
        return [control(settings, words, setting, columns)]
    return [control(settings, words, setting, markers if kind.widget == "marker" else ())]


def column_chooser(
    options: Declared, words: Translator, setting: str, choices: Choices, most_to_tick: int
) -> list[Control]:
    """A box for each of a few columns. Among many, boxes for those chosen and a list to add from."""
    boxes = control(options, words, setting, choices)
    if len(choices) <= most_to_tick:
        return [boxes] * bool(choices)
    taken = set(getattr(options, setting))
    chosen = [each for each in choices if each[0] in taken]
    others = [("", words.plain("combination.page.add")), *(each for each in choices if each[0] not in taken)]
    adding = boxes._replace(name=f"add:{setting}", widget="choice", value="", choices=others)
    if not chosen:
        return [adding]
    return [boxes._replace(choices=chosen, help=()), adding._replace(label=words("combination.page.add"))]


def choice_label(option: Option, choice: str, words: Translator) -> str:
    key = {".": "point", ",": "comma"}.get(choice, choice)
    return words.plain(f"{option.key}.choices.{key}")


def _as_typed(value: Any, kind: Kind) -> str:
    if isinstance(value, tuple):
        return ("-" if kind.is_pair else "; ").join(map(cell_text, value))
    return value if isinstance(value, str) else cell_text(value)
