"""The prepared table, and the counts that account for every row of the file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Indices
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import missing_rows, rows_with_values
from rocwise.data.study.codes import code_questions
from rocwise.data.study.design import UNWEIGHTED, frequency_weights
from rocwise.data.study.exclusions import Exclusion, Reason
from rocwise.data.study.preparing.columns import (
    Computed,
    Gaps,
    about_columns,
    extended,
    identified,
    remembered,
    way_out,
)
from rocwise.data.study.preparing.evaluation import Evaluation
from rocwise.data.study.preparing.subjects import Subjects, combined, combined_scores, count_changing
from rocwise.data.study.rows import filtered_out
from rocwise.data.study.scores import Scores, read_scores
from rocwise.data.study.state import State
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.expressions import parse
from rocwise.settings.study import StudyOptions

_NO_FILTER = Fix("preparing.fix.no_filter", {"where": None})


class LeftOut(NamedTuple):
    reason: Reason
    column: str
    rows: Indices  # of the whole table. Where rows are joined, one for each subject


class Joined(NamedTuple):
    column: str
    way: str
    rows: int
    subjects: int
    changing: Mapping[str, int]  # how many subjects have more than one value, in each column of categories
    scores: Mapping[str, Scores]  # the markers, as they were read before the rows were joined


@dataclass(frozen=True, eq=False)
class Prepared:
    table: Dataset  # the rows that remain, with the computed columns
    options: StudyOptions  # by which to read it: rows that have been joined are no longer clustered
    file: Dataset  # as it was read
    whole: Dataset  # every row of the file, with the computed columns
    computed: tuple[Computed, ...] = ()
    gaps: Mapping[str, Gaps] = field(default_factory=dict)  # among the rows that the filter keeps
    filled: tuple[str, ...] = ()
    where: Evaluation | None = None
    left_out: tuple[LeftOut, ...] = ()
    joined: Joined | None = None

    @property
    def is_changed(self) -> bool:
        return bool(self.computed or self.where or self.joined)

    @property
    def notices(self) -> Iterator[Notice]:
        """How text and detection limits were read, in the columns that are not analysed as they stand."""
        evaluations = [each.evaluation for each in self.computed] + ([self.where] if self.where else [])
        read = {name: scores for each in evaluations for name, scores in each.scores.items()}
        read = {name: scores for name, scores in read.items() if name not in self.options.markers}
        read |= self.joined.scores if self.joined and self.joined.way == "mean" else {}
        return (notice for scores in read.values() for notice in scores.notices)

    def exclusions(self, state: State | None, weight: str | None = None) -> tuple[Exclusion, ...]:
        """Those whom the preparation left out. Without a `state`, none is a case or a control."""
        if not self.left_out:
            return ()
        is_case = is_control = np.zeros(self.whole.rows, dtype=bool)
        if state is not None:
            column = self.whole[state.categories.column.name]
            is_case, is_control = (rows_with_values(column, each) for each in (state.positive, state.negative))
            is_control = is_control | (column.missing & state.empty_is_negative)
        weights = None
        if weight is not None:
            absent = missing_rows(self.whole[weight], self.options.missing)
            weights = frequency_weights(self.whole, self.whole[weight], absent)

        def count(rows: Indices, group: Bools) -> int:
            return int(np.count_nonzero(group[rows]) if weights is None else weights[rows[group[rows]]].sum())

        groups = (is_case, is_control, ~(is_case | is_control))
        found = (Exclusion(why, name, *(count(rows, each) for each in groups)) for why, name, rows in self.left_out)
        return tuple(each for each in found if each.total)


def prepare(table: Dataset, options: StudyOptions) -> Prepared:
    """The same preparation serves every kind of study, and a second cohort."""
    if not (options.computed or options.where or options.joins_rows):
        return Prepared(table, options, table, table)
    if options.cases_column or options.controls_column:
        undo = Fix("preparing.fix.undo", dict.fromkeys(("where", "computed", "one_row")))
        raise InputError("preparing.stacked", undo)
    roles = options.joins_rows and (options.columns_in_use, list(options.markers), options.unweighted)
    key = (list(options.computed.items()), options.where, options.filter, options.one_row, roles)
    found = remembered(table, _prepared, options, *key)
    return replace(found, options=replace(options, cluster=None) if options.joins_rows else options)


def _prepared(table: Dataset, options: StudyOptions) -> Prepared:
    whole, inputs, computed, filled = extended(table, options)
    options, present = about_columns(whole, options), ~table.is_spacing
    reasons: list[tuple[Reason, str, Bools]] = []
    if options.joins_rows:
        reasons.append(("design_missing", str(options.cluster), ~identified(whole, options)))
    if options.filter:
        reasons.append(("filtered", options.filter, filtered_out(whole[options.filter])))
    where = Evaluation(parse(options.where), inputs, options, is_strict=False) if options.where else None
    if where is not None:
        with way_out(_NO_FILTER):
            holds = where.condition(where.expression.root)
        reasons += [("where", "", holds == 0), ("where_missing", "", np.isnan(holds))]
    kept, left_out = present, []
    for reason, name, rows in reasons:
        left_out.append(LeftOut(reason, name, np.flatnonzero(kept & rows)))
        kept = kept & ~rows
    if not kept.any():
        raise InputError("preparing.no_rows", *[_NO_FILTER] * bool(where))
    gaps = {each.column.name: each.gaps(kept) for each in computed}
    made = Prepared(whole, options, table, whole, computed, gaps, filled, where, tuple(left_out))
    if options.joins_rows:
        return _with_rows_joined(made, kept)
    return made if np.array_equal(kept, present) else replace(made, table=whole.take(np.flatnonzero(kept)))


def _with_rows_joined(made: Prepared, kept: Bools) -> Prepared:
    whole, options = made.whole, made.options
    identifiers, way = str(options.cluster), str(options.one_row)
    if not options.unweighted and (weight := options.weight or whole.weight):
        raise InputError("preparing.weighted", UNWEIGHTED, column=weight)
    table = whole if kept.all() else whole.take(np.flatnonzero(kept))
    found = Subjects.of(table[identifiers], np.ones(table.rows, dtype=bool))
    questions, scores, changing = Questions(), {}, {}
    for name in filter(None, (options.state, options.group, options.split)):
        with questions.gathering():
            changing[name] = count_changing(table, name, found, options)
    for name in options.markers:
        with questions.gathering():
            scores[name] = read_scores(table, name, options)
    if way == "mean":  # which would hide a code for missing in a covariate
        for name in (name for name in options.columns_in_use if name not in (*changing, *options.markers, identifiers)):
            questions += code_questions(table[name], options)
    if way == "mean":  # which would hide a code for missing in a covariate
        for name in (name for name in options.columns_in_use if name not in (*changing, *options.markers, identifiers)):
            questions += code_questions(table[name], options)
    questions.ask()

    def joined(column: Column) -> Column:
        if column.name in scores:
            return combined_scores(scores[column.name], column, found, options)
        is_constant = changing.get(column.name) == 0 or column.name == identifiers
        return combined(column, found, replace(options, one_row="first") if is_constant else options)

    # The hidden rows were visits, and are not a count of subjects.
    one_each = replace(table.take(found.first_rows, tuple(map(joined, table.columns))), hidden_rows=0)
    summary = Joined(identifiers, way, table.rows, one_each.rows, changing, scores)
    return replace(made, table=one_each, joined=summary, left_out=tuple(_subjects_left_out(made, kept)))


def _subjects_left_out(made: Prepared, kept: Bools) -> Iterator[LeftOut]:
    """A subject is excluded only if none of their rows remains. Each is counted by the first row with an outcome."""
    whole, options = made.whole, made.options
    unidentified, *by_filters = made.left_out
    yield unidentified
    if not any(len(each.rows) for each in by_filters):
        return
    everyone = Subjects.of(whole[str(options.cluster)], identified(whole, options))
    has_state = kept if options.state is None else ~missing_rows(whole[options.state], options.missing)
    is_gone, standing_for = ~everyone.have(kept), everyone.pick(has_state)
    for reason, name, rows in by_filters:
        flagged = np.zeros(whole.rows, dtype=bool)
        flagged[rows] = True
        lost = is_gone & everyone.have(flagged)
        is_gone &= ~lost
        yield LeftOut(reason, name, standing_for[lost])
