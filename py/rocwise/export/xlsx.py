"""A document as an Excel workbook: its tables as unrounded numbers, then each long table on sheets of its own."""

import io
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from textwrap import wrap
from typing import Any

import xlsxwriter

from rocwise.data.dataset import Cell
from rocwise.document import numerals
from rocwise.document.blocks import Caution, Document, Heading, ReportTable, Sheet, numbered, printed
from rocwise.document.text import Text, plain, printable
from rocwise.export import captions
from rocwise.export.columns import Number, ValueColumn, value_columns
from rocwise.export.sheet_rows import Stretch, filled
from rocwise.i18n import Translator
from rocwise.problems import InputError

ROWS_PER_SHEET = 1_048_575  # Excel's limit, less the header
MAX_CELLS = 35_000_000  # two markers with a million distinct scores each
_LONGEST_NAME = 31
_COLUMN, _WIDEST_COLUMN = 14, 48  # characters
_LINE_HEIGHT = 15  # points
_HEAD = {"bold": True, "text_wrap": True, "valign": "bottom", "bottom": 1}
_RULE = {"bottom": 1}


class _Book:
    """A workbook whose sheets have legal names, and whose text is never read as a formula or a link."""

    def __init__(self, workbook: Any, rtl: bool) -> None:
        self.workbook, self.rtl = workbook, rtl
        self._names = {"history"}  # Excel keeps this name for itself
        self._formats: dict[tuple[tuple[str, object], ...], Any] = {}

    def sheet(self, wanted: str) -> Any:
        base = re.sub(r"[\[\]:*?/\\]+", " ", printable(wanted)).strip("' ") or "_"
        name, copy = _shortened(base, _LONGEST_NAME), 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{_shortened(base, _LONGEST_NAME - len(f' ({copy})'))} ({copy})"
        self._names.add(name.casefold())
        sheet = self.workbook.add_worksheet(name)
        if self.rtl:
            sheet.right_to_left()
        return sheet

    def style(self, **properties: object) -> Any:
        key = tuple(sorted(properties.items()))
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format(properties)
        return self._formats[key]

    def text(self, sheet: Any, row: int, column: int, text: str, **properties: object) -> None:
        start = {"reading_order": 2, "align": "right"} if self.rtl else {}
        # XlsxWriter takes a string in <r> tags for markup, so a word joiner goes before it.
        literal = "\u2060" * text.startswith("<r>") + text
        sheet.write_string(row, column, literal, self.style(**{**start, **properties}))

    def number(self, sheet: Any, row: int, column: int, number: Number, **properties: object) -> None:
        # Read from the right, ".817" would show as "817." and a minus sign would trail.
        style = self.style(num_format=number.number_format, align="right", reading_order=1, **properties)
        if math.isfinite(number.value):
            sheet.write_number(row, column, number.value, style)
        elif math.isnan(number.value):
            sheet.write_blank(row, column, None, style)
        else:
            sheet.write_string(row, column, plain(numerals.exact(number.value)), style)


def _shortened(name: str, length: int) -> str:
    """Excel counts a name's length in UTF-16 units."""
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")


@contextmanager
def _book(output: io.BytesIO, rtl: bool) -> Iterator[_Book]:
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with xlsxwriter.Workbook(output, options) as workbook:
        yield _Book(workbook, rtl)


def render(document: Document) -> bytes:
    cells = sum(sheet.length * len(sheet.head) for sheet in document.sheets)
    if cells > MAX_CELLS:
        raise InputError("export.workbook_too_large", cells=cells, most=MAX_CELLS)
    words, output = Translator(document.language, document.style), io.BytesIO()
    stretches = [
        Stretch(sheet, first, min(first + ROWS_PER_SHEET, sheet.length))
        for sheet in document.sheets
        for first in range(0, sheet.length, ROWS_PER_SHEET)
    ]
    with _book(output, words.rtl) as book:
        book.workbook.set_properties({"title": plain(document.title), "comments": plain(document.footer)})
        _summary(book, document, words)
        for stretch in stretches:
            _long_table(book, stretch.table)
    return filled(output.getvalue(), dict(enumerate(stretches, start=2)))


def _summary(book: _Book, document: Document, words: Translator) -> None:
    sheet, row = book.sheet(words.plain("export.summary_sheet")), 0
    sheet.hide_gridlines(2)
    tables = [list(value_columns(block, words)) for block in printed(document.blocks) if isinstance(block, ReportTable)]
    widths, remaining = _widths(tables), iter(tables)
    for place, width in enumerate(widths):
        sheet.set_column(place, place, width)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)

    def line(text: Text, **properties: object) -> None:
        nonlocal row
        book.text(sheet, row, 0, plain(text, rtl=words.rtl), **properties)
        row += 1

    line(document.title, bold=True, font_size=14)
    line(document.footer, font_color="#555555")
    heading: Text = ()
    for block, number in numbered(document.blocks):
        if isinstance(block, Heading):
            heading = block.text
        elif isinstance(block, Caution):
            row = _small_print(book, sheet, row, plain(words("report.caution", text=block.text), rtl=words.rtl))
        elif isinstance(block, ReportTable):
            row += 1
            line(words("report.table", number=number) if number else heading, bold=True)
            if block.title:
                line(block.title, italic=True)
            row = _table(book, sheet, row, next(remaining), widths)
            if block.note:
                row = _small_print(book, sheet, row, plain(captions.note(block, words), rtl=words.rtl))


def _widths(tables: list[list[ValueColumn]]) -> list[int]:
    """The tables lie under one another, so a column suits the longest text that any of them puts there."""
    widths = []
    for columns in zip_longest(*tables, fillvalue=ValueColumn((), [])):
        lengths = [len(plain(cell)) for each in columns for cell in each.cells if cell and not isinstance(cell, Number)]
        widths.append(min(max(_COLUMN, max(lengths, default=0) + 2), _WIDEST_COLUMN))
    return widths


def _small_print(book: _Book, sheet: Any, row: int, text: str) -> int:
    """Over as many rows as it takes: Excel does not fit a row's height to merged cells."""
    lines = wrap(text, 150, break_on_hyphens=False)
    for offset, line in enumerate(lines):
        book.text(sheet, row + offset, 0, line, font_size=9, font_color="#555555")
    return row + len(lines)


def _table(book: _Book, sheet: Any, top: int, columns: list[ValueColumn], widths: list[int]) -> int:
    """Returns the row after it."""
    is_flush_right = [book.rtl or any(isinstance(cell, Number) for cell in cells) for _, cells in columns]
    aligned = zip(columns, is_flush_right, strict=True)
    heads = [(plain(column.head, rtl=book.rtl), "right" if is_right else "left") for column, is_right in aligned]
    _head_row(book, sheet, top, heads, widths)
    rows = list(zip(*(column.cells for column in columns), strict=True))
    for row, values in enumerate(rows, start=top + 1):
        look = {"valign": "top", **(_RULE if row == top + len(rows) else {})}
        for place, value in enumerate(values):
            if isinstance(value, Number):
                book.number(sheet, row, place, value, **look)
            elif value:
                book.text(sheet, row, place, plain(value, rtl=book.rtl), text_wrap=True, **look)
            else:
                sheet.write_blank(row, place, None, book.style(**look))
    return top + len(rows) + 1


def _head_row(book: _Book, sheet: Any, row: int, heads: Sequence[tuple[str, str]], widths: Sequence[int]) -> None:
    """Each head comes with its alignment. The height is stated, as not every program fits it to wrapped text."""
    lines = max(len(wrap(head, width - 2)) for (head, _), width in zip(heads, widths, strict=False))
    sheet.set_row(row, _LINE_HEIGHT * lines + 2)
    for place, (head, align) in enumerate(heads):
        book.text(sheet, row, place, head, top=1, align=align, **_HEAD)


def _long_table(book: _Book, table: Sheet) -> None:
    """Its header, and the styles of its rows."""
    sheet = book.sheet(table.name)
    sheet.freeze_panes(1, 1)
    sheet.repeat_rows(0)
    sheet.set_column(0, len(table.head) - 1, _COLUMN)
    worded, start = len(table.head) - len(table.number_formats), "right" if book.rtl else "left"
    heads = [(head, start if place < worded else "right") for place, head in enumerate(table.head)]
    _head_row(book, sheet, 0, heads, [_COLUMN] * len(table.head))
    if worded:
        sheet.set_column(0, worded - 1, 2 * _COLUMN)
        sheet.autofilter(0, 0, table.length, len(table.head) - 1)
    for place in range(worded):
        sheet.write_blank(1, place, None, book.style(align=start))
    for place, number_format in enumerate(table.number_formats, worded):
        book.number(sheet, 1, place, Number(math.nan, number_format))


def plain_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]], rtl: bool) -> bytes:
    """Rows of cells by sheet name. Each sheet's first row is its header."""
    output = io.BytesIO()
    with _book(output, rtl) as book:
        for name, rows in sheets.items():
            sheet = book.sheet(name)
            sheet.freeze_panes(1, 0)
            for place, cells in enumerate(zip_longest(*rows, fillvalue="")):
                sheet.set_column(place, place, min(max(len(str(cell)) for cell in cells) + 3, _WIDEST_COLUMN))
            for row, cells_of_row in enumerate(rows):
                for place, cell in enumerate(cells_of_row):
                    if isinstance(cell, str):
                        book.text(sheet, row, place, cell, **(_HEAD if row == 0 else {"text_wrap": True}))
                    elif cell is not None:
                        book.number(sheet, row, place, Number(cell, "General"))
    return output.getvalue()
