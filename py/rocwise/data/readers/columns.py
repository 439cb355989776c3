"""From cells to columns: which spellings are missing, numbers or one value, and what a mark in doubt means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Literal, NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.dataset import Column, Doubt, Limit
from rocwise.data.readers.cells import Bytes, Cells, picked
from rocwise.data.readers.numbers import MAY_HOLD_NUMBER, MISSING, MISSING_AMONG_NUMBERS, OTHER_MARK, parse_limit
from rocwise.data.readers.texts import distinct, is_iso_date, keys_of, merged, tidied
from rocwise.problems import Fix, InputError, Notice
from rocwise.spelling import DECIMAL, GROUPING, IN_DOUBT, PERCENT, cell_text, parse_number

_MISSING, _DASHES = frozenset(MISSING), frozenset(MISSING_AMONG_NUMBERS)
_MISSING_CODES = (777, 888, 999, 9999, 99999)  # no evidence of the column's scale


class Raw(NamedTuple):
    """A column to be built. Declared text is never a number, and labelled codes also keep their letter case."""

    name: str
    cells: Cells
    declared: Literal["nothing", "text", "codes"] = "nothing"


class Columns(NamedTuple):
    columns: list[Column]
    decimal: str
    notices: list[Notice]
    doubts: list[Doubt]


@dataclass
class _Draft:
    """A column whose marks in doubt were taken as decimal marks, and whose percentages as shares."""

    column: Column  # its numbers still include the bounds of the detection limits
    forms: Bytes
    respelled: list[str]
    shown: int = 0  # every form in the column

    def __post_init__(self) -> None:
        self.shown = int(np.bitwise_or.reduce(self.forms))
        for mark, doubt in IN_DOUBT.items():
            if self.shown & doubt:  # 0,123 is no thousand
                self.forms[(self.forms == doubt) & (np.abs(self.column.numbers) < 1)] = DECIMAL[mark]
                self.shown = int(np.bitwise_or.reduce(self.forms))


def build_columns(
    raws: Sequence[Raw],
    spellings: Sequence[str],
    *,
    decimal: str | None = None,
    thousands: Mapping[str, str] | None = None,
    separator: str | None = None,
    first_row: int = 1,
) -> Columns:
    """Columns in place of these cells, whose arrays are used up."""
    drafts = [_draft(raw, spellings) for raw in raws]
    in_file = int(np.bitwise_or.reduce([0, *(draft.shown for draft in drafts)]))
    used, notices, doubts, answers = set(), [], [], thousands or {}
    for draft in drafts:
        for mark, doubt in IN_DOUBT.items():
            if not draft.shown & doubt:
                continue
            if answer := answers.get(draft.column.name):
                meant = OTHER_MARK[mark] if answer == "yes" else mark
                notices.append(Notice(f"read.thousands_read.{answer}", **_first_in_doubt(draft, mark, first_row)))
            else:
                meant = decimal or _decimal_mark(draft, mark, in_file, separator, first_row)
                used.add(meant)
                if meant == mark and not decimal:
                    doubts += _may_be_thousands(draft, mark, answers, first_row)
            if meant != mark:
                grouped = draft.forms == doubt
                draft.column.numbers[grouped] = np.rint(1000 * draft.column.numbers[grouped])
        if draft.shown & PERCENT:
            notices += _settle_percentages(draft)
    used |= {mark for mark in DECIMAL if _shows_decimal(in_file, mark)}
    notices += [
        Notice("read.respelled", column=draft.column.name, values=draft.respelled)
        for draft in drafts
        if draft.respelled
    ]
    in_doubt = {draft.column.name for draft in drafts if draft.shown & sum(IN_DOUBT.values())}
    notices += [Notice("read.no_thousands", column=name) for name in answers if name not in in_doubt]
    return Columns(list(map(_finished, drafts)), decimal or ("," if used == {","} else "."), notices, doubts)


def _draft(raw: Raw, spellings: Sequence[str]) -> _Draft:
    name, cells, declared = raw
    rows = np.flatnonzero(cells.codes != 0)
    if not len(rows):
        return _Draft(Column(name, cells.numbers), cells.forms, [])
    used, which, counts = distinct(cells.codes[rows], len(spellings))
    texts = tidied(picked(spellings, used))
    keys = texts if declared == "codes" else keys_of(texts)
    is_text, limits = np.fromiter(map(bool, texts), bool), dict[str, Limit]()
    if declared == "nothing":
        is_text, values, forms, limits = _meanings(texts, keys)
        if not np.isnan(values).all():
            cells.numbers[rows], cells.forms[rows] = values[which], forms[which]
    if not is_text.any():
        return _Draft(Column(name, cells.numbers), cells.forms, [])
    kept = is_text.tolist()
    kept_texts = merged(list(compress(texts, kept)), list(compress(keys, kept)), counts[is_text])
    text_codes = np.full(len(texts), -1, np.int32)
    text_codes[is_text] = kept_texts.codes
    cells.codes[:] = -1
    cells.codes[rows] = text_codes[which]
    limits = {text: limits[text] for text in kept_texts.texts if text in limits} if limits else {}
    is_date = all(map(is_iso_date, kept_texts.texts)) and bool(np.isnan(cells.numbers).all())
    column = Column(name, cells.numbers, cells.codes, kept_texts.texts, limits, is_date)
    return _Draft(column, cells.forms, [] if limits else kept_texts.respelled)


def _meanings(texts: Sequence[str], keys: Sequence[str]) -> tuple[Bools, Floats, Bytes, dict[str, Limit]]:
    """For each text: whether it stays text, and the value and form of the number or the limit in it."""
    is_text = ~np.fromiter(map(_MISSING.__contains__, keys), bool)
    values, forms, limits = np.full(len(texts), np.nan), np.zeros(len(texts), np.uint8), {}
    for at in compress(range(len(texts)), map(MAY_HOLD_NUMBER, texts)):
        if number := parse_number(texts[at]):
            values[at], forms[at], is_text[at] = float(number.literal), number.form, False
        elif limit := parse_limit(texts[at]):
            limits[texts[at]], values[at], forms[at] = limit[0], limit[0].value, limit[1]
    is_word = is_text & np.isnan(values)
    if _DASHES.issuperset(compress(keys, is_word.tolist())):
        is_text &= ~is_word
    return is_text, values, forms, limits


def _shows_decimal(forms: int, mark: str) -> bool:
    return bool(forms & (DECIMAL[mark] | GROUPING[OTHER_MARK[mark]]))


def _decimal_mark(draft: _Draft, mark: str, in_file: int, separator: str | None, first_row: int) -> str:
    """The decimal mark of a column with numbers such as 1,234: the column's evidence first, then the file's."""
    other = OTHER_MARK[mark]
    if draft.shown & DECIMAL[mark] and not draft.shown & GROUPING[mark]:
        return mark
    evidence = draft.shown if _shows_decimal(draft.shown, other) else in_file
    shown = [each for each in (mark, other) if _shows_decimal(evidence, each)]
    if len(shown) == 1:
        return shown[0]
    if mark == "." and separator == ",":
        return mark
    if mark == "." and separator != ";" and not shown:
        has_hundreds = np.any((draft.forms == 0) & (np.abs(draft.column.numbers) >= 100))
        if not has_hundreds:  # as 987 would be, beside 1.234
            return mark
    fixes = Fix("read.decimal_point", {"decimal": "."}), Fix("read.decimal_comma", {"decimal": ","})
    raise InputError("read.ambiguous_number", *fixes, **_first_in_doubt(draft, mark, first_row))


def _first_in_doubt(draft: _Draft, mark: str, first_row: int) -> dict[str, object]:
    row = int(np.argmax(draft.forms == IN_DOUBT[mark]))
    number = float(draft.column.numbers[row])
    value, readings = f"{number:.3f}", {"decimal": cell_text(number), "thousands": f"{1000 * number:.0f}"}
    return {"column": draft.column.name, "row": first_row + row, "value": value.replace(".", mark), **readings}


def _may_be_thousands(draft: _Draft, mark: str, answers: Mapping[str, str], first_row: int) -> list[Doubt]:
    """1.200 beside 960: only the small numbers have decimals, and always three. The other columns cannot settle it."""
    if draft.shown & DECIMAL[mark]:
        return []
    sizes = np.abs(draft.column.numbers)
    bare = sizes[(draft.forms == 0) & (sizes >= 100) & ~np.isin(sizes, _MISSING_CODES)]
    if not len(bare) or np.median(sizes[draft.forms == IN_DOUBT[mark]]) >= 100:
        return []
    name, facts = draft.column.name, _first_in_doubt(draft, mark, first_row)
    fixes = (
        Fix(f"read.thousands_answer.{each}", {"thousands": {**answers, name: each}}, facts) for each in ("yes", "no")
    )
    return [Doubt(Notice("read.thousands", *fixes, beside=cell_text(bare[0]), **facts), [name])]


def _settle_percentages(draft: _Draft) -> list[Notice]:
    """12% is 0.12, unless other cells count points without the sign. A bare 0.5 could be either, so it is text."""
    column, numbers = draft.column, draft.column.numbers
    is_percent = draft.forms & PERCENT != 0
    is_bare = ~is_percent & (np.abs(numbers) > 0)
    if np.any(np.abs(numbers[is_bare]) > 1):
        numbers[is_percent] = [float(f"{100 * share:.15g}") for share in numbers[is_percent].tolist()]
        draft.column = replace(column, percent="points")
        return []
    codes = np.full(len(numbers), -1, np.int32) if column.text_codes is None else column.text_codes
    is_bare &= codes < 0
    column = draft.column = replace(column, percent="share")
    if not is_bare.any():
        return []
    values, which = np.unique(numbers[is_bare], return_inverse=True)
    codes[is_bare], numbers[is_bare] = len(column.texts) + which, np.nan
    draft.column = replace(column, text_codes=codes, texts=(*column.texts, *map(cell_text, values)))
    return [Notice("read.mixed_percentages", column=column.name, values=values.tolist())]


def _finished(draft: _Draft) -> Column:
    """Moves the settled bounds of the detection limits out of the numbers."""
    column = draft.column
    if not column.limits or column.text_codes is None:
        return column
    rows = np.flatnonzero(column.text_codes >= 0)
    bounds = np.empty(len(column.texts))
    bounds[column.text_codes[rows]] = draft.column.numbers[rows]
    column.numbers[rows] = np.nan
    pairs = zip(column.texts, bounds.tolist(), strict=True)
    return replace(
        column,
        limits={text: column.limits[text]._replace(value=bound) for text, bound in pairs if text in column.limits},
    )
