"""Codes for missing: those that a marker seems to hold, and those declared for a column that lacks them."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from rocwise.arrays import Bools, Counts, Floats
from rocwise.data.dataset import Column
from rocwise.data.readers.numbers import MISSING, MISSING_AMONG_NUMBERS
from rocwise.data.study.answers import added, removed
from rocwise.data.study.categories import missing_rows
from rocwise.problems import Fix, Notice
from rocwise.settings.study import StudyOptions
from rocwise.spelling import cell_text

_LONG_CODES = {float(digit * length) for digit in "789" for length in range(2, 7)} | {
    float("9" * length + last) for last in "78" for length in range(1, 5)
}
_LOW_CODES = {-1.0, -7.0, -8.0, -9.0} | {-code for code in _LONG_CODES}
_SCALE_CODES = {7.0, 8.0, 9.0}
_AT_THE_BOTTOM, _AT_THE_TOP = np.array([*_LOW_CODES]), np.array([*_LONG_CODES, *_SCALE_CODES])
_CODES_AMONG_VALUES = (999.0, 9999.0)
_NEIGHBOURS = 10
_MOST_OFFERED = 20
_PERCENTAGE = re.compile(r"%|percent|pct|אחוז", re.IGNORECASE)
LABEL_FOR_MISSING = re.compile(
    r"missing|unknown|refus|declined|no (answer|response|data)|do(n.?t| not) know|^(n/?a|dk)$"
    r"|not (done|known|applicable|available|answered|asked|assessed|measured|performed|recorded|reported|tested)"
    r"|^(ערך )?חסר$|לא (ידוע|יודע|בוצע|נבדק|נמדד|ענה|השיב|רלוונטי)|סירב|סירוב",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(-?[\d.]+)\s*(?:-|–|:|to|thru|עד)\s*(-?[\d.]+)", re.IGNORECASE)


def code_questions(column: Column, options: StudyOptions) -> Iterator[Notice]:
    name = column.name
    declared, real = options.missing.get(name, ()), options.real_values.get(name, ())
    if name in options.levels or column.is_calculated:  # the user has placed every value, or none was typed
        return
    if (key := ("likely codes", declared)) not in column.derived:
        column.derived[key] = _likely_codes(column, options)
    labelled, unlabelled = ([code for code in codes if code not in real] for codes in column.derived[key])

    def question(code: str, codes: list[str], **values: object) -> Notice:
        numbers = [float(each) for each in codes]
        slots = {"values": codes, "count": len(codes)}
        missing = Fix("questions.answer.missing", added(options, "missing", name, codes), slots)
        real = Fix("questions.answer.real", added(options, "real_values", name, codes), slots)
        rows = int(np.count_nonzero(np.isin(column.numbers, numbers)))
        return Notice(code, missing, real, column=name, values=codes, count=len(codes), rows=rows, **values)

    for code in labelled:
        yield question("questions.labelled_missing", [code], label=column.value_labels[code])
    if unlabelled:
        is_code = np.isin(column.numbers, [float(code) for code in (*labelled, *unlabelled)])
        rest = column.numbers[~is_code & ~missing_rows(column, options.missing)]
        yield question("questions.missing_code", unlabelled, low=np.nanmin(rest), high=np.nanmax(rest))


def _likely_codes(column: Column, options: StudyOptions) -> tuple[list[str], list[str]]:
    """Those whose label says so, and those that their place among the values gives away."""
    numbers = column.numbers[~missing_rows(column, options.missing) & ~np.isnan(column.numbers)]
    labelled = []
    for value, label in column.value_labels.items():
        if LABEL_FOR_MISSING.search(label.strip()) and (rows := numbers == code_number(value)).any():
            labelled.append(value)
            numbers = numbers[~rows]
    if not len(numbers) or not may_hold_codes(numbers[None])[0]:
        return labelled, []
    rising, counts = np.unique(numbers, return_counts=True)
    is_percentage = rising[-1] <= 100 and bool(_PERCENTAGE.search(f"{column.name} {column.label}"))
    codes = {*_at_the_ends(rising, counts, is_percentage), *_heaped(rising, counts)}
    # A value that the file labels as anything else, such as "Extreme", is real.
    return labelled, [text for text in map(cell_text, sorted(codes)) if text not in column.value_labels]


def may_hold_codes(columns: Floats) -> Bools:
    """For each row of numbers. It spares nearly every column the counting of its values."""
    lowest, highest = np.fmin.reduce(columns, axis=1), np.fmax.reduce(columns, axis=1)
    found: Bools = (lowest[:, None] == _AT_THE_BOTTOM).any(axis=1) | (highest[:, None] == _AT_THE_TOP).any(axis=1)
    for code in _CODES_AMONG_VALUES:
        if (highest >= code).any():
            found |= np.count_nonzero(columns == code, axis=1) > 2
    return found


def _at_the_ends(rising: Floats, counts: Counts, is_percentage: bool) -> Iterator[float]:
    start, stop = 0, len(rising)
    while start < stop and rising[start] in _LOW_CODES:
        start += 1
    while 0 < start < stop and rising[start] < 0 and rising[start - 1] > -9:  # among negative values, -8 is one more
        start -= 1
    while start < stop and rising[stop - 1] in _LONG_CODES and not is_percentage:
        stop -= 1
    if stop - start < 2:
        return
    low, high = float(rising[start]), float(rising[stop - 1])
    reach = high / 2 - low / 2
    for code, count in zip(rising[:start].tolist(), counts[:start], strict=True):
        # A single -1 is as likely to be measured, and -1, 0, 1, 2 is a scale.
        is_plausible = code == -1 and (count == 1 or (low == 0 and high <= 2))
        if not is_plausible and (low >= 0 or code < low - reach):
            yield code
    for code, count in zip(rising[stop:].tolist(), counts[stop:], strict=True):
        if code > high + reach * (2 if code < 100 and count == 1 else 1):  # one 99 is often a real extreme
            yield code
    yield from _beyond_a_scale(rising[start:stop], counts[start:stop])


def _beyond_a_scale(rising: Floats, counts: Counts) -> list[float]:
    """Such as 9, or 8 and 9, after a gap above 1, 2, 3, 4, 5."""
    if rising[0] not in (0, 1) or rising[-1] not in (8, 9):
        return []
    points = int(np.count_nonzero(rising == rising[0] + np.arange(len(rising))))
    codes: list[float] = rising[points:].tolist()
    if points < 2 or not codes or not set(codes) <= _SCALE_CODES or counts[:points].sum() < 2 * points:
        return []
    # The thin tail of a count, such as of births, has gaps too.
    is_tail = rising[points - 1] > 5 and (counts[points:].max() < 3 or 9 not in codes)
    return [] if is_tail else codes


def _heaped(rising: Floats, counts: Counts) -> Iterator[float]:
    """999 in a marker that really reaches such values shows only by how often it occurs."""
    for code in _CODES_AMONG_VALUES:
        place = int(np.searchsorted(rising, code))
        if len(rising) > 2 and place < len(rising) and rising[place] == code:
            near = np.append(counts[max(place - _NEIGHBOURS, 0) : place], counts[place + 1 :][:_NEIGHBOURS])
            if counts[place] >= 3 * near.max():
                yield code


def unmatched_codes(columns: Iterable[Column], options: StudyOptions) -> Iterator[Notice]:
    """A declared code that no cell holds is usually mistyped, which leaves the true code among the values."""
    for column in columns:
        for code in options.missing.get(column.name, ()):
            is_always_missing = code.casefold() in (*MISSING, *MISSING_AMONG_NUMBERS)
            if is_always_missing or code in column.texts or np.any(column.numbers == code_number(code)):
                continue
            without = removed(options, "missing", column.name, code)
            fixes = [Fix("study.fix.forget_value", without)]
            if not (ends := _RANGE.fullmatch(code)):
                yield Notice("questions.no_such_code", *fixes, column=column.name, value=code)
                continue
            within = np.unique(
                column.numbers[(column.numbers >= code_number(ends[1])) & (column.numbers <= code_number(ends[2]))]
            )
            if 0 < len(within) <= _MOST_OFFERED:
                codes = list(map(cell_text, within))
                listed = added(options.changed(without), "missing", column.name, codes)
                fixes.insert(0, Fix("questions.answer.missing", listed, {"values": codes, "count": len(codes)}))
            yield Notice("questions.code_range", *fixes, column=column.name, value=code)


def code_number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan
