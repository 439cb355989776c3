"""A data file as it was read, before any choice about the analysis."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from typing import Any, Literal, NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.problems import Fix, InputError, Notice
from rocwise.spelling import whole_if_so
from rocwise.stats.sorting import Distinct, distinct

Cell = float | int | str | None


class Limit(NamedTuple):
    """A cell such as `<0.05` or `≥500`."""

    side: Literal["below", "above"]
    value: float
    inclusive: bool = False


@dataclass(eq=False)  # never changed once made, but a frozen class is slow to make for thousands of columns
class Column:
    """Each cell is a number, a text or missing. Dates are ISO text, and booleans are TRUE and FALSE."""

    name: str
    numbers: Floats  # NaN where the cell is text or missing
    text_codes: Indices | None = None  # each cell's place in `texts`, or -1; None when no cell is text
    texts: tuple[str, ...] = ()  # distinct and stripped
    limits: Mapping[str, Limit] = field(default_factory=dict)  # the texts that are detection limits
    is_date: bool = False
    label: str | None = None
    value_labels: Mapping[str, str] = field(default_factory=dict)  # keyed by `cell_text`
    is_string: bool = False  # stored as text in an SPSS or Stata file, even if every cell was read as a number
    levels: tuple[str, ...] = ()  # from lowest to highest, where the source declares an order
    position: int = 0  # among the file's columns, from 0, counting empty ones
    percent: Literal["share", "points"] | None = None  # typed with %: whether 12% is held as 0.12, or as 12
    is_calculated: bool = False  # by rocwise, so that none of its numbers is a code for missing

    @cached_property
    def missing(self) -> Bools:
        no_number = np.isnan(self.numbers)
        return no_number if self.text_codes is None else no_number & (self.text_codes < 0)

    @cached_property
    def kind(self) -> Literal["number", "text", "date"]:
        if self.is_date:
            return "date"
        if self.text_codes is None:
            return "number"
        return "number" if 2 * np.count_nonzero(~np.isnan(self.numbers)) >= np.count_nonzero(~self.missing) else "text"

    @cached_property
    def distinct(self) -> Distinct:
        """Kept, so that a column is sorted once however the choices change."""
        if "taken from" not in self.derived:
            return distinct(self.numbers)
        whole, rows = self.derived["taken from"]
        return Distinct(whole.distinct.values, whole.distinct.places[rows])

    @cached_property
    def derived(self) -> dict[Hashable, Any]:
        """For what others work out from the column alone, so that it lasts as long as the column does."""
        return {}

    def take(self, rows: Indices) -> "Column":
        """Some rows, none of them twice, with only the texts that they hold."""
        made = replace(self, numbers=self.numbers[rows])
        if self.text_codes is not None:
            codes = self.text_codes[rows]
            is_held = np.bincount(codes + 1, minlength=len(self.texts) + 1)[1:] > 0
            texts = tuple(compress(self.texts, is_held.tolist()))
            codes = codes if is_held.all() else np.append(np.cumsum(is_held) - 1, -1)[codes]
            limits = {text: self.limits[text] for text in texts if text in self.limits} if self.limits else {}
            made = replace(made, text_codes=codes if texts else None, texts=texts, limits=limits)
        made.derived["taken from"] = self, rows
        return made

    def cells(self, stop: int | None = None) -> list[Cell]:
        cells: list[Cell] = [None if x != x else whole_if_so(x) for x in self.numbers[:stop].tolist()]
        if self.text_codes is not None:
            for row in np.flatnonzero(self.text_codes[:stop] >= 0).tolist():
                cells[row] = self.texts[self.text_codes[row]]
        return cells


@dataclass(frozen=True)
class Source:
    """What the reader understood, for the preview and for scripts that read the same file."""

    name: str = ""
    format: Literal["memory", "text", "xlsx", "xls", "xlsb", "ods", "html", "spss", "stata"] = "memory"
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    header_row: int | None = None  # as a spreadsheet numbers it; 0 when there is no header
    first_row: int = 1  # likewise, the row of the first participant
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    has_bare_returns: bool = False  # lines that end in CR alone, which PSPP cannot read
    hidden_rows: str | None = None  # this and `thousands` are the user's answers
    thousands: Mapping[str, str] = field(default_factory=dict)


class Doubt(NamedTuple):
    """A question that the reader could not settle, and the columns whose values depend on the answer."""

    question: Notice
    columns: Sequence[str]


@dataclass(frozen=True, eq=False)
class Dataset:
    columns: tuple[Column, ...]
    source: Source = field(default_factory=Source)
    weight: str | None = None  # SPSS's active weight variable
    notices: tuple[Notice, ...] = ()  # whatever the reader set aside or renamed
    blank_rows: Indices | None = None  # rows with nothing typed in them: spacing, not participants
    hidden_rows: int = 0  # how many were left out. They are emptied, and are among the blank rows
    doubts: tuple[Doubt, ...] = ()
    other_sheets: Mapping[str, Sequence[str]] = field(default_factory=dict)  # their headings, if no sheet was chosen
    taken_from: "tuple[Dataset, Indices] | None" = None  # the table that these are some rows of, and which rows

    @property
    def rows(self) -> int:
        return len(self.columns[0].numbers) if self.columns else 0

    @cached_property
    def is_spacing(self) -> Bools:
        rows = np.zeros(self.rows, dtype=bool)
        if self.blank_rows is not None:
            rows[self.blank_rows] = True
        return rows

    @cached_property
    def derived(self) -> dict[Hashable, Any]:
        """As a column's."""
        return {}

    @property
    def whole(self) -> "Dataset":
        """With every row of the file."""
        return self if self.taken_from is None else self.taken_from[0].whole

    def take(self, rows: Indices, columns: tuple[Column, ...] | None = None) -> "Dataset":
        """Some rows that are not blank. `columns` are their cells, where those have been worked out already."""
        columns = columns or tuple(column.take(rows) for column in self.columns)
        return replace(self, columns=columns, blank_rows=None, taken_from=(self, rows))

    def row_numbers(self, rows: Indices) -> Indices:
        """As the file numbers them."""
        if self.taken_from is None:
            return rows + self.source.first_row
        return self.taken_from[0].row_numbers(self.taken_from[1][rows])

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        names = [column.name for column in self.columns]
        elsewhere = [_use_sheet(sheet) for sheet in self._sheets_with([name])]
        encodings = [fix for notice in self.notices if notice.code == "read.guessed_encoding" for fix in notice.fixes]
        raise InputError("read.no_such_column", *elsewhere, *encodings, column=str(name), columns=names)

    def open_questions(self, in_use: Collection[str]) -> list[Notice]:
        """What the reader could not settle about these columns. Each answer changes how the file is read."""
        # A state alone makes no rival. The other questions wait, since they depend on the sheet.
        if len(in_use) > 1 and (rivals := self._sheets_with(in_use)):
            sheets = [sheet for sheet in self.source.sheets if sheet == self.source.sheet or sheet in rivals]
            return [Notice("read.rival_sheets", *map(_use_sheet, sheets), sheets=sheets, columns=list(in_use))]
        return [doubt.question for doubt in self.doubts if any(name in in_use for name in doubt.columns)]

    def _sheets_with(self, names: Collection[str]) -> list[str]:
        wanted = set(map(_loosely, names)) if self.other_sheets else set()
        return [sheet for sheet, headings in self.other_sheets.items() if wanted <= set(map(_loosely, headings))]

    def own_name(self, typed: str) -> str:
        """The file's spelling of a name typed in another letter case or spacing, if just one column fits."""
        if any(column.name == typed for column in self.columns):
            return typed
        alike = [column.name for column in self.columns if _loosely(column.name) == _loosely(typed)]
        return alike[0] if len(alike) == 1 else typed

    def to_dict(self) -> dict[str, list[Cell]]:
        return {column.name: column.cells() for column in self.columns}


def _use_sheet(sheet: str) -> Fix:
    return Fix("read.use_sheet", {"sheet": sheet}, {"sheet": sheet})


def _loosely(name: object) -> tuple[str, ...]:
    return tuple(str(name).casefold().split())
