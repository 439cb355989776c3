"""The checks that the chosen columns must pass, and the questions that they raise."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from rocwise.arrays import Bools
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import categories, missing_rows, own_value
from rocwise.data.study.codes import unmatched_codes
from rocwise.data.study.continuous import is_continuous, outcome_offer
from rocwise.data.study.follow_up import is_reversed, time_questions
from rocwise.data.study.marker import Marker
from rocwise.data.study.rows import filter_question, filtered_out, row_questions
from rocwise.data.study.scores import Scores, read_scores
from rocwise.data.study.state import State, assign_state
from rocwise.data.study.texts import SETTLING
from rocwise.data.study.yes_no import usual_words
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import UNDECLARED, StudyOptions
from rocwise.spelling import cell_text
from rocwise.stats.auc import area, count_pairs
from rocwise.stats.follow_up import FollowUp

MAX_MARKERS = 100


def in_own_values(table: Dataset, options: StudyOptions) -> StudyOptions:
    """With the cells that the settings name spelled as the table spells them."""
    changes: dict[str, Any] = {
        setting: {
            name: tuple(own_value(table.whole[name], each) for each in typed)
            for name, typed in getattr(options, setting).items()
        }
        for setting in ("missing", "real_values", *SETTLING)
    }
    return replace(options, **changes)


def state_and_scores(table: Dataset, options: StudyOptions, *, is_stacked: bool) -> tuple[State, list[Scores]]:
    """Raises every question about the chosen columns at once."""
    if options.state is None:
        raise InputError("study.choose_state")
    questions, scores = Questions(), []
    with questions.gathering():
        state = _state(table, table[options.state], options)
    lacks_markers = not (options.markers or options.screening)
    if lacks_markers or options.state in options.markers or any(not each.fixes for each in questions):
        questions.ask()
    _check_columns(table, options)
    columns = table.columns if is_stacked else [table[name] for name in dict.fromkeys(options.columns_in_use)]
    missing = {column.name: missing_rows(column, options.missing) for column in columns}
    questions += unmatched_codes((table.whole[column.name] for column in columns), options)
    questions += time_questions(table, options)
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


def _state(table: Dataset, column: Column, options: StudyOptions) -> State:
    try:
        return assign_state(categories(column, options.missing), options, table.is_spacing)
    except InputError:
        if not options.positive and is_continuous(column):
            Questions([outcome_offer(column, options)]).ask()
        raise


def nearly_empty(scores: list[Scores], present: Bools, options: StudyOptions) -> Iterator[Notice]:
    """Markers whose gaps cost the others most of their rows."""
    rows = int(np.count_nonzero(present))
    for each in scores if len(scores) > 1 else ():
        name, lacking = each.column.name, int(np.count_nonzero(present & (each.missing | each.indeterminate)))
        if 2 * lacking >= rows > 0:
            others = {other: direction for other, direction in options.markers.items() if other != name}
            drop = Fix("questions.answer.drop", {"markers": others}, {"column": name})
            yield Notice("questions.nearly_empty", drop, column=name, lacking=lacking, rows=rows)


def direction_question(marker: Marker, options: StudyOptions, follow_up: FollowUp | None = None) -> Iterator[Notice]:
    """Asked last, since any other answer can turn the curve over."""
    if options.markers[marker.name] != UNDECLARED:
        return
    ways = {way: {"markers": {**options.markers, marker.name: way}} for way in ("low", "high")}
    answers = [Fix(f"settings.options.markers.choices.{way}", changes) for way, changes in ways.items()]
    code, slots = "questions.direction", {}
    if follow_up is None:
        is_in_doubt = count_pairs(marker.curve).auc < 0.5 and area(marker.ranking).ci.high < 0.5
    else:
        is_in_doubt = is_reversed(marker.ranking, follow_up)
    if (test := marker.binary) is not None:
        low, high = (marker.source.word_for(each) or cell_text(each) for each in (test.negative, test.positive))
        answers = [
            Fix("questions.answer.positive", ways["low"], {"value": low}),
            Fix("questions.answer.positive", ways["high"], {"value": high}),
        ]
        code, slots = "yes_no.reversed", {"label": low}
        usual = usual_words((low, high))
        if usual and usual.positive == [low] and marker.name not in options.levels:
            code, is_in_doubt = "yes_no.labelled_positive", True
    if is_in_doubt:
        yield Notice(code, *answers, column=marker.name, **slots)


def _check_columns(table: Dataset, options: StudyOptions) -> None:
    if not (options.markers or options.screening):
        raise InputError("study.choose_markers")
    if len(options.markers) > MAX_MARKERS:
        screen = Fix("screening.answer.screen", {"screening": True})
        raise InputError("study.too_many_markers", screen, most=MAX_MARKERS)
    if options.state in options.markers:
        raise InputError("study.state_as_marker", column=options.state)
    for name in (*options.levels, *options.limits, *options.text_as_missing):
        table[name]  # refuses a misspelt name, which would otherwise do nothing
