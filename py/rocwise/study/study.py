"""The rows that are analysed. The one place for exclusions and minimum sizes."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from rocwise.arrays import Bools
from rocwise.problems import InputError, Questions
from rocwise.settings.study import StudyOptions
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.study.categories import Categories, categories, missing_rows, own_value
from rocwise.study.design import frequency_weights, subjects
from rocwise.study.layout import in_rows
from rocwise.study.marker import Marker
from rocwise.study.scores import Scores, read_scores
from rocwise.study.state import State, assign_state
from rocwise.table import Table

MIN_GROUP = 5
MAX_MARKERS = 100

Reason = Literal["state_missing", "state_excluded", "marker_indeterminate", "marker_missing", "design_missing"]


class Exclusion(NamedTuple):
    """Participants left out, each counted once, under the first reason that applies."""

    reason: Reason
    column: str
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
    named = (options.state, options.cases_column, options.controls_column, *options.markers)
    Questions(as_read.open_questions([*filter(None, named), *_design_columns(options, options.weight)])).ask()
    table, options = in_rows(as_read, options)
    missing = {name: tuple(own_value(table[name], each) for each in typed) for name, typed in options.missing.items()}
    options = replace(options, missing=missing)
    if options.state is None:
        raise InputError("study.choose_state")
    state = assign_state(categories(table[options.state], options.missing), options, table.is_spacing)
    _check_columns(table, options)
    scores = [read_scores(table, name, options) for name in options.markers]
    weight = None if options.unweighted else options.weight or table.weight
    design = {name: missing_rows(table[name], options.missing) for name in (weight, options.cluster) if name}
    weights = None if weight is None else frequency_weights(table, table[weight], design[weight])
    is_case = state.is_case
    present = ~table.is_spacing if weights is None else ~table.is_spacing & (weights > 0)
    kept, exclusions = _exclude(state, Sample(is_case, weights), present, scores, design)
    clusters = None if options.cluster is None else subjects(table[options.cluster], kept)
    sample = Sample(is_case[kept], None if weights is None else weights[kept], clusters)
    if shortfall(sample):
        code = "study.too_few" if clusters is None else "study.too_few_subjects"
        (cases, controls), left_out = sample.subjects, sum(exclusion.total for exclusion in exclusions)
        raise InputError(code, cases=cases, controls=controls, least=MIN_GROUP, excluded=left_out)
    markers: tuple[Marker, ...] = ()
    if fewer is not None and np.array_equal(fewer.kept, kept):
        sample, markers = fewer.sample, fewer.markers
    for name, each in list(zip(options.markers, scores, strict=True))[len(markers) :]:
        markers += (Marker(name, len(markers), _rank_kept(each, kept, sample, options), each),)
    zero_weight_rows = 0 if weights is None else int(np.count_nonzero(weights == 0))
    return Study(table, as_read, options, state, kept, sample, markers, exclusions, weight, zero_weight_rows)


def _design_columns(options: StudyOptions, weight: str | None) -> list[str]:
    return [name for name in (weight, options.cluster, options.group, options.split) if name is not None]


def _check_columns(table: Table, options: StudyOptions) -> None:
    if not options.markers:
        raise InputError("study.choose_markers")
    if len(options.markers) > MAX_MARKERS:
        raise InputError("study.too_many_markers", most=MAX_MARKERS)
    if options.state in options.markers:
        raise InputError("study.state_as_marker", column=options.state)
    for name in (*options.levels, *options.limits, *options.text_as_missing, *_design_columns(options, None)):
        table[name]  # refuses a misspelt name, which would otherwise do nothing


def _exclude(
    state: State, everyone: Sample, present: Bools, scores: list[Scores], design: dict[str, Bools]
) -> tuple[Bools, tuple[Exclusion, ...]]:
    """`present` marks the rows that stand for anyone at all."""
    is_case, is_control, name = everyone.is_case, state.is_control, state.categories.column.name
    reasons: list[tuple[Reason, str, Bools]] = [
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
    order, direction = scores.order, options.markers[scores.column.name]
    if kept.all():
        return rank(scores.values, sample, direction, order)
    place_among_kept = np.cumsum(kept, dtype=np.int32) - 1
    return rank(scores.values[kept], sample, direction, place_among_kept[order[kept[order]]])
