"""The user's rows with the combined model's predicted risks, as CSV."""

import csv
import io
import re
from itertools import compress

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.predictions import predictions
from rocwise.data.dataset import Cell, Column

_FORMULA = re.compile(r"[=@\t\r]|[-+].*\w", re.DOTALL)


def columns(analysis: Analysis) -> dict[str, list[Cell]]:
    """The table's own columns, and then the predictions under names that it does not use."""
    table = analysis.study.table
    made = table.to_dict()
    for wanted, values in predictions(analysis)._asdict().items():
        name = wanted
        while name in made:
            name += "_new"
        made[name] = Column(name, values).cells()
    return {name: list(compress(cells, ~table.is_spacing)) for name, cells in made.items()}


def render(analysis: Analysis) -> bytes:
    made, text = columns(analysis), io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in (made, *zip(*made.values(), strict=True)))
    return text.getvalue().encode("utf-8-sig")  # unmarked, Excel assumes the system's code page


def _as_text(cell: Cell) -> Cell:
    """A spreadsheet would run text that looks like a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
