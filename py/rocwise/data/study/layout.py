"""The layout with one column per group, turned into one row per participant."""

from dataclasses import replace

import numpy as np

from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.counts import counts_question, stack_counts
from rocwise.data.study.design import UNWEIGHTED
from rocwise.data.study.rows import ratings_question
from rocwise.data.study.texts import text_questions
from rocwise.problems import InputError, Questions
from rocwise.settings.study import UNDECLARED, StudyOptions

STATE, SCORE = "group", "score"


def stack_groups(table: Dataset, cases_column: str, controls_column: str) -> Dataset:
    parts = (table[cases_column], table[controls_column])
    # The shorter column's empty tail holds no participants; a gap within a column does, and is counted as missing.
    lengths = [int(np.flatnonzero(~part.missing).max(initial=-1)) + 1 for part in parts]
    texts = tuple(dict.fromkeys(text for part in parts for text in part.texts))
    places = {text: place for place, text in enumerate(texts)}
    codes = [
        np.full(length, -1)
        if part.text_codes is None
        else np.array([places[text] for text in part.texts] + [-1])[part.text_codes[:length]]
        for part, length in zip(parts, lengths, strict=True)
    ]
    score = Column(
        SCORE,
        np.concatenate([part.numbers[:length] for part, length in zip(parts, lengths, strict=True)]),
        np.concatenate(codes) if texts else None,
        texts,
        {**parts[0].limits, **parts[1].limits},
        is_date=parts[0].is_date or parts[1].is_date,
    )
    labels = {"1": parts[0].label or cases_column, "0": parts[1].label or controls_column}
    state = Column(STATE, np.repeat([1.0, 0.0], lengths), value_labels=labels)
    blank_rows = np.flatnonzero(np.concatenate([table.is_spacing[:length] for length in lengths]))
    return replace(table, columns=(state, score), weight=None, blank_rows=blank_rows)


def in_rows(table: Dataset, options: StudyOptions) -> tuple[Dataset, StudyOptions]:
    """The table and options as they read with one row per participant."""
    if not options.is_stacked:
        if options.state is None:
            Questions(counts_question(table)).ask()
        return table, options
    if options.cases_column is None or options.controls_column is None:
        raise InputError("study.choose_group_columns")
    if options.cases_column == options.controls_column:
        raise InputError("study.same_group_column", column=options.cases_column)
    marker = stacked_marker(options)
    if options.markers.keys() - {marker}:
        raise InputError("study.stacked_marker", marker=marker)
    _refuse_design(table, options)
    state = STATE if marker != STATE else "outcome"
    stacked = replace(options, state=state, positive=("1",), markers=options.markers or {marker: UNDECLARED})
    if options.counts_of is not None:
        return stack_counts(table, options, state), replace(stacked, unweighted=False, weight=None)
    return stack_groups(table, options.cases_column, options.controls_column), stacked


def stacked_marker(options: StudyOptions) -> str:
    """The name of the only marker."""
    return options.counts_of or SCORE


def group_questions(table: Dataset, options: StudyOptions) -> None:
    """Asked before stacking, so that a question names the file's own columns and rows."""
    if options.cases_column and options.controls_column and not options.counts_of:
        groups = table[options.cases_column], table[options.controls_column]
        texts = (each for column in groups for each in text_questions(table, column, SCORE, options))
        Questions([*texts, *ratings_question(table, options, groups)]).ask()


def _refuse_design(table: Dataset, options: StudyOptions) -> None:
    """A row's case and control are two people, so its weight, subject or site belongs to neither."""
    if not options.unweighted and (weight := options.weight or table.weight):
        raise InputError("study.stacked_design", UNWEIGHTED, column=weight)
    if name := options.cluster or options.group or options.split or options.filter:
        raise InputError("study.stacked_design", column=name)
