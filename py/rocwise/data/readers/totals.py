"""A sum or a mean under a column, with no label to give it away."""

import math

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.data.readers.cells import Cells

_FEWEST_NUMBERS = 8
_MOST_ROWS = 4


def stop_before_totals(cells: Cells, is_row_filled: Bools) -> int:
    """The number of rows in a table's body, cells[column, row], without the totals that close it."""
    rows = len(is_row_filled)
    gaps = [row for row in range(max(0, rows - _MOST_ROWS - 1), rows) if not is_row_filled[row]]
    start = gaps[-1] + 1 if gaps else rows - 1
    columns = np.flatnonzero(~np.isnan(cells.numbers[:, start:]).all(axis=1)).tolist()
    if cells.codes[:, start:].any():
        return rows
    is_telling = bool(gaps)
    for column in columns:
        above, below = (part[~np.isnan(part)] for part in np.split(cells.numbers[column], [start]))
        if len(above) < _FEWEST_NUMBERS or not all(_summarises(value, above, bool(gaps)) for value in below.tolist()):
            return rows
        # Next to the table, a participant may match by chance, unless far too large or far too precise.
        is_telling |= bool(abs(below[0]) > 3 * np.abs(above).max() or round(float(below[0]), 4) != below[0])
    return start if columns and is_telling else rows


def _summarises(value: float, numbers: Floats, is_set_apart: bool) -> bool:
    with np.errstate(all="ignore"):
        total = float(numbers.sum())
        summaries = [total, total / len(numbers), *([float(numbers.std(ddof=1))] if is_set_apart else [])]
    return math.isfinite(value) and any(math.isclose(value, each, rel_tol=1e-8) for each in summaries)
