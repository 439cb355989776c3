"""A marker's column as numbers that can be ranked: detection limits, ordered levels and stray text."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.dataset import Column, Dataset
from rocwise.data.study.categories import categories, missing_rows, own_value, rows_with_texts
from rocwise.data.study.codes import code_questions
from rocwise.data.study.single import as_typed
from rocwise.data.study.texts import SETTLING, as_yes_no, flagged_number, text_as_missing, text_questions
from rocwise.data.study.yes_no import UsualWords
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text
from rocwise.stats.sorting import Distinct, distinct


class Scores(NamedTuple):
    """One per row of the table. `values` means nothing where a row is missing or indeterminate."""

    column: Column
    values: Floats
    missing: Bools
    indeterminate: Bools  # text where a result should be, which the user chose to leave out
    recoded: dict[str, float]  # the score given to each text
    levels: tuple[str, ...] = ()  # an ordinal marker's names for the scores 1, 2, ...
    # The detection limits, and the score shared by everything beyond each.
    measured: tuple[float, float] = (-math.inf, math.inf)
    tied_at: tuple[float, float] = (-math.inf, math.inf)
    notices: tuple[Notice, ...] = ()
    was_single: bool = False  # whether the values were restored from single precision

    @property
    def usable(self) -> Bools:
        return ~(self.missing | self.indeterminate)

    @property
    def distinct(self) -> Distinct:
        return self.column.distinct if self.values is self.column.numbers else distinct(self.values)

    def word_for(self, value: float) -> str | None:
        """What the file calls a value, if it is more than a number."""
        if self.levels:
            return self.levels[int(value) - 1]
        recoded = (text for text, score in self.recoded.items() if score == value)
        return next(recoded, self.column.value_labels.get(cell_text(value)))


def read_scores(table: Dataset, name: str, options: StudyOptions) -> Scores:
    column = table[name]
    if column.is_date:
        raise InputError("study.date_marker", column=name)
    missing = missing_rows(column, options.missing)
    texts = [text for text in column.texts if text not in options.missing.get(name, ())]
    if levels := options.levels.get(name) or column.levels:
        return _ordinal(column, levels, missing, options)
    if texts and set(texts) <= {"TRUE", "FALSE"} and np.isnan(column.numbers).all():
        return _recoded(Scores(column, column.numbers, missing, missing & False, {"FALSE": 0.0, "TRUE": 1.0}))
    if (usual := as_yes_no(column, name, options)) is not None:
        return _yes_no(column, usual, missing)
    codes = list(code_questions(column, options))
    questions = Questions([*codes, *text_questions(table, column, name, options)])
    limits = [] if options.limits.get(name) == "missing" else [text for text in texts if text in column.limits]
    numbers, lowest, highest = (_settled(column, setting, options) for setting in SETTLING)
    unread = set(texts) - {*limits, *numbers, *lowest, *highest}
    flagged = {text: _flagged(column, text) for text in numbers}
    scores = Scores(_with_numbers(column, flagged), column.numbers, missing, rows_with_texts(column, unread), {})
    if not limits:
        typed = as_typed(scores.column.numbers)
        scores = scores._replace(values=typed, was_single=typed is not scores.column.numbers)
    elif not codes:  # a code such as 999 would seem to lie beyond a limit
        with questions.gathering():
            scores = _with_limits(scores._replace(values=scores.column.numbers), limits, options)
    questions.ask()
    scores = _beyond_all(_beyond_all(scores, lowest, 0), highest, 1)
    said = (
        Notice(f"questions.read_as.{kind}", column=name, values=values, count=_count(column, values))
        for kind, values in (("number", numbers), ("lowest", lowest), ("highest", highest))
        if values
    )
    return scores._replace(recoded=scores.recoded | flagged, notices=(*scores.notices, *said))


def _count(column: Column, texts: list[str]) -> int:
    return int(np.count_nonzero(rows_with_texts(column, texts)))


def _settled(column: Column, setting: str, options: StudyOptions) -> list[str]:
    """The column's texts that this setting names."""
    texts = getattr(options, setting).get(column.name, ())
    return [text for text in texts if text in column.texts and text not in options.missing.get(column.name, ())]


def _flagged(column: Column, text: str) -> float:
    if (number := flagged_number(text)) is None:
        raise InputError("questions.holds_no_number", column=column.name, value=text)
    return number


def _with_numbers(column: Column, numbers: dict[str, float]) -> Column:
    """The column with these texts replaced by their numbers."""
    if not numbers or column.text_codes is None:
        return column
    read = np.array([numbers.get(text, np.nan) for text in column.texts] + [np.nan])[column.text_codes]
    is_kept = np.isnan(read)
    return replace(
        column, numbers=np.where(is_kept, column.numbers, read), text_codes=np.where(is_kept, column.text_codes, -1)
    )


def _beyond_all(scores: Scores, texts: list[str], end: int) -> Scores:
    """Ranks the texts below (`end` 0) or above (1) every measured value, tied with any results past a limit there."""
    if not texts:
        return scores
    measured, tied_at = list(scores.measured), list(scores.tied_at)
    if math.isinf(tied_at[end]):
        known = np.sort(scores.values[~scores.missing & np.isfinite(scores.values)])
        measured[end] = float(known[-end]) if len(known) else 0.0
        tied_at[end] = measured[end] + (2 * end - 1) * max(_notch(known, []), 1e-9 * abs(measured[end]))
    return scores._replace(
        values=np.where(rows_with_texts(scores.column, texts), tied_at[end], scores.values),
        recoded=scores.recoded | dict.fromkeys(texts, tied_at[end]),
        measured=(measured[0], measured[1]),
        tied_at=(tied_at[0], tied_at[1]),
    )


def _yes_no(column: Column, usual: UsualWords, missing: Bools) -> Scores:
    """Each result goes by its commonest spelling."""
    positive, negative, others = usual
    levels = tuple(max(words, key=lambda word: _count(column, [word])) for words in (negative, positive))
    places = dict.fromkeys(negative, 1.0) | dict.fromkeys(positive, 2.0)
    scores = Scores(column, column.numbers, missing, rows_with_texts(column, others), places, levels)
    if len(places) > 2:
        spellings = Notice("yes_no.spellings", column=column.name, positive=positive, negative=negative)
        scores = scores._replace(notices=(spellings,))
    return _recoded(scores)


def _ordinal(column: Column, typed: tuple[str, ...], missing: Bools, options: StudyOptions) -> Scores:
    found = categories(column, options.missing)
    levels = list(dict.fromkeys(own_value(column, level) for level in typed))
    if len(levels) == 1 and levels[0] not in found.values:
        raise InputError("study.one_level", column=column.name, value=levels[0])
    unplaced = [value for value in found.values if value not in levels]
    if unplaced and column.name not in options.text_as_missing:
        raise InputError(
            "study.unplaced_levels", text_as_missing(column.name, options), column=column.name, values=unplaced
        )
    places = {level: float(place) for place, level in enumerate(levels, start=1)}
    values = np.array([places.get(value, np.nan) for value in found.values] + [np.nan])[found.codes]
    return Scores(column, values, missing, found.rows_with(unplaced), places, tuple(map(found.label, levels)))


def _with_limits(scores: Scores, texts: list[str], options: StudyOptions) -> Scores:
    column, policy = scores.column, options.limits.get(scores.column.name)
    notice = Notice(f"study.limits.{policy or 'ranked'}", column=column.name, values=texts, count=_count(column, texts))
    if policy == "value":
        return _recoded(scores._replace(recoded={text: column.limits[text].value for text in texts}, notices=(notice,)))
    on_scale, places = column.distinct
    ordered = on_scale[np.bincount(places[~scores.missing], minlength=len(on_scale)) > 0]
    step = _notch(ordered[np.isfinite(ordered)], [column.limits[text].value for text in texts])
    values = column.numbers.copy()
    recoded: dict[str, float] = {}
    ends, tied_at = [-math.inf, math.inf], [-math.inf, math.inf]
    for place, (side, sign) in enumerate((("below", -1), ("above", 1))):
        limits = {text: column.limits[text] for text in texts if column.limits[text].side == side}
        if not limits:
            continue
        innermost = min(limits.values(), key=lambda limit: (sign * limit.value, not limit.inclusive))
        beyond = (np.greater_equal if innermost.inclusive else np.greater)(sign * values, sign * innermost.value)
        beyond &= ~scores.missing
        if (beyond.any() or len({limit.value for limit in limits.values()}) > 1) and policy != "tie":
            raise _unknown_order(column, list(limits), options)
        ends[place] = innermost.value
        tied_at[place] = innermost.value + sign * max(step, 1e-9 * abs(innermost.value)) * (not innermost.inclusive)
        values[beyond] = tied_at[place]
        recoded |= dict.fromkeys(limits, tied_at[place])
    if ends[0] > ends[1] or tied_at[0] >= tied_at[1]:
        raise _unknown_order(column, texts, options, ways=("value", "missing"))
    scores = scores._replace(measured=(ends[0], ends[1]), tied_at=(tied_at[0], tied_at[1]))
    return _recoded(scores._replace(values=values, recoded=recoded, notices=(notice,)))


def _notch(rising: Floats, limits: list[float]) -> float:
    """How far past its limit a result is placed: so little that no midpoint strays into the unmeasured range."""
    marks = sorted([0.0, *filter(math.isfinite, limits)])
    gaps = np.diff(np.insert(rising, np.searchsorted(rising, marks), marks))
    return 10.0 ** math.floor(math.log10(gaps[gaps > 0].min(initial=1.0)) + 1e-6)


def _unknown_order(
    column: Column, texts: list[str], options: StudyOptions, ways: tuple[str, ...] = ("tie", "value", "missing")
) -> InputError:
    fixes = (
        Fix(f"settings.options.limits.choices.{way}", {"limits": {**options.limits, column.name: way}}) for way in ways
    )
    return InputError("study.limit_order_unknown", *fixes, column=column.name, values=texts)


def _recoded(scores: Scores) -> Scores:
    column = scores.column
    assert column.text_codes is not None
    by_text = np.array([scores.recoded.get(text, np.nan) for text in column.texts])
    return scores._replace(values=np.where(column.text_codes >= 0, by_text[column.text_codes], scores.values))
