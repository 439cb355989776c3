"""What the spreadsheet library does not tell about an .ods file, from its XML (OpenDocument 1.3, part 3, section 9)."""

import html
import io
import re
import zipfile
from collections.abc import Iterator

from rocwise.data.readers import limits
from rocwise.data.readers.extent import Extent, SheetTooBig
from rocwise.data.readers.markings import Markings

_CONTENT = "content.xml"
_SHEET = re.compile(rb'<table:table (?:[^>]*? )?table:name="([^"]*)"[^>]*+(?<!/)>')
_ROW = re.compile(rb"<table:table-row(?=[ >])([^>]*+)(?<!/)>|<table:table-row(?=[ /])([^>]*+)>")
_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b([^>]*)>")
_ROWS_REPEATED = re.compile(rb'number-rows-repeated="(\d{1,10})"')
_COLUMNS_REPEATED = re.compile(rb'number-columns-repeated="(\d{1,10})"')
_HIDDEN = re.compile(rb'visibility="(?:collapse|filter)"')
_VALUE = b"office:value-type="


class Ods:
    """The library opens all the sheets at once, so `data` is the file with the refused ones emptied."""

    def __init__(self, archive: zipfile.ZipFile, data: bytes) -> None:
        xml = archive.read(_CONTENT)
        self._found: dict[str, Markings | SheetTooBig] = {}
        kept, resume = [], 0
        for sheet in _SHEET.finditer(xml):
            name, end = html.unescape(sheet[1].decode(errors="replace")), xml.index(b"</table:table>", sheet.end())
            try:
                self._found[name] = _survey(name, _rows(xml, sheet.end(), end))
            except SheetTooBig as error:
                self._found[name] = error.with_traceback(None)
                kept.append(xml[resume : sheet.end()])
                resume = end
        self.data = _with_content(archive, b"".join([*kept, xml[resume:]])) if kept else data

    def markings(self, sheet: str) -> Markings | None:
        """A sheet that reaches too far is refused."""
        found = self._found.get(sheet)
        if isinstance(found, SheetTooBig):
            raise found
        return found


def _rows(xml: bytes, start: int, end: int) -> Iterator[tuple[bytes, bytes]]:
    """Each row's attributes, and its cells."""
    while row := _ROW.search(xml, start, end):
        start = row.end() if row[1] is None else xml.index(b"</table:table-row>", row.end())
        yield row[1] or row[2] or b"", xml[row.end() : start]


def _survey(name: str, rows: Iterator[tuple[bytes, bytes]]) -> Markings:
    markings, extent, top = Markings(), Extent(name), 0
    for attributes, cells in rows:
        these = range(top, top + _repeats(_ROWS_REPEATED, attributes))
        top = these.stop
        if (last := cells.rfind(_VALUE)) >= 0:
            through_last = cells[: cells.find(b">", last)]
            width = through_last.count(b"<table:table-cell") + through_last.count(b"<table:covered-table-cell")
            width += sum(int(count) - 1 for count in _COLUMNS_REPEATED.findall(through_last))
            extent.add(these.stop - 1, width - 1, cells.count(_VALUE) * len(these))
        if extent.rows * extent.columns > limits.MAX_SHEET_CELLS or these.stop > limits.MAX_ROWS:
            continue
        if last >= 0 and _HIDDEN.search(attributes):
            markings.hidden += these
        if b'"percentage"' in cells:
            _note_percentages(cells, these, markings)
    extent.check()
    return markings


def _note_percentages(cells: bytes, rows: range, markings: Markings) -> None:
    left = 0
    for attributes in _CELL.findall(cells):
        columns = range(left, min(left + _repeats(_COLUMNS_REPEATED, attributes), limits.MAX_COLUMNS))
        left = columns.stop
        if _VALUE + b'"percentage"' in attributes:
            for column in columns:
                markings.percent[column] += rows


def _repeats(pattern: re.Pattern[bytes], attributes: bytes) -> int:
    found = pattern.search(attributes)
    return int(found[1]) if found else 1


def _with_content(archive: zipfile.ZipFile, content: bytes) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, content if name == _CONTENT else archive.read(name))
    return stream.getvalue()
