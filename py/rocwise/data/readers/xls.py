"""What the spreadsheet library does not tell about an .xls sheet, from its records ([MS-XLS], inside [MS-CFB])."""

import re
import struct
from collections.abc import Iterator

import numpy as np

from rocwise.data.readers.markings import BUILT_IN_PERCENT, Markings, is_percent_format

_BIFF8 = b"\x09\x08\x10\x00\x00\x06"  # how a workbook of Excel 97 or later starts
_END, _SHEET, _FORMAT, _STYLE, _MANY_NUMBERS = 0x0A, 0x85, 0x41E, 0xE0, 0xBD
_ONE_NUMBER = (0x203, 0x27E, 0x06)
# A Row record with fDyZero set. Searching for it is far quicker than walking past every cell.
_HIDDEN_ROW = re.compile(rb"\x08\x02\x10\x00(..).{6}\0\0..[\x20-\x3f\x60-\x7f\xa0-\xbf\xe0-\xff]\x01", re.DOTALL)
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


class Xls:
    def __init__(self, data: bytes) -> None:
        self._stream = _workbook_stream(data)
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

    def markings(self, sheet: str) -> Markings | None:
        if (start := self._starts.get(sheet)) is None:
            return None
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


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    while at + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, at)
        if kind == _END:
            return
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _text(flagged: bytes) -> str:
    return flagged[1:].decode("utf-16-le" if flagged[:1] == b"\x01" else "latin-1", "replace")


def _workbook_stream(data: bytes) -> bytes:
    """Empty if there is none, as in the files of Excel 95."""
    shift, first_directory, first_small_table, next_index = struct.unpack_from("<30xH16xI8xI4xI", data)
    size = 1 << min(shift, 12)
    sectors = data[size:]
    index = data[76:512]  # of the sectors that hold the allocation table
    while len(index) < len(data) // 64 and (sector := sectors[next_index * size : (next_index + 1) * size]):
        index, next_index = index + sector[:-4], int.from_bytes(sector[-4:], "little")
    table = _numbers(b"".join(sectors[at * size : (at + 1) * size] for at in dict.fromkeys(_numbers(index))))
    directory = _chain(sectors, size, table, first_directory)
    for at in range(0, len(directory), 128):
        if directory[at : at + 18].lower() == "workbook\0".encode("utf-16-le"):
            first, length = struct.unpack_from("<II", directory, at + 116)
            if length >= _SMALL_STREAM:
                return _chain(sectors, size, table, first)[:length]
            small_sectors = _chain(sectors, size, table, int.from_bytes(directory[116:120], "little"))
            small_table = _numbers(_chain(sectors, size, table, first_small_table))
            return _chain(small_sectors, _SMALL_SECTOR, small_table, first)[:length]
    return b""


def _chain(sectors: bytes, size: int, table: list[int], at: int) -> bytes:
    visited: dict[int, bytes] = {}
    while at < len(table) and at not in visited:
        visited[at] = sectors[at * size : (at + 1) * size]
        at = table[at]
    return b"".join(visited.values())


def _numbers(data: bytes) -> list[int]:
    numbers: list[int] = np.frombuffer(data, "<u4", len(data) // 4).tolist()
    return numbers
