"""The rows that are analysed. The one place for exclusions and minimum sizes."""

from dataclasses import dataclass, replace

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
from rocwise.problems import InputError, Questions
from rocwise.settings.study import StudyOptions
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.follow_up import FollowUp

MIN_GROUP = 5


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
        markers = tuple(replace(marker, ranking=marker.ranking.subset(rows, sample)) for marker in self.markers)
        return replace(self, kept=kept, sample=sample, markers=markers)


def shortfall(sample: Sample, least: int = MIN_GROUP) -> bool:
    return min(sample.subjects) < least


def build_study(as_read: Dataset, options: StudyOptions, fewer: Study | None = None, least: int = MIN_GROUP) -> Study:
    """`fewer` is the same study before markers were added. If they exclude no one, its own markers are kept.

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
    kept, exclusions = _exclude(state, Sample(is_case, weights), present, scores, design, filtered)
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
    markers: tuple[Marker, ...] = ()
    if fewer is not None and np.array_equal(fewer.kept, kept):
        sample, markers, follow_up = fewer.sample, fewer.markers, fewer.follow_up
    else:
        follow_up = None if options.time is None else read_follow_up(table[options.time], state, kept, sample)
    for name, each in list(zip(options.markers, scores, strict=True))[len(markers) :]:
        ranking = _rank_kept(each, kept, sample, options)
        markers += (Marker(name, len(markers), ranking, each, binary=binary_test(ranking.curve)),)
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
    )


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
