"""Where the table is on a sheet: its header, the titles above it and the notes below it.

A row is set aside only on good evidence. A doubtful one stays, since text in a marker stops the analysis by name.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import digits
from typing import NamedTuple

from rocwise.data.readers.numbers import MAY_HOLD_NUMBER, MISSING, MISSING_AMONG_NUMBERS, parse_limit
from rocwise.data.readers.texts import is_iso_date
from rocwise.spelling import parse_number

_NOT_WORDS = frozenset(MISSING + MISSING_AMONG_NUMBERS)
is_unit = re.compile(
    r"[(\[].*[)\]]|:?-{3,}:?|\S*[gluo]/\S+|%|°[cf]|[kmµμnp]?g|[cm]m|[dm]l|mmhg|bpm|years?|months?|days?|points|units?"
).fullmatch
_STATISTIC = (
    r"mean|average|avg|median|sd|s\.d\.|std\.?(?: ?dev\.?)?|stdev|standard deviation"
    r"|mittelwert|moyenne|ממוצע|חציון|סטיית תקן"
)
_TOTAL = r"(?:grand )?totals?|sum|minimum|maximum|summe|gesamt|итого|סה[\"״]?כ|סך הכו?ל"
_SUMMARY = re.compile(rf"(?:{_STATISTIC}|{_TOTAL})(?: ?\(.*\))? ?:?").fullmatch
# As in "Mean Yes" or "Controls, SD". A total needs a gap above it, since "Total knee" may describe a participant.
_OF_A_GROUP = re.compile(rf"(?<![^\W_])(?:{_STATISTIC})(?![^\W_]|[-_]?\d)").search
_OF_A_GROUP_APART = re.compile(rf"(?<![^\W_])(?:{_STATISTIC}|{_TOTAL})(?![^\W_]|[-_]?\d)").search
# These label a row of figures only after a gap or a summary: Max may be a participant.
_AFTERTHOUGHT = re.compile(r"n|count|min|max|sem?|cut-? ?off|threshold|auc|.*[:=]").fullmatch
_REMARK = re.compile(r"[*#`†©]|(?:notes?|source|הערה|הערות|מקור)\b|\S+\s+\S+\s+\S+\s+\S|.*:\s").match
_HAS_DIGIT = re.compile(r"\d").search
_FEWEST_UNDER_NUMBERS = 4
_MOST_DETAILS = 3  # rows of export details that may pass for participants, such as "Records, 24"


class Row(NamedTuple):
    """By column: which cells hold a value (a number, a limit, a date or a boolean), and the words in the others."""

    filled: int
    dashes: int
    values: frozenset[int]
    words: dict[int, str]
    rises: bool  # its numbers, of which there are several, as hours or years do in a header

    @classmethod
    def of(cls, cells: Sequence[str | float]) -> "Row":
        values, words = set(), {}
        for column, cell in enumerate(cells):
            if not isinstance(cell, str) or _is_value(cell):
                values.add(column)
            elif cell.casefold() not in _NOT_WORDS:
                words[column] = cell.casefold()
        numbers = [cell for cell in cells if not isinstance(cell, str)]
        rises = len(numbers) > 1 and all(before < after for before, after in pairwise(numbers))
        dashes = sum(map(cells.count, MISSING_AMONG_NUMBERS))
        return cls(len(cells) - cells.count(""), dashes, frozenset(values), words, rises)


def _is_value(text: str) -> bool:
    if MAY_HOLD_NUMBER(text):
        return bool(parse_number(text) or parse_limit(text) or is_iso_date(text))
    return text.upper() in ("TRUE", "FALSE")


class Sample:
    """Consecutive rows, and what is usual in each of their columns."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.rows = rows
        values = Counter(column for row in rows for column in row.values)
        words = Counter(column for row in rows for column in row.words)
        self.value_columns = {column for column, count in values.items() if count >= words[column]}
        self.width = max((row.filled for row in rows), default=0)
        self._in_data = Counter(word for row in rows if self._is_data(row) for word in row.words.items())

    def _is_data(self, row: Row) -> bool:
        if not self.value_columns:
            return row.filled > 0
        return len(row.values & self.value_columns) > len(row.words.keys() & self.value_columns)

    def _own_words(self, row: Row) -> dict[int, str]:
        """The words that no other participant has in that column."""
        return {column: word for column, word in row.words.items() if self._in_data[column, word] <= self._is_data(row)}

    def header(self) -> int | None:
        rows = self.rows
        if not self.value_columns:
            first = next(at for at, row in enumerate(rows) if row.filled > min(1, self.width - 1, self.width // 2))
            return first if self._own_words(rows[first]) else None
        scores = {at: self._header_score(at) for at in range(len(rows)) if self._may_be_header(at)}
        return max(scores, key=scores.__getitem__) if scores else self._header_with_numbers()

    def _header_with_numbers(self) -> int | None:
        """Such as ID, dx, 0, 24, 48. It takes two signs, since an odd participant may show one."""
        at = next(at for at, row in enumerate(self.rows) if row.values)
        row, below = self.rows[at], [each for each in self.rows[at + 1 :] if each.words]
        if not row.words or len(self._own_words(row)) < len(row.words) or len(below) < _FEWEST_UNDER_NUMBERS:
            return None
        signs = int(row.rises)
        for column, word in row.words.items():
            under = [each.words[column] for each in below if column in each.words]
            is_over_categories = 0 < 2 * len(set(under)) <= len(under)
            is_over_identifiers = not _HAS_DIGIT(word) and bool(under) and all(map(_HAS_DIGIT, under))
            signs += is_over_categories or is_over_identifiers
        return at if signs >= 2 else None

    def may_continue_header(self, header: int) -> bool:
        """Whether the next row shares no word with a participant."""
        return any(len(self._own_words(row)) == len(row.words) for row in self.rows[header + 1 : header + 2])

    def _may_be_header(self, at: int) -> bool:
        row, above = self.rows[at], self.rows[:at]
        own = self._own_words(row)
        if row.values and not own.keys() & self.value_columns:
            return False
        if not own or (row.filled == 1 and self.width > 2 and 0 in own) or (above and row in above):
            return False
        data_above = [each for each in above if self._is_data(each)]
        if not data_above:
            return bool(own.keys() & self.value_columns) or len(own) == len(row.words)
        if not any(map(self._is_data, self.rows[at + 1 :])) or len(own) < len(row.words) or self._is_data(row):
            return False
        as_wide = sum(each.filled >= row.filled for each in data_above)
        return as_wide == 0 or (as_wide <= _MOST_DETAILS and not above[-1].filled)

    def _header_score(self, at: int) -> tuple[int, int, int]:
        """Most names over columns of values; then most names; then the last row that follows a gap."""
        names = {column: word for column, word in self._own_words(self.rows[at]).items() if not is_unit(word)}
        over_values = {word for column, word in names.items() if column in self.value_columns}
        after_gap = at if at and not self.rows[at - 1].filled and not self._starts_a_series(at) else 0
        is_sparse = 2 * len(names) <= self.width
        return len(over_values) - is_sparse, len(set(names.values())), after_gap

    def _starts_a_series(self, at: int) -> bool:
        """As P1 does above P2."""
        stems = [
            {(column, word.rstrip(digits)) for column, word in row.words.items()} for row in self.rows[at : at + 2]
        ]
        return len(stems) == 2 and bool(stems[0] & stems[1])

    def first_participant(self, header: int | None) -> int:
        """Past blank rows, and past units or descriptions under the header, or titles where there is no header."""
        start = 0 if header is None else header + 1
        for at in range(start, len(self.rows)):
            row = self.rows[at]
            if row.filled and not (self._is_title(row) if header is None else self._is_subheading(row)):
                return at
        return start

    def _is_title(self, row: Row) -> bool:
        return row.filled == len(self._own_words(row)) == 1 < self.width

    def _is_subheading(self, row: Row) -> bool:
        if row.dashes == row.filled > 1:
            return True
        if row.values or not row.words or len(self._own_words(row)) < len(row.words):
            return False
        over_values = {word for column, word in row.words.items() if column in self.value_columns}
        return len(over_values) >= 3 or any(map(is_unit, over_values)) or all(map(is_unit, row.words.values()))

    def end(self) -> int:
        """The first row of the notes and totals that close the sample."""
        start = self._start_of_group_summaries()
        return self._start_of_notes() if start is None else Sample(self.rows[:start])._start_of_notes()

    def _start_of_group_summaries(self) -> int | None:
        """Closing rows such as "Mean Yes" and "Mean No", where no participant has such a label."""
        labels = [row.words[min(row.words)] if row.words else "" for row in self.rows]
        start = next((at for at, label in enumerate(labels) if _OF_A_GROUP_APART(label)), 0)
        if 2 * start < len(self.rows) or not self.rows[start].values:
            return None
        is_apart = not all(row.filled for row in self.rows[max(0, start - 2) : start])
        is_label = _OF_A_GROUP_APART if is_apart else _OF_A_GROUP
        closing = zip(labels[start:], self.rows[start:], strict=True)
        is_closing = is_label(labels[start]) and all(
            is_label(label) or self._may_be_note(row) for label, row in closing
        )
        return start if is_closing else None

    def _start_of_notes(self) -> int:
        start = len(self.rows)
        while start > 1 and self._may_be_note(self.rows[start - 1]):
            start -= 1
        closing = self.rows[start:]
        for at, row in enumerate(closing):
            is_remark = 2 * row.filled <= max(self.width, 2) and any(map(_REMARK, row.words.values()))
            if not row.filled or self._is_summary(row):
                return start + at
            if is_remark and self.value_columns:
                return start + (at if any(each.values or 2 * each.filled > self.width for each in closing[:at]) else 0)
        return len(self.rows)

    def _may_be_note(self, row: Row) -> bool:
        label = self._label(row)
        if row.values:
            return self._is_summary(row) or (label is not None and bool(_AFTERTHOUGHT(row.words[label])))
        is_sparse = bool(self.value_columns) or row.filled < self.width
        return self._is_summary(row) or (is_sparse and row.filled == len(self._own_words(row)))

    def _label(self, row: Row) -> int | None:
        """The column of the word that opens a row, if the row shares no word with a participant."""
        own = self._own_words(row)
        first = min(row.values | row.words.keys(), default=None)
        return first if first in own and len(own) == len(row.words) else None

    def _is_summary(self, row: Row) -> bool:
        label = self._label(row)
        return label is not None and bool(_SUMMARY(row.words[label]))
