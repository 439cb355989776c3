"""From a sheet of cells to a table, for delimited text and workbooks alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rocwise.arrays import Bools, Indices
from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers.cells import Cells, picked
from rocwise.data.readers.columns import Raw, build_columns
from rocwise.data.readers.headers import completed, continues_header, joined
from rocwise.data.readers.layout import Row, Sample
from rocwise.data.readers.names import unique_names
from rocwise.data.readers.numbers import ERRORS
from rocwise.data.readers.texts import tidied
from rocwise.data.readers.totals import stop_before_totals
from rocwise.problems import InputError, Notice
from rocwise.spelling import cell_text

_SAMPLE_ROWS = 100
_SAMPLE_COLUMNS = 200
_QUOTED_LENGTH = 60


@dataclass(frozen=True)
class Place:
    """Rows of a grid, from 0."""

    header: int | None
    first: int
    stop: int
    header_rows: int = 1


class Grid:
    def __init__(self, cells: Cells, spellings: Sequence[str]) -> None:
        self.cells, self.spellings = cells, spellings  # cells[column, row]
        self._is_visible = np.fromiter(map(bool, map(str.strip, spellings)), bool)
        self.is_row_filled = np.zeros(cells.codes.shape[1], bool)
        self._columns = []
        for column in range(len(cells.codes)):
            filled = self.filled(column)
            self.is_row_filled |= filled
            if filled.any():
                self._columns.append(column)
        if not self._columns:
            raise InputError("read.empty")

    def filled(self, column: int) -> Bools:
        filled: Bools = ~np.isnan(self.cells.numbers[column])
        rows = np.flatnonzero(self.cells.codes[column] != 0)
        filled[rows] = self._is_visible[self.cells.codes[column, rows]]
        return filled

    def row(self, row: int, columns: Sequence[int]) -> list[str | float]:
        cells = self.cells[columns, row]
        pairs = zip(tidied(picked(self.spellings, cells.codes)), cells.numbers.tolist(), strict=True)
        return [text if number != number else number for text, number in pairs]

    def empty_rows(self, rows: Indices) -> None:
        self.cells[:, rows] = Cells.empty(1)
        self.is_row_filled[rows] = False

    def _texts(self, row: int) -> list[str]:
        return list(map(cell_text, self.row(row, range(len(self.cells.codes)))))

    def _stop_before_errors(self, first: int, stop: int) -> int:
        """Formulas that were filled down past the last participant leave rows of nothing but errors."""
        if not all(text.casefold() in ERRORS for text in self._texts(stop - 1) if text):
            return stop
        is_error = np.array([text.strip().casefold() in ERRORS for text in self.spellings])
        has_more = np.zeros(len(self.is_row_filled), bool)
        for column in self._columns:
            has_more |= self.filled(column) & ~is_error[self.cells.codes[column]]
        rows = first + np.flatnonzero(has_more[first:stop])
        return int(rows[-1]) + 1 if len(rows) else stop

    def _sample(self, start: int, stop: int) -> Sample:
        return Sample([Row.of(self.row(row, self._columns[:_SAMPLE_COLUMNS])) for row in range(start, stop)])

    def _last_filled(self, stop: int) -> int:
        return stop - 1 - int(np.argmax(self.is_row_filled[:stop][::-1]))

    def locate(self, header_row: int | None) -> Place:
        stop = self._last_filled(len(self.is_row_filled)) + 1
        if header_row is not None and header_row > stop:
            raise InputError("read.no_such_row", row=header_row, rows=stop)
        top = header_row - 1 if header_row else int(np.argmax(self.is_row_filled))
        head = self._sample(top, min(stop, top + _SAMPLE_ROWS))
        header = head.header() if header_row is None else 0 if header_row else None
        header_rows = 1
        if header is not None and top + header + 2 < stop and head.may_continue_header(header):
            header_rows += continues_header(self._texts(top + header), self._texts(top + header + 1))
        first = top + head.first_participant(None if header is None else header + header_rows - 1)
        if first == stop:
            raise InputError("read.no_rows")
        stop = self._stop_before_errors(first, stop)
        start = max(first, stop - _SAMPLE_ROWS)
        stop = self._last_filled(start + self._sample(start, stop).end()) + 1
        stop = self._stop_before_errors(first, max(stop, first + 1))  # which may also lie above the notes
        stop = first + stop_before_totals(self.cells[:, first:stop], self.is_row_filled[first:stop])
        return Place(None if header is None else top + header, first, self._last_filled(stop) + 1, header_rows)

    def headings(self, place: Place) -> list[str]:
        """A heading for each column."""
        if place.header is None:
            return [""] * len(self.cells.codes)
        headings, above = self._texts(place.header), self._texts(max(0, place.header - 1))
        if place.header_rows == 2:
            return joined(headings, self._texts(place.header + 1))
        if place.header == 0 or len(above) - above.count("") < 2:  # a title
            return headings
        return completed(above, headings)

    def table(self, place: Place, headings: Sequence[str], source: Source, notices: Sequence[Notice] = ()) -> Dataset:
        """`source.decimal` is the user's choice, if any."""
        body = slice(place.first, place.stop)
        positions = [at for at, heading in enumerate(headings) if heading or self.filled(at)[body].any()]
        names, renamed = unique_names({at: headings[at] for at in positions})
        above = place.first if place.header is None else place.header
        set_aside = [
            *self._set_aside("read.rows_above", 0, above),
            *self._set_aside("read.rows_under_header", above + place.header_rows, place.first),
            *self._set_aside("read.rows_below", place.stop, len(self.is_row_filled)),
            *([Notice("read.no_header")] if place.header is None else []),
        ]
        built = build_columns(
            [Raw(name, self.cells[at, body]) for name, at in zip(names, positions, strict=True)],
            self.spellings,
            decimal=source.decimal,
            thousands=source.thousands,
            separator=source.separator,
            first_row=place.first + 1,
        )
        header_row = 0 if place.header is None else place.header + 1
        return Dataset(
            tuple(replace(column, position=at) for column, at in zip(built.columns, positions, strict=True)),
            replace(source, header_row=header_row, first_row=place.first + 1, decimal=built.decimal),
            notices=(*notices, *set_aside, *renamed, *built.notices),
            blank_rows=np.flatnonzero(~self.is_row_filled[body]),
            doubts=tuple(built.doubts),
        )

    def _set_aside(self, code: str, start: int, stop: int) -> list[Notice]:
        rows = start + np.flatnonzero(self.is_row_filled[start:stop])
        if not len(rows):
            return []
        text = " ".join(" ".join(map(cell_text, self.row(int(rows[0]), self._columns))).split())
        text = text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"
        return [Notice(code, count=len(rows), row=int(rows[0]) + 1, text=text)]
