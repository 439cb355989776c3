"""Tables in HTML, which many hospital systems export under the name .xls. Each table is a sheet."""

import re
from dataclasses import dataclass, field, replace
from functools import partial
from html.parser import HTMLParser

from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers import limits
from rocwise.data.readers.encoding import as_utf8, detect_encoding, doubts_about_guess, known_encoding
from rocwise.data.readers.sheets import Sheet, choose_sheet, sheet_table
from rocwise.problems import InputError

_CHARSET = re.compile(rb"""<meta[^>]*charset=["']?(utf-8|windows-\d+|iso-8859-\d+)""", re.IGNORECASE)
_BREAKS = ("br", "p", "div", "li")
_UNSEEN = ("style", "script")


def read_web_page(data: bytes, asked: Source) -> Dataset:
    declared = _CHARSET.search(data[:4096])
    known = asked.encoding or (known_encoding(declared[1].decode()) if declared else None)
    encoding = known or detect_encoding(data)
    parser = _Tables()
    try:
        parser.feed(as_utf8(data, encoding).decode())
        parser.close()
    except AssertionError:  # how older Pythons refuse a malformed declaration
        raise InputError("read.damaged") from None
    sheets = {str(number): table for number, table in enumerate(parser.tables, 1)}
    source = replace(asked, format="html", encoding=encoding)
    table = sheet_table(partial(choose_sheet, list(sheets), (), lambda name: sheets[name].sheet(name), source))
    return table if known else doubts_about_guess(table, data)


@dataclass
class _Table:
    rows: list[list[str]] = field(default_factory=list)
    width: int = 0
    tall_cells: list[tuple[int, int, int]] = field(default_factory=list)
    covered: dict[int, int] = field(default_factory=dict)  # by column, the last row that a cell from above takes up
    cell: int | None = None  # the column of the open cell

    def open_row(self) -> None:
        self.rows.append([])
        self.cell = None

    def open_cell(self, rows: int, columns: int) -> None:
        if not self.rows:
            self.open_row()
        row, at = self.rows[-1], len(self.rows) - 1
        while self.covered.get(len(row), -1) >= at:
            row.append("")
        self.cell = len(row)
        self.width = max(self.width, self.cell + columns)
        limits.check_shape(len(self.rows), self.width)
        row += [""] * columns
        if rows > 1:
            self.covered |= dict.fromkeys(range(self.cell, len(row)), at + rows - 1)
            self.tall_cells += [(self.cell, at, at + rows - 1)] * (columns == 1)

    def write(self, text: str) -> None:
        if self.cell is not None:
            self.rows[-1][self.cell] += text

    def sheet(self, name: str) -> Sheet:
        rows = [[" ".join(cell.split()) for cell in row] + [""] * (self.width - len(row)) for row in self.rows]
        return Sheet(name, partial(iter, rows), len(rows), self.width, tall_cells=self.tall_cells)


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[_Table] = []
        self._open: list[_Table] = []  # a page's layout may itself be a table
        self._is_seen = True

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_seen = tag not in _UNSEEN
        if tag == "table":
            self.tables.append(_Table())
            self._open.append(self.tables[-1])
        elif not self._open:
            return
        elif tag == "tr":
            self._open[-1].open_row()
        elif tag in ("td", "th"):
            spans = dict(attrs)
            self._open[-1].open_cell(_span(spans.get("rowspan")), _span(spans.get("colspan")))
        elif tag in _BREAKS:
            self._open[-1].write(" ")
        elif tag == "sup":  # so that 12 with footnote 1 is not 121
            self._open[-1].write("^")

    def handle_endtag(self, tag: str) -> None:
        self._is_seen = True
        if self._open and tag == "table":
            self._open.pop()
        elif self._open and tag in ("td", "th", "tr"):
            self._open[-1].cell = None

    def handle_data(self, data: str) -> None:
        if self._open and self._is_seen:
            self._open[-1].write(data)


def _span(typed: str | None) -> int:
    return max(1, int(typed)) if typed and typed.isdecimal() and len(typed) < 8 else 1
