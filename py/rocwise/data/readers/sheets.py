"""From a file of several sheets to a table: which sheet is read, and which others could have been meant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers import limits
from rocwise.data.readers.cells import Cells, Spellings, spelled
from rocwise.data.readers.extent import SheetTooBig, check_area
from rocwise.data.readers.grid import Grid, Place
from rocwise.data.readers.markings import Markings, hidden_rows, mark_percentages, unsaved_formulas
from rocwise.data.readers.scan import BATCH, scan_objects
from rocwise.problems import Fix, InputError, Notice
from rocwise.spelling import parse_number

_SAMPLE_CELLS = 2_000
_SAMPLE_ROWS = 20


@dataclass(frozen=True)
class Sheet:
    """Rows and columns count from 0. `rows` gives every row from the first, each with `width` cells from `left`."""

    name: str
    rows: Callable[[], Iterator[Sequence[object]]]
    height: int
    width: int
    top: int = 0  # the first filled row
    left: int = 0
    tall_cells: Sequence[tuple[int, int, int]] = ()  # merged down a column: the column, its top row and its bottom one
    markings: Markings | None = None
    spell: Callable[[object], str] = spelled


class Chosen(NamedTuple):
    sheet: Sheet
    source: Source
    notices: list[Notice]
    headings: dict[str, tuple[str, ...]]  # of the other sheets that hold a table


def choose_sheet(names: Sequence[str], visible: Sequence[str], load: Callable[[str], Sheet], asked: Source) -> Chosen:
    """The sheet asked for; or else the first visible one that has about as many numbers as any."""
    if not names:
        raise InputError("read.empty")
    if asked.sheet is not None and asked.sheet not in names:
        raise InputError("read.no_such_sheet", sheet=asked.sheet, sheets=names)
    candidates = [asked.sheet] if asked.sheet is not None else visible or names
    best, kept, sizes, headings, refused = candidates[0], None, dict[str, float](), {}, {}
    for name in candidates:
        try:
            sheet = _within_limits(load(name))
            sizes[name] = _size(sheet)
            headings[name] = _headings(sheet) if len(candidates) > 1 else ()
        except SheetTooBig as error:
            sheet, sizes[name], refused[name] = None, error.filled, error.notice
        if name == best or sizes[name] > 2 * sizes[best]:
            best, kept = name, sheet
        del sheet  # before the next one is loaded
    source = replace(asked, sheets=tuple(names), sheet=best)
    if kept is None:
        raise InputError(refused[best].code, *_another_sheet(source), **refused[best].values)
    others = [name for name in headings if name != best and sizes[name] >= max(1, sizes[best] / 10)]
    notices = [Notice("read.other_sheets", sheet=best, others=others)] if others else []
    del headings[best]
    return Chosen(kept, source, [*notices, *refused.values()], headings)


def sheet_table(chosen: Callable[[], Chosen]) -> Dataset:
    """The sheet is made here so that it can be let go, since it takes far more memory than its cells."""
    sheet, source, notices, other_headings = chosen()
    cells, spellings = _cells(sheet, sheet.height)
    tall_cells, markings = sheet.tall_cells, sheet.markings
    del sheet
    if markings is None and source.hidden_rows == "exclude":
        raise InputError("read.hidden_unknown")
    markings = markings or Markings()
    try:
        grid = Grid(cells, spellings.texts())
        place = grid.locate(source.header_row)
    except InputError as error:
        if markings.unsaved:
            raise InputError("read.only_formulas") from None
        raise InputError(error.code, *_another_sheet(source), **error.notice.values) from None
    headings = grid.headings(place)
    notices += _spread(cells, place, tall_cells)
    hidden = hidden_rows(grid, place, markings, source)
    in_points = mark_percentages(cells[:, : place.stop], place.first, markings)
    table = grid.table(place, headings, source, [*notices, *hidden.notices])
    names = {column.position: column.name for column in table.columns}
    formulas = unsaved_formulas(place, markings, names)
    said = [Notice("read.percent_points", column=names[at]) for at in in_points]
    said += [doubt.question for doubt in formulas if table[doubt.columns[0]].missing.all()]
    return replace(
        table,
        notices=(*table.notices, *said),
        doubts=(*formulas, *hidden.doubts(names), *table.doubts),
        other_sheets=other_headings,
        hidden_rows=hidden.left_out,
    )


def _another_sheet(source: Source) -> list[Fix]:
    """The sheet to offer when this one holds no table."""
    return [Fix("read.next_sheet", {"sheet": name}) for name in source.sheets if name != source.sheet][:1]


def _spread(cells: Cells, place: Place, tall_cells: Sequence[tuple[int, int, int]]) -> list[Notice]:
    inside = [each for each in tall_cells if each[0] < len(cells.codes) and place.first <= each[1] < place.stop]
    for column, top, bottom in inside:
        cells[column, top + 1 : bottom + 1] = cells[column, top]
    return [Notice("read.merged_cells", count=len(inside))] if inside else []


def _within_limits(sheet: Sheet) -> Sheet:
    limits.check_shape(sheet.height, sheet.left + sheet.width)
    check_area(sheet.name, sheet.height, sheet.width)
    return sheet


def _sample_stop(sheet: Sheet) -> int:
    return min(sheet.height, sheet.top + max(_SAMPLE_ROWS, _SAMPLE_CELLS // max(1, sheet.width)))


def _size(sheet: Sheet) -> float:
    """About how many numbers the sheet holds, with a little for its text."""
    if not sheet.height:
        return 0
    rows = list(islice(sheet.rows(), sheet.top, _sample_stop(sheet)))
    cells = [cell for row in rows for cell in row if cell != ""]
    numbers = sum(not isinstance(cell, str) or parse_number(cell) is not None for cell in cells)
    return (numbers + len(cells) / 100) * (sheet.height - sheet.top) / len(rows)


def _headings(sheet: Sheet) -> tuple[str, ...]:
    """From the sheet's first rows. None unless at least two rows of data follow."""
    cells, spellings = _cells(sheet, _sample_stop(sheet))
    try:
        grid = Grid(cells, spellings.texts())
        place = grid.locate(None)
    except InputError:
        return ()
    if np.count_nonzero(grid.is_row_filled[place.first : place.stop]) < 2:
        return ()
    return tuple(heading or f"V{at + 1}" for at, heading in enumerate(grid.headings(place)))


def _cells(sheet: Sheet, height: int) -> tuple[Cells, Spellings]:
    spellings = Spellings()
    if not height or not sheet.width:
        return Cells.empty(0, 0), spellings
    cells, step = Cells.empty(sheet.left + sheet.width, height), max(1, BATCH // sheet.width)
    rows = islice(sheet.rows(), height)
    for top in range(0, height, step):
        values = list(chain.from_iterable(islice(rows, step)))
        block = scan_objects(values, spellings, sheet.spell).reshape(-1, sheet.width)
        cells[sheet.left :, top : top + step] = Cells(block.numbers.T, block.forms.T, block.codes.T)
    return cells, spellings
