"""What the spreadsheet library does not tell about an .xls sheet, from its records ([MS-XLS], inside [MS-CFB])."""

import re
import struct
from collections.abc import Iterator

import numpy as np

from rocwise.data.readers import limits
from rocwise.data.readers.extent import Extent, SheetTooBig
from rocwise.data.readers.markings import BUILT_IN_PERCENT, Markings, is_percent_format

_BIFF8 = b"\x09\x08\x10\x00\x00\x06"  # how a workbook of Excel 97 or later starts
_END, _SHEET, _FORMAT, _STYLE, _MANY_NUMBERS = 0x0A, 0x85, 0x41E, 0xE0, 0xBD
_ONE_NUMBER = (0x203, 0x27E, 0x06)
_ONE_CELL = (*_ONE_NUMBER, 0xFD, 0x204, 0x205)  # also texts, and truth values or errors
_DIMENSIONS = 0x200
# A Row record with fDyZero set. Searching for it is far quicker than walking past every cell.
_HIDDEN_ROW = re.compile(rb"\x08\x02\x10\x00(..).{6}\0\0..[\x20-\x3f\x60-\x7f\xa0-\xbf\xe0-\xff]\x01", re.DOTALL)
_MOST_CELLS = 65_536 * 256  # on a sheet of this format
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class Xls:
    """The library opens all the sheets at once, so `data` is the file with the refused ones emptied."""

    def __init__(self, data: bytes) -> None:
        self.data, (blocks, size, length) = data, _workbook_blocks(data)
        self._stream = b"".join(data[at : at + size] for at in blocks)[:length]
        self._starts: dict[str, int] = {}
        formats, styles = dict.fromkeys(BUILT_IN_PERCENT, True), []
        for kind, body in _records(self._stream, 0) if self._stream.startswith(_BIFF8) else ():
            if kind == _SHEET:
                self._starts[_text(body[7:])] = int.from_bytes(body[:4], "little")
            elif kind == _FORMAT:
                formats[int.from_bytes(body[:2], "little")] = is_percent_format(_text(body[4:]))
            elif kind == _STYLE:
                styles.append(struct.unpack_from("<2xHH", body))
        # Every workbook has a named style called Percent (flag 4), which no cell refers to directly.
        self._percent = {at for at, (number, flags) in enumerate(styles) if formats.get(number) and not flags & 4}
        self._refused: dict[str, SheetTooBig] = {}
        for sheet, start in self._starts.items():
            try:
                _check_extent(sheet, _records(self._stream, start))
            except SheetTooBig as error:
                self._refused[sheet], emptied = error.with_traceback(None), bytearray(self.data)
                second_record = start + 4 + int.from_bytes(self._stream[start + 2 : start + 4], "little")
                for at, byte in enumerate((_END, 0), second_record):
                    emptied[blocks[at // size] + at % size] = byte
                self.data = bytes(emptied)

    def markings(self, sheet: str) -> Markings | None:
        """A sheet that reaches too far is refused."""
        if (start := self._starts.get(sheet)) is None:
            return None
        if sheet in self._refused:
            raise self._refused[sheet]
        stop = min((each for each in self._starts.values() if each > start), default=len(self._stream))
        hidden = {int.from_bytes(row, "little") for row in _HIDDEN_ROW.findall(self._stream, start, stop)}
        markings = Markings(sorted(hidden))
        for kind, body in _records(self._stream, start) if self._percent else ():
            if kind == _MANY_NUMBERS or kind in _ONE_NUMBER:
                row, left = struct.unpack_from("<HH", body)
                numbers = body[4:-2] if kind == _MANY_NUMBERS else body[4:10]
                for column, (style,) in enumerate(struct.iter_unpack("<H4x", numbers), left):
                    if style in self._percent:
                        markings.percent[column].append(row)
        return markings


def _check_extent(sheet: str, records: Iterator[tuple[int, bytes]]) -> None:
    """The cells are walked only if the sheet declares that it spans many."""
    extent = Extent(sheet)
    for kind, body in records:
        if kind == _DIMENSIONS:
            rows, columns = struct.unpack_from("<4xI2xH", body)
            if rows * columns <= limits.MAX_SPARSE_CELLS:
                return
        elif kind == _MANY_NUMBERS or kind in _ONE_CELL:
            row, left = struct.unpack_from("<HH", body)
            count = (len(body) - 6) // 6 if kind == _MANY_NUMBERS else 1
            extent.add(row, left + count - 1, count)
            if extent.filled * limits.EMPTY_PER_FILLED > _MOST_CELLS:
                return
    extent.check()


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _text(flagged: bytes) -> str:
    return flagged[1:].decode("utf-16-le" if flagged[:1] == b"\x01" else "latin-1", "replace")


def _workbook_blocks(data: bytes) -> tuple[list[int], int, int]:
    """Where each block of the workbook's stream starts, their size, and its length. Excel 95 files have none."""
    shift, first_directory, first_small_table, next_index = struct.unpack_from("<30xH16xI8xI4xI", data)
    size = 1 << min(shift, 12)
    sectors = data[size:]
    index = data[76:512]  # of the sectors that hold the allocation table
    while len(index) < len(data) // 64 and (sector := sectors[next_index * size : (next_index + 1) * size]):
        index, next_index = index + sector[:-4], int.from_bytes(sector[-4:], "little")
    table = _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in dict.fromkeys(_numbers(index))))

    def blocks(first: int) -> list[int]:
        return [(sector + 1) * size for sector in _chain(table, first)]

    def content(first: int) -> bytes:
        return b"".join(data[at : at + size] for at in blocks(first))

    directory = content(first_directory)
    for at in range(0, len(directory), 128):
        if directory[at : at + 18].lower() == "workbook\0".encode("utf-16-le"):
            first, length = struct.unpack_from("<II", directory, at + 116)
            if length >= _SMALL_STREAM:
                return blocks(first), size, length
            holding = blocks(int.from_bytes(directory[116:120], "little"))
            places = (
                divmod(each * _SMALL_SECTOR, size) for each in _chain(_numbers(content(first_small_table)), first)
            )
            return [holding[block] + within for block, within in places if block < len(holding)], _SMALL_SECTOR, length
    return [], size, 0


def _chain(table: list[int], at: int) -> list[int]:
    visited: dict[int, None] = {}
    while at < len(table) and at not in visited:
        visited[at] = None
        at = table[at]
    return list(visited)


def _numbers(data: bytes) -> list[int]:
    numbers: list[int] = np.frombuffer(data, "<u4", len(data) // 4).tolist()
    return numbers
