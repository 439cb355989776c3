"""How far a sheet's filled cells reach. The spreadsheet library lays out every empty cell in between."""

from collections.abc import Iterable
from itertools import pairwise

from rocwise.data.readers import limits
from rocwise.problems import InputError

_MOST_KEPT = limits.MAX_SHEET_CELLS // limits.EMPTY_PER_FILLED


class SheetTooBig(InputError):
    """`filled` tells whether this is the sheet with the data, or one that can be passed over."""

    def __init__(self, code: str, filled: int, /, **values: object) -> None:
        super().__init__(code, **values)
        self.filled = filled


class Extent:
    """Gathers filled cells as (row, column) from 0."""

    def __init__(self, sheet: str) -> None:
        self.sheet, self.filled, self.rows, self.columns = sheet, 0, 0, 0
        self._cells: list[tuple[int, int]] = []

    def add(self, row: int, column: int, count: int = 1) -> None:
        """`count` cells, of which this is the farthest."""
        self.filled += count
        self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
        if len(self._cells) < _MOST_KEPT:
            self._cells.append((row, column))

    def check(self) -> None:
        area = self.rows * self.columns
        if area > max(limits.MAX_SPARSE_CELLS, limits.EMPTY_PER_FILLED * self.filled) and (stray := self._stray()):
            raise SheetTooBig("read.stray_cell", self.filled, sheet=self.sheet, cell=cell_name(*stray))
        check_area(self.sheet, self.rows, self.columns, self.filled)

    def _stray(self) -> tuple[int, int] | None:
        """The first cell past a gap that takes up over a third of the rows, or of the columns."""
        for axis, length in enumerate((self.rows, self.columns)):
            gap, beyond = _widest_gap(cell[axis] for cell in self._cells)
            if 3 * gap > length:
                return next(cell for cell in self._cells if cell[axis] == beyond)
        return None


def check_area(sheet: str, rows: int, columns: int, filled: int | None = None) -> None:
    if rows * columns > limits.MAX_SHEET_CELLS:
        size = {"rows": rows, "columns": columns, "most": limits.MAX_SHEET_CELLS}
        raise SheetTooBig("read.sheet_too_big", filled or rows * columns, sheet=sheet, **size)


def cell_name(row: int, column: int) -> str:
    """Such as B7."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def _widest_gap(places: Iterable[int]) -> tuple[int, int]:
    """Its length, and the place that follows it."""
    return max(((after - before - 1, after) for before, after in pairwise(sorted(set(places)))), default=(0, 0))
