"""What a spreadsheet program shows and a cell's value does not: hidden rows, percent formats and unsaved formulas."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Indices
from rocwise.data.dataset import Doubt, Source
from rocwise.data.readers.cells import Cells
from rocwise.data.readers.extent import cell_name
from rocwise.data.readers.grid import Grid, Place
from rocwise.problems import Fix, Notice
from rocwise.spelling import PERCENT

BUILT_IN_PERCENT = (9, 10)  # among Excel's number formats
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # in a number format, where % does not multiply
_HIDDEN_ANSWERS = ("exclude", "include")


@dataclass
class Markings:
    """Rows and columns count from 0. The mappings give each column's rows."""

    hidden: list[int] = field(default_factory=list)
    percent: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    unsaved: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


class Hidden(NamedTuple):
    left_out: int = 0
    notices: Sequence[Notice] = ()
    question: Notice | None = None
    positions: Sequence[int] = ()  # of the columns in which a hidden row holds something

    def doubts(self, names: Mapping[int, str]) -> list[Doubt]:
        return [] if self.question is None else [Doubt(self.question, [names[at] for at in self.positions])]


def is_percent_format(code: str) -> bool:
    return "%" in _LITERAL.sub("", code)


def hidden_rows(grid: Grid, place: Place, markings: Markings, source: Source) -> Hidden:
    """Asks about the table's hidden rows or, if the answer was to leave them out, empties them."""
    rows = _between(markings.hidden, place.first, place.stop)
    rows = rows[grid.is_row_filled[rows]]
    if not len(rows) or source.hidden_rows == "include":
        return Hidden()
    total = int(np.count_nonzero(grid.is_row_filled[place.first : place.stop]))
    facts = {"count": len(rows), "row": int(rows[0]) + 1, "total": total, "shown": total - len(rows)}
    if source.hidden_rows == "exclude":
        grid.empty_rows(rows)
        return Hidden(len(rows), [Notice("read.hidden_left_out", **facts)])
    fixes = (Fix(f"read.hidden_answer.{answer}", {"hidden_rows": answer}, facts) for answer in _HIDDEN_ANSWERS)
    positions = [at for at in range(len(grid.cells.codes)) if grid.filled(at)[rows].any()]
    return Hidden(question=Notice("read.hidden", *fixes, **facts), positions=positions)


def mark_percentages(cells: Cells, first: int, markings: Markings) -> list[int]:
    """A cell shown as 33% holds 0.33. Among bare numbers such as 49 it counts as typed; these columns are returned."""
    mixed = []
    for column, marked in markings.percent.items():
        if column >= len(cells.codes):
            continue
        numbers, rows = cells.numbers[column], _between(marked, first, cells.codes.shape[1])
        rows = rows[~np.isnan(numbers[rows])]
        bare = np.where(cells.forms[column] & PERCENT == 0, np.abs(numbers), np.nan)
        bare[rows] = np.nan
        is_mixed = bool(len(rows) and np.any(bare[first:] > 1))
        if is_mixed or not np.any(bare[first:] > 0):  # beside a bare 0.5, both are simply proportions
            cells.forms[column, rows] |= PERCENT
        mixed += [column] * is_mixed
    return mixed


def unsaved_formulas(place: Place, markings: Markings, names: Mapping[int, str]) -> list[Doubt]:
    """These have no answer but to save the workbook again."""
    doubts = []
    for column, marked in markings.unsaved.items():
        if column in names and len(rows := _between(marked, place.first, place.stop)):
            cell = cell_name(int(rows[0]), column)
            stop = Notice("read.unsaved_formulas", count=len(rows), column=names[column], cell=cell)
            doubts.append(Doubt(stop, [names[column]]))
    return doubts


def _between(rows: Sequence[int], first: int, stop: int) -> Indices:
    every = np.array(rows, np.intp)
    return every[(first <= every) & (every < stop)]
