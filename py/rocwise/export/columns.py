"""A table as columns of unrounded numbers, for spreadsheets.

The cell ".812 [.674, .911]" becomes three numbers, and "≥ 10.5 (11 or more)" becomes its text and the number 10.5.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rocwise.document import numerals
from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, plain
from rocwise.i18n import Translator

_PUNCTUATION = " \u00a0[](),;/:–" + numerals.UNDEFINED
_ROLES = ("text", "threshold", "value", "low", "high", "count", "total", "percent")


class Number(NamedTuple):
    value: float
    number_format: str


Value: TypeAlias = Number | Text | None
_Part: TypeAlias = tuple[int, str]  # which of the cell's estimates, and its role in _ROLES


class ValueColumn(NamedTuple):
    head: Text
    cells: list[Value]


def is_numeric(cell: Text) -> bool:
    """Whether the cell holds nothing but numbers and the punctuation between them."""
    return all(run.values or not run.text.strip(_PUNCTUATION) for run in cell)


def value_columns(table: ReportTable, words: Translator) -> Iterator[ValueColumn]:
    for place, head in enumerate(table.head):
        is_worded = place == 0 or place in table.worded
        yield from _split(head, [_parts(row[place], is_worded) for row in table.rows], words)


def _parts(cell: Text, is_worded: bool) -> dict[_Part, Value]:
    parts: dict[_Part, Value] = {}
    if not is_numeric(cell):
        parts[0, "text"] = cell
        thresholds = [run for run in cell if run.is_threshold]
        for index, run in enumerate(thresholds):
            parts[index, "threshold"] = Number(run.values[0], run.number_format)
        if is_worded or thresholds:
            return parts
    seen: Counter[str] = Counter()
    for place, run in enumerate(cell):
        for role, value in zip(_roles(cell, place), run.values, strict=False):
            parts[seen[role], role] = Number(value, run.number_format)
            seen[role] += 1
    return parts


def _roles(cell: Text, place: int) -> tuple[str, ...]:
    """What the numbers of one run are, as in "76.6% (72/94) [66.7%–84.7%]" or "72 (76.6%)"."""
    run, before, after = cell[place], plain(cell[:place]), plain(cell[place + 1 :])
    if len(run.values) == 2:
        return ("low", "high")
    if after.startswith("/") or before.endswith("/"):
        return ("count",) if after.startswith("/") else ("total",)
    return ("percent",) if before.endswith("(") and run.text.endswith("%") else ("value",)


def _split(head: Text, rows: Sequence[dict[_Part, Value]], words: Translator) -> Iterator[ValueColumn]:
    text, value = (0, "text"), (0, "value")
    if not any(text in row and value in row for row in rows):  # a remark in place of a number shares its column
        rows = [{text if part == value else part: cell for part, cell in row.items()} for row in rows]
    found = sorted({part for row in rows for part in row}, key=lambda part: (part[0], _ROLES.index(part[1])))
    for index, role in found or [text]:
        title = words("export.column.further", head=head, place=index + 1) if index else head
        if role != "text" and not (index and role == "value"):
            title = words(f"export.column.{role}", head=title)
        yield ValueColumn(title, [row.get((index, role)) for row in rows])
