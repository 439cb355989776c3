"""Delimited text and pastes."""

from dataclasses import replace

import numpy as np

from rocwise.arrays import Indices
from rocwise.data.dataset import Dataset, Source
from rocwise.data.readers import limits
from rocwise.data.readers.cells import Cells, Spellings
from rocwise.data.readers.encoding import as_utf8, detect_encoding, doubts_about_guess
from rocwise.data.readers.fields import Block, blocks, unescaped
from rocwise.data.readers.grid import Grid, Place
from rocwise.data.readers.scan import BATCH, cut, scan
from rocwise.data.readers.separator import DECLARATION, detect_separator
from rocwise.data.readers.spaced import with_tabs
from rocwise.problems import InputError, Notice
from rocwise.spelling import parse_number

_MARKUP = (b"<?xml", b"<!doctype", b"<html", b"<table", b"<meta", b"<head", b"{\\rtf", b'{"', b"[{", b"{\n", b"[\n")


def read_delimited(data: bytes, asked: Source) -> Dataset:
    if asked.encoding:
        return _read(data, asked, asked.encoding)
    return doubts_about_guess(_read(data, asked, detect_encoding(data)), data)


def _read(data: bytes, asked: Source, encoding: str) -> Dataset:
    data, has_bare_returns = _with_line_feeds(as_utf8(data, encoding))
    if data[:1000].lstrip().lower().startswith(_MARKUP):
        raise InputError("read.markup")
    separator = asked.separator
    if declared := DECLARATION.match(data):  # a blank line in its place keeps the rows' numbers
        separator, data = separator or declared[1].decode(errors="replace"), data[declared.end() - 1 :]
    if not (separator or asked.name) and (tabbed := with_tabs(data)):  # only a paste, which no script reads again
        data = tabbed
    separator = separator or detect_separator(data)
    if len(separator.encode()) != 1 or separator in '"\n\r\0':
        raise InputError("read.bad_separator", separator=separator)
    data = _without_blank_end(data, separator.encode())
    lines = data.count(b"\n")
    grid, widths = _grid(data, separator.encode(), lines)
    place = grid.locate(asked.header_row)
    headings = grid.headings(place)
    notices = [Notice("read.line_breaks", lines=lines, rows=len(widths))] if lines > len(widths) else []
    if place.header is not None:
        width = int(widths[place.header : place.header + place.header_rows].max())
        for column, text in _numeric_headings(data, separator.encode(), grid, place.header).items():
            if parse_number(headings[column]):  # and not joined to the heading above it
                headings[column] = text
        if _has_row_names(grid, place, widths, separator != "," or data.startswith(b'"')):
            headings, width = ["", *headings[:-1]], width + 1
            notices.append(Notice("read.row_names"))
        notices += _check_widths(grid, place, widths, width)
    source = replace(asked, separator=separator, encoding=encoding, has_bare_returns=has_bare_returns)
    return grid.table(place, headings, source, notices)


def _with_line_feeds(data: bytes) -> tuple[bytes, bool]:
    """Also whether any line ended in a carriage return alone."""
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n")
    if has_bare_returns := b"\r" in data:
        data = data.replace(b"\r", b"\n")
    if b"\0" in data:
        data = data.replace(b"\0", b"")
    data = data.removesuffix(b"\x1a")  # the end-of-file mark of DOS
    return data if data.endswith(b"\n") else data + b"\n", has_bare_returns


def _without_blank_end(data: bytes, separator: bytes) -> bytes:
    """A spreadsheet may save a million rows of bare separators, which should not count against the limits."""
    blank = separator + b"\n"
    return data if data[-1000:].strip(blank) else data[: data.index(b"\n", len(data.rstrip(blank))) + 1]


def _grid(data: bytes, separator: bytes, lines: int) -> tuple[Grid, Indices]:
    """The cells, and how many of them each row has."""
    limits.check_shape(lines, 1)
    cells, spellings, widths, row = Cells.empty(0, lines), Spellings(), [], 0
    for block in blocks(data, separator):
        starts, ends = _by_column(block, lines)
        width, height = starts.shape
        if width > len(cells.codes):
            narrower, cells = cells, Cells.empty(width, lines)
            cells[: len(narrower.codes), :row] = narrower[:, :row]
        together = max(1, BATCH // height) if height < BATCH // 8 else 1
        for first in range(0, width, together):
            some = slice(first, min(width, first + together))
            scanned = scan(block.padded, starts[some].ravel(), ends[some].ravel(), spellings)
            cells[some, row : row + height] = scanned.reshape(-1, height)
        widths.append(block.widths)
        row += height
    return Grid(cells[:, :row], unescaped(spellings.joined()).decode().split("\0")), np.concatenate(widths)


def _by_column(block: Block, lines: int) -> tuple[Indices, Indices]:
    """The spans as [column, row]. Short rows are filled out with empty cells."""
    height, width = len(block.widths), int(block.widths.max())
    limits.check_shape(lines, width)
    if len(block.starts) == height * width:
        return block.starts.reshape(height, width).T, block.ends.reshape(height, width).T
    spans = np.zeros((2, height, width), np.int32)
    is_present = np.arange(width) < block.widths[:, None]
    spans[0][is_present], spans[1][is_present] = block.starts, block.ends
    return spans[0].T, spans[1].T


def _numeric_headings(data: bytes, separator: bytes, grid: Grid, row: int) -> dict[int, str]:
    """Headings such as 0.50 or 95%, as they are spelled."""
    columns = np.flatnonzero(~np.isnan(grid.cells.numbers[:, row]))
    for block in blocks(data if len(columns) else b"", separator):
        if row < len(block.widths):
            at = int(block.widths[:row].sum()) + columns
            texts = map(bytes.decode, cut(block.padded, block.starts[at], block.ends[at]))
            return dict(zip(columns.tolist(), texts, strict=True))
        row -= len(block.widths)
    return {}


def _has_row_names(grid: Grid, place: Place, widths: Indices, is_comma_safe: bool) -> bool:
    """R's write.table starts each row with a distinct name, and writes no heading for it."""
    body = slice(place.first, place.stop)
    width = int(widths[place.header])
    if not is_comma_safe or np.any(widths[body] != width + 1) or not grid.filled(width)[body].any():
        return False
    names = [grid.row(row, [0])[0] for row in range(place.first, min(place.stop, place.first + 100))]
    return len(set(names)) == len(names)


def _check_widths(grid: Grid, place: Place, widths: Indices, width: int) -> list[Notice]:
    """A cell beyond the header means that a separator inside some value has shifted its row."""
    body = slice(place.first, place.stop)
    for column in range(width, len(grid.cells.codes)):
        if len(rows := place.first + np.flatnonzero(grid.filled(column)[body])):
            raise InputError("read.long_row", row=int(rows[0]) + 1, cells=int(widths[rows[0]]), headings=width)
    short = place.first + np.flatnonzero((widths[body] < width) & grid.is_row_filled[body])
    return [Notice("read.short_rows", count=len(short), row=int(short[0]) + 1)] if len(short) else []
