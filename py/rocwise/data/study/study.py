"""The rows that are analysed. The one place for exclusions and minimum sizes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.dataset import Dataset
from rocwise.data.study.categories import Categories, categories, missing_rows
from rocwise.data.study.checks import direction_question, in_own_values, nearly_empty, state_and_scores
from rocwise.data.study.covariates import Covariate, read_covariates
from rocwise.data.study.design import frequency_weights, subjects
from rocwise.data.study.exclusions import Exclusion as Exclusion
from rocwise.data.study.exclusions import Reason
from rocwise.data.study.follow_up import read_follow_up
from rocwise.data.study.layout import group_questions, in_rows
from rocwise.data.study.marker import Marker, binary_test
from rocwise.data.study.preparing import Prepared, prepare
from rocwise.data.study.rows import filtered_out
from rocwise.data.study.scores import Scores
from rocwise.data.study.state import State
from rocwise.problems import Fix, InputError, Questions
from rocwise.settings.study import StudyOptions
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.follow_up import FollowUp
from rocwise.stats.sorting import Distinct

MIN_GROUP = 5
_Reasons: TypeAlias = list[tuple[Reason, str, Bools]]  # each with its column, and the rows that it applies to


@dataclass(frozen=True, eq=False)
class Study:
    table: Dataset  # one row per participant
    prepared: Prepared  # with the same table, unless the file has a column per group
    options: StudyOptions
    state: State
    kept: Bools  # which of the table's rows are in `sample`
    sample: Sample
    markers: tuple[Marker, ...]
    exclusions: tuple[Exclusion, ...]
    weight: str | None
    zero_weight_rows: int
    follow_up: FollowUp | None = None  # in a time-to-event study, where the sample's cases are all who had the event
    covariates: tuple[Covariate, ...] = ()
    # How many participants have each marker, where the other markers' gaps leave some of them out.
    available: Mapping[str, int] = field(default_factory=dict)

    @property
    def has_own_rows(self) -> bool:
        """Whether the markers stand on different rows. `sample` is then everyone who has any of them."""
        return any(marker.rows is not None for marker in self.markers)

    @property
    def smallest_sample(self) -> Sample:
        samples = (marker.ranking.sample for marker in self.markers)
        return min(samples, key=lambda sample: min(sample.subjects), default=self.sample)

    @property
    def as_read(self) -> Dataset:
        """Every row of the file, with the computed columns."""
        return self.prepared.whole

    @property
    def excluded(self) -> int:
        return sum(exclusion.total for exclusion in self.exclusions)

    def marker(self, name: str) -> Marker:
        for marker in self.markers:
            if marker.name == name:
                return marker
        raise InputError("study.not_a_marker", column=name, markers=[marker.name for marker in self.markers])

    def covariate(self, name: str) -> Covariate | None:
        return next((each for each in self.covariates if each.name == name), None)

    def categories(self, column: str) -> Categories:
        """A column's values on the study's rows."""
        return categories(self.table[column], self.options.missing).subset(self.kept)

    def subset(self, rows: Bools) -> "Study":
        """Some of the study's rows, without sorting again. `shortfall` says whether they are enough."""
        sample, kept = self.sample.subset(rows), self.kept.copy()
        kept[self.kept] = rows
        markers = tuple(marker.subset(rows, sample) for marker in self.markers)
        return replace(self, kept=kept, sample=sample, markers=markers)

    def complete(self, markers: Sequence[Marker]) -> "Study":
        """These markers alone, on the rows that have them all. Each keeps its place, and so its colour."""
        some = replace(self, markers=tuple(markers))
        if not some.has_own_rows:
            return some
        reasons = _lacking([marker.source for marker in markers])
        own = [(reason, column, rows[self.kept]) for reason, column, rows in reasons]
        rows, lost = _counted(own, self.sample, ~self.sample.is_case, np.ones(len(self.sample.is_case), dtype=bool))
        return replace(some.subset(rows), exclusions=(*self.exclusions, *lost))

    def counts_with(self, markers: Sequence[Marker]) -> tuple[int, int]:
        """The cases and the controls who have all these markers."""
        rows = np.logical_and.reduce([marker.rows for marker in markers if marker.rows is not None])
        return self.sample.count(self.sample.is_case & rows), self.sample.count(~self.sample.is_case & rows)


def shortfall(sample: Sample, least: int = MIN_GROUP) -> bool:
    return min(sample.subjects) < least


def build_study(as_read: Dataset, options: StudyOptions, earlier: Study | None = None, least: int = MIN_GROUP) -> Study:
    """`earlier` is the same study with other markers or covariates. If the same rows remain, what they share is kept.

    `least` is the smallest group allowed. Inference needs the default, but a curve and its area need only 1.
    """
    questions = Questions(as_read.open_questions([as_read.own_name(name) for name in options.file_columns]))
    with questions.gathering():
        prepared = prepare(as_read, options)
        as_read, options = prepared.table, prepared.options
        for name in options.ignored_columns:
            as_read[name]  # refuses a misspelt name
        group_questions(as_read, options)
        table, options = in_rows(as_read, options)
        options = in_own_values(table, options)
        state, scores = state_and_scores(table, options, is_stacked=table is not as_read)
        covariates = read_covariates(table, options)
    questions.ask()
    weight = None if options.unweighted else options.weight or table.weight
    required = (weight, options.cluster, options.time)
    design = {name: missing_rows(table[name], options.missing) for name in required if name}
    design |= {each.name: each.missing for each in covariates}
    weights = None if weight is None else frequency_weights(table, table[weight], design[weight])
    is_case = state.is_case
    present = ~table.is_spacing if weights is None else ~table.is_spacing & (weights > 0)
    filtered = {options.filter: filtered_out(table[options.filter])} if options.filter else {}
    everyone, available = Sample(is_case, weights), {}
    kept, exclusions = _exclude(state, everyone, present, _lacking(scores), design, filtered)
    if len(scores) > 1 and any(each.reason.startswith("marker_") for each in exclusions):
        lacks_all = np.logical_and.reduce([~each.usable for each in scores])
        with_any, fewest = _exclude(state, everyone, present, [("no_marker", "", lacks_all)], design, filtered)
        if options.missing_rows == "listwise":
            gaining = (each for each in scores if np.any(with_any & each.usable & ~kept))
            available = {each.column.name: everyone.count(with_any & each.usable) for each in gaining}
        elif not np.array_equal(with_any, kept):
            kept, exclusions = with_any, fewest
    exclusions = (*prepared.exclusions(state, weight), *exclusions)
    if table.hidden_rows and weights is None and table is as_read:  # otherwise a row is not one participant
        exclusions = (Exclusion("hidden", "", 0, 0, table.hidden_rows), *exclusions)
    clusters = None if options.cluster is None else subjects(table[options.cluster], kept)
    sample = Sample(is_case[kept], None if weights is None else weights[kept], clusters)
    if shortfall(sample, least) and (options.time is None or sample.subjects[0] < least):
        Questions(nearly_empty(scores, present, options)).ask()
        code = "study.too_few" if clusters is None else "study.too_few_subjects"
        code = code if options.time is None else "survival.too_few_events"
        (cases, controls), left_out = sample.subjects, sum(exclusion.total for exclusion in exclusions)
        raise InputError(code, cases=cases, controls=controls, least=MIN_GROUP, excluded=left_out)
    ranked: dict[tuple[str, str], Marker] = {}
    if earlier is not None and options.joins_rows and earlier.table is not table:
        earlier = None  # which of a participant's rows is taken can depend on the markers
    if earlier is not None and np.array_equal(earlier.kept, kept):
        sample, follow_up = earlier.sample, earlier.follow_up
        ranked = dict(zip(earlier.options.markers.items(), earlier.markers, strict=True))
        covariates = tuple(earlier.covariate(each.name) or each for each in covariates)
    else:
        follow_up = None if options.time is None else read_follow_up(table[options.time], state, kept, sample)
    markers = tuple(
        replace(ranked[name, way], index=place)
        if (name, way) in ranked
        else _marker(name, place, each, kept, sample, options)
        for place, ((name, way), each) in enumerate(zip(options.markers.items(), scores, strict=True))
    )
    Questions(each for marker in markers for each in direction_question(marker, options, follow_up)).ask()
    zero_weight_rows = 0 if weights is None else int(np.count_nonzero(weights == 0))
    return Study(
        table,
        prepared,
        options,
        state,
        kept,
        sample,
        markers,
        exclusions,
        weight,
        zero_weight_rows,
        follow_up,
        covariates,
        available,
    )


def _exclude(
    state: State,
    everyone: Sample,
    present: Bools,
    of_markers: _Reasons,
    design: dict[str, Bools],
    filtered: dict[str, Bools],
) -> tuple[Bools, tuple[Exclusion, ...]]:
    """`present` marks the rows that stand for anyone at all."""
    is_case, is_control, name = everyone.is_case, state.is_control, state.categories.column.name
    reasons: _Reasons = [("filtered", column, rows) for column, rows in filtered.items()]
    reasons += [
        ("state_excluded", name, state.categories.rows_with(state.excluded)),
        ("state_missing", name, ~(is_case | is_control)),
    ]
    reasons += of_markers
    reasons += [("design_missing", column, missing) for column, missing in design.items()]
    return _counted(reasons, everyone, is_control, present)


def _lacking(scores: list[Scores]) -> _Reasons:
    reasons: _Reasons = [("marker_indeterminate", each.column.name, each.indeterminate) for each in scores]
    reasons += [("marker_missing", each.column.name, each.missing) for each in scores]
    return reasons


def _counted(
    reasons: _Reasons, everyone: Sample, is_control: Bools, present: Bools
) -> tuple[Bools, tuple[Exclusion, ...]]:
    is_case, kept, exclusions = everyone.is_case, present.copy(), []
    for reason, column, rows in reasons:
        if (lost := kept & rows).any():
            groups = (is_case, is_control, ~(is_case | is_control))
            exclusions.append(Exclusion(reason, column, *(everyone.count(lost & group) for group in groups)))
            kept &= ~lost
    return kept, tuple(exclusions)


def _marker(name: str, place: int, scores: Scores, kept: Bools, sample: Sample, options: StudyOptions) -> Marker:
    rows = None
    if options.missing_rows == "per_marker" and not (held := scores.usable[kept]).all():
        rows, kept, sample = held, kept & scores.usable, sample.subset(held)
        if shortfall(sample):
            others = {other: direction for other, direction in options.markers.items() if other != name}
            drop, (cases, controls) = (
                Fix("questions.answer.drop", {"markers": others}, {"column": name}),
                sample.subjects,
            )
            raise InputError("per_marker.too_few", drop, column=name, cases=cases, controls=controls, least=MIN_GROUP)
    ranking = _rank_kept(scores, kept, sample, options)
    return Marker(name, place, ranking, scores, binary=binary_test(ranking.curve), rows=rows)


def _rank_kept(scores: Scores, kept: Bools, sample: Sample, options: StudyOptions) -> Ranking:
    values, places = scores.distinct
    return rank(Distinct(values, places[kept]), sample, options.direction(scores.column.name))
