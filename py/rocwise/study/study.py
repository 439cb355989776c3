"""The rows that are analysed. The one place for exclusions and minimum sizes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from rocwise.arrays import Bools
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import UNDECLARED, StudyOptions
from rocwise.stats.area import area, count_pairs
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.study.categories import Categories, categories, missing_rows, own_value
from rocwise.study.codes import unmatched_codes
from rocwise.study.design import frequency_weights, subjects
from rocwise.study.layout import group_questions, in_rows
from rocwise.study.marker import Marker
from rocwise.study.rows import filter_question, filtered_out, row_questions
from rocwise.study.scores import Scores, read_scores
from rocwise.study.state import State, assign_state
from rocwise.study.texts import SETTLING
from rocwise.table import Table

MIN_GROUP = 5
MAX_MARKERS = 100

Reason = Literal[
    "hidden", "filtered", "state_missing", "state_excluded", "marker_indeterminate", "marker_missing", "design_missing"
]


class Exclusion(NamedTuple):
    """Participants left out, each counted once, under the first reason that applies."""

    reason: Reason
    column: str  # empty for hidden rows
    cases: int
    controls: int
    unknown: int  # neither cases nor controls

    @property
    def total(self) -> int:
        return self.cases + self.controls + self.unknown


@dataclass(frozen=True, eq=False)
class Study:
    table: Table  # one row per participant
    as_read: Table  # the same table, unless the file has a column per group
    options: StudyOptions
    state: State
    kept: Bools  # which of the table's rows are in `sample`
    sample: Sample
    markers: tuple[Marker, ...]
    exclusions: tuple[Exclusion, ...]
    weight: str | None
    zero_weight_rows: int

    @property
    def excluded(self) -> int:
        return sum(exclusion.total for exclusion in self.exclusions)

    def marker(self, name: str) -> Marker:
        for marker in self.markers:
            if marker.name == name:
                return marker
        raise InputError("study.not_a_marker", column=name, markers=[marker.name for marker in self.markers])

    def categories(self, column: str) -> Categories:
        """A column's values on the study's rows."""
        return categories(self.table[column], self.options.missing).subset(self.kept)

    def subset(self, rows: Bools) -> "Study":
        """Some of the study's rows, without sorting again. `shortfall` says whether they are enough."""
        sample, kept = self.sample.subset(rows), self.kept.copy()
        kept[self.kept] = rows
        markers = tuple(replace(marker, ranking=marker.ranking.subset(rows, sample)) for marker in self.markers)
        return replace(self, kept=kept, sample=sample, markers=markers)


def shortfall(sample: Sample) -> bool:
    return min(sample.subjects) < MIN_GROUP


def build_study(as_read: Table, options: StudyOptions, fewer: Study | None = None) -> Study:
    """`fewer` is the same study before markers were added. If they exclude no one, its own markers are kept."""
    questions = Questions(as_read.open_questions(options.columns_in_use))
    with questions.gathering():
        for name in options.ignored_columns:
            as_read[name]  # refuses a misspelt name
        group_questions(as_read, options)
        table, options = in_rows(as_read, options)
        options = _in_own_values(table, options)
        state, scores = _state_and_scores(table, options, is_stacked=table is not as_read)
    questions.ask()
    weight = None if options.unweighted else options.weight or table.weight
    design = {name: missing_rows(table[name], options.missing) for name in (weight, options.cluster) if name}
    weights = None if weight is None else frequency_weights(table, table[weight], design[weight])
    is_case = state.is_case
    present = ~table.is_spacing if weights is None else ~table.is_spacing & (weights > 0)
    filtered = {options.filter: filtered_out(table[options.filter])} if options.filter else {}
    kept, exclusions = _exclude(state, Sample(is_case, weights), present, scores, design, filtered)
    if table.hidden_rows and weights is None and table is as_read:  # otherwise a row is not one participant
        exclusions = (Exclusion("hidden", "", 0, 0, table.hidden_rows), *exclusions)
    clusters = None if options.cluster is None else subjects(table[options.cluster], kept)
    sample = Sample(is_case[kept], None if weights is None else weights[kept], clusters)
    if shortfall(sample):
        Questions(_nearly_empty(scores, present, options)).ask()
        code = "study.too_few" if clusters is None else "study.too_few_subjects"
        (cases, controls), left_out = sample.subjects, sum(exclusion.total for exclusion in exclusions)
        raise InputError(code, cases=cases, controls=controls, least=MIN_GROUP, excluded=left_out)
    markers: tuple[Marker, ...] = ()
    if fewer is not None and np.array_equal(fewer.kept, kept):
        sample, markers = fewer.sample, fewer.markers
    for name, each in list(zip(options.markers, scores, strict=True))[len(markers) :]:
        markers += (Marker(name, len(markers), _rank_kept(each, kept, sample, options), each),)
    Questions(each for marker in markers for each in _direction_question(marker, options)).ask()
    zero_weight_rows = 0 if weights is None else int(np.count_nonzero(weights == 0))
    return Study(table, as_read, options, state, kept, sample, markers, exclusions, weight, zero_weight_rows)


def _in_own_values(table: Table, options: StudyOptions) -> StudyOptions:
    """With the cells that the settings name spelled as the table spells them."""
    changes: dict[str, Any] = {
        setting: {
            name: tuple(own_value(table[name], each) for each in typed)
            for name, typed in getattr(options, setting).items()
        }
        for setting in ("missing", "real_values", *SETTLING)
    }
    return replace(options, **changes)


def _state_and_scores(table: Table, options: StudyOptions, *, is_stacked: bool) -> tuple[State, list[Scores]]:
    """Raises every question about the chosen columns at once."""
    if options.state is None:
        raise InputError("study.choose_state")
    questions, scores = Questions(), []
    with questions.gathering():
        state = assign_state(categories(table[options.state], options.missing), options, table.is_spacing)
    if not options.markers or options.state in options.markers or any(not each.fixes for each in questions):
        questions.ask()
    _check_columns(table, options)
    columns = table.columns if is_stacked else [table[name] for name in dict.fromkeys(options.columns_in_use)]
    missing = {column.name: missing_rows(column, options.missing) for column in columns}
    questions += unmatched_codes(columns, options)
    for name in options.markers:
        with questions.gathering():
            scores.append(read_scores(table, name, options))
    if not is_stacked:
        chosen = ~filtered_out(table[options.filter]) if options.filter else ~table.is_spacing
        has_state = chosen if options.empty_is_negative else chosen & ~missing[options.state]
        has_scores = chosen & ~np.logical_or.reduce([missing[name] for name in options.markers])
        questions += [*filter_question(table, options), *row_questions(table, options, has_state, has_scores)]
    questions.ask()
    return state, scores


def _nearly_empty(scores: list[Scores], present: Bools, options: StudyOptions) -> Iterator[Notice]:
    """Markers whose gaps cost the others most of their rows."""
    rows = int(np.count_nonzero(present))
    for each in scores if len(scores) > 1 else ():
        name, lacking = each.column.name, int(np.count_nonzero(present & (each.missing | each.indeterminate)))
        if 2 * lacking >= rows > 0:
            others = {other: direction for other, direction in options.markers.items() if other != name}
            drop = Fix("questions.answer.drop", {"markers": others}, {"column": name})
            yield Notice("questions.nearly_empty", drop, column=name, lacking=lacking, rows=rows)


def _direction_question(marker: Marker, options: StudyOptions) -> Iterator[Notice]:
    """Asked last, since any other answer can turn the curve over."""
    if options.markers[marker.name] != UNDECLARED or count_pairs(marker.curve).auc >= 0.5:
        return
    if area(marker.ranking).ci.high < 0.5:
        answers = (
            Fix(f"settings.options.markers.choices.{way}", {"markers": {**options.markers, marker.name: way}})
            for way in ("low", "high")
        )
        yield Notice("questions.direction", *answers, column=marker.name)


def _check_columns(table: Table, options: StudyOptions) -> None:
    if not options.markers:
        raise InputError("study.choose_markers")
    if len(options.markers) > MAX_MARKERS:
        raise InputError("study.too_many_markers", most=MAX_MARKERS)
    if options.state in options.markers:
        raise InputError("study.state_as_marker", column=options.state)
    for name in (*options.levels, *options.limits, *options.text_as_missing):
        table[name]  # refuses a misspelt name, which would otherwise do nothing


def _exclude(
    state: State,
    everyone: Sample,
    present: Bools,
    scores: list[Scores],
    design: dict[str, Bools],
    filtered: dict[str, Bools],
) -> tuple[Bools, tuple[Exclusion, ...]]:
    """`present` marks the rows that stand for anyone at all."""
    is_case, is_control, name = everyone.is_case, state.is_control, state.categories.column.name
    reasons: list[tuple[Reason, str, Bools]] = [("filtered", column, rows) for column, rows in filtered.items()]
    reasons += [
        ("state_excluded", name, state.categories.rows_with(state.excluded)),
        ("state_missing", name, ~(is_case | is_control)),
    ]
    reasons += [("marker_indeterminate", each.column.name, each.indeterminate) for each in scores]
    reasons += [("marker_missing", each.column.name, each.missing) for each in scores]
    reasons += [("design_missing", column, missing) for column, missing in design.items()]
    kept, exclusions = present.copy(), []
    for reason, column, rows in reasons:
        if (lost := kept & rows).any():
            groups = (is_case, is_control, ~(is_case | is_control))
            exclusions.append(Exclusion(reason, column, *(everyone.count(lost & group) for group in groups)))
            kept &= ~lost
    return kept, tuple(exclusions)


def _rank_kept(scores: Scores, kept: Bools, sample: Sample, options: StudyOptions) -> Ranking:
    order, direction = scores.order, options.direction(scores.column.name)
    if kept.all():
        return rank(scores.values, sample, direction, order)
    place_among_kept = np.cumsum(kept, dtype=np.int32) - 1
    return rank(scores.values[kept], sample, direction, place_among_kept[order[kept[order]]])
