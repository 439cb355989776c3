"""What the spreadsheet library does not tell about an .xlsx sheet, from its XML (ECMA-376, part 1, section 18)."""

import html
import re
import zipfile
from collections.abc import Iterator
from functools import cache

from rocwise.data.readers import limits
from rocwise.data.readers.extent import Extent
from rocwise.data.readers.markings import BUILT_IN_PERCENT, Markings, is_percent_format

_CHUNK_BYTES = 1 << 20
_ATTRIBUTE = re.compile(rb"""([\w]+)=(?:"([^"]*)"|'([^']*)')""")
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:[A-Z]+\d+:)([A-Z]{1,3})(\d{1,7})"')
_CELL = rb'c r="([A-Z]{1,3})(\d{1,7})"'
_FILLED_CELL = re.compile(_CELL + rb"[^>]*+(?<!/)><[^/]")
_HIDDEN_ROW = re.compile(rb'row (?=[^>]*?\bhidden="(?:1|true)")[^>]*?\br="(\d{1,7})"')
_NO_VALUE = rb"(?:</(?:\w+:)?c>|<(?:\w+:)?v ?/>|<(?:\w+:)?v></)"
_ENDS_UNSAVED = re.compile(rb"f>" + _NO_VALUE)
# A formula whose saved result is the empty text has t="str".
_FORMULA = _CELL + rb'(?![^>]*t="str")[^>]*+><(?:\w+:)?f\b[^>]*+(?:(?<=/)>|>[^<]*+</[\w:]+>)'
_UNSAVED = re.compile(_FORMULA + _NO_VALUE)
# Some programs that write workbooks give every formula the value 0, and ask for them to be calculated on opening.
_ZERO = re.compile(_FORMULA + b"<v>0</v>")
_NOT_ZERO = re.compile(rb"</f><v>(?!0<)")


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {each.filename.lower().replace("\\", "/"): each for each in archive.infolist()}
        links = _elements(self._part("xl/_rels/workbook.xml.rels"), b"Relationship")
        paths = {link.get(b"Id"): _path(link.get(b"Target", b"")) for link in links}
        workbook = self._part("xl/workbook.xml")
        sheets, self._is_uncalculated = _elements(workbook, b"sheet"), b'fullCalcOnLoad="1"' in workbook
        self._paths = {_text(each.get(b"name", b"")): paths.get(each.get(b"id"), "") for each in sheets}
        styles = b"|".join(b"%d" % style for style in _percent_styles(self._part("xl/styles.xml")))
        self._percent_cell = re.compile(_CELL + rb'[^>]*? s="(?:%s)"' % styles) if styles else None

    def markings(self, sheet: str) -> Markings | None:
        """A sheet that reaches too far is refused."""
        if (member := self._members.get(self._paths.get(sheet, ""))) is None:
            return None
        markings, extent, may_be_far = Markings(), Extent(sheet), None
        zeros: list[tuple[bytes, bytes]] | None = [] if self._is_uncalculated else None
        for xml in self._chunks(member):
            may_be_far = _may_be_far(xml, member.file_size) if may_be_far is None else may_be_far
            if may_be_far:
                _measure(xml, extent)
            if b"hidden=" in xml:
                markings.hidden += (int(row) - 1 for row in _HIDDEN_ROW.findall(xml))
            if self._percent_cell:
                _note(self._percent_cell.findall(xml), markings.percent)
            if _ENDS_UNSAVED.search(xml):
                _note(_UNSAVED.findall(xml), markings.unsaved)
            if zeros is not None and b"</f><v>" in xml:
                zeros = None if _NOT_ZERO.search(xml) else zeros + _ZERO.findall(xml)
        _note(zeros or [], markings.unsaved)
        extent.check()
        return markings

    def _part(self, path: str) -> bytes:
        return self._archive.read(self._members[path]) if path in self._members else b""

    def _chunks(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        """Each ends with a row, so that no cell is cut in two."""
        rest = b""
        with self._archive.open(member) as stream:
            while more := stream.read(_CHUNK_BYTES):
                xml = rest + more
                end = xml.rfind(b"row>") + 1 or len(xml)
                yield xml[:end]
                rest = xml[end:]
        yield rest


def _may_be_far(start: bytes, size: int) -> bool:
    """Whether to look at every cell. A large sheet is spared that if its XML could fill the extent it declares."""
    declared = _DIMENSION.search(start)
    if size < _CHUNK_BYTES or not declared:
        return True
    return int(declared[2]) * (_column(declared[1]) + 1) > min(size // 8, limits.MAX_SHEET_CELLS)


def _measure(xml: bytes, extent: Extent) -> None:
    """By each row's last filled cell."""
    filled = _FILLED_CELL.findall(xml)
    last = {row: letters for letters, row in filled}
    for row, letters in last.items():
        extent.add(int(row) - 1, _column(letters), 0)
    extent.filled += len(filled)


def _note(cells: list[tuple[bytes, bytes]], rows_by_column: dict[int, list[int]]) -> None:
    for letters, row in cells:
        rows_by_column[_column(letters)].append(int(row) - 1)


def _percent_styles(styles: bytes) -> list[int]:
    codes = {each.get(b"numFmtId"): each.get(b"formatCode", b"") for each in _inside(styles, b"numFmts", b"numFmt")}
    codes = {b"%d" % number: b"0%" for number in BUILT_IN_PERCENT} | codes
    percent = {key for key, code in codes.items() if is_percent_format(_text(code))}
    return [at for at, style in enumerate(_inside(styles, b"cellXfs", b"xf")) if style.get(b"numFmtId") in percent]


def _inside(xml: bytes, parent: bytes, tag: bytes) -> list[dict[bytes, bytes]]:
    return _elements(xml.partition(parent)[2].partition(parent)[0], tag)


def _elements(xml: bytes, tag: bytes) -> list[dict[bytes, bytes]]:
    """The attributes of each, without their prefixes."""
    found = re.findall(rb'<(?:\w+:)?%s\b((?:[^>"]|"[^"]*")*+)>' % tag, xml)
    return [{name: double or single for name, double, single in _ATTRIBUTE.findall(each)} for each in found]


def _text(value: bytes) -> str:
    return html.unescape(value.decode(errors="replace"))


def _path(target: bytes) -> str:
    return "xl/" + _text(target).lower().lstrip("/").removeprefix("xl/")


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
