"""Where each cell of a delimited text starts and ends, a block of whole rows at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Indices
from rocwise.data.readers.cells import Bytes
from rocwise.data.readers.scan import PADDING

_BLOCK_BYTES = 1 << 18
_QUOTE, _NEWLINE = b'"\n'
_STRAY_QUOTE = b"\xff"  # a byte that UTF-8 never uses


class Block(NamedTuple):
    padded: bytes
    starts: Indices  # of every cell, row after row, inside its quotes
    ends: Indices
    widths: Indices  # the number of cells in each row


def blocks(data: bytes, separator: bytes) -> Iterator[Block]:
    """`data` is UTF-8 in which every row ends with a line feed."""
    start, size, is_mended = 0, _BLOCK_BYTES, False
    ends_a_cell = bytes(octet in (separator[0], _NEWLINE) for octet in range(256))
    while start < len(data):
        stop = data.find(b"\n", start + size) + 1 or len(data)
        text = data[start:stop]
        octets = np.frombuffer(text, np.uint8)
        is_end = np.frombuffer(text.translate(ends_a_cell), bool)
        has_quotes = b'"' in text
        if has_quotes:
            ends = _ends_outside_quotes(octets, is_end, may_stay_open=stop < len(data), is_mended=is_mended)
            if ends is None:
                data, start, is_mended = _mended(data[start:], separator), 0, True
                continue
        else:
            ends = np.flatnonzero(is_end)
        row_ends = np.flatnonzero(octets[ends] == _NEWLINE) + 1
        if not len(row_ends):
            size *= 2
            continue
        ends = ends[: row_ends[-1]]
        starts = np.concatenate(([0], ends[:-1] + 1))
        start, size = start + int(ends[-1]) + 1, _BLOCK_BYTES
        if has_quotes:
            is_quoted = octets[starts] == _QUOTE
            starts, ends = starts + is_quoted, ends - is_quoted
        yield Block(text + PADDING, starts, ends, np.diff(row_ends, prepend=0))


def unescaped(text: bytes) -> bytes:
    return text.replace(b'""', b'"').replace(_STRAY_QUOTE, b'"')


def _ends_outside_quotes(octets: Bytes, is_end: Bools, *, may_stay_open: bool, is_mended: bool) -> Indices | None:
    """None if some quote does not open a cell, close one or double another."""
    is_quote = octets == _QUOTE
    is_token = is_end | is_quote
    tokens = np.flatnonzero(is_token)
    is_quote = is_quote[tokens]
    quotes = tokens[is_quote]
    # Index -1 is the block's closing line feed, which also suits a quote in its first byte.
    is_regular = is_token[quotes[::2] - 1].all() and is_token[quotes[1::2] + 1].all()
    if not is_mended and not (is_regular and (may_stay_open or len(quotes) % 2 == 0)):
        return None
    is_inside: Bools = np.logical_xor.accumulate(is_quote) | is_quote
    return tokens[~is_inside]


def _mended(data: bytes, separator: bytes) -> bytes:
    """Without spaces around quoted cells, and with the other quotes (as in 5'11") out of the way."""
    end = b"[" + re.escape(separator) + b"\n]"
    quoted = b"(?<![^" + end[1:] + rb') *+("(?:[^"]++|"")*+") *+(?=' + end + b")"
    return re.sub(quoted + b'|"', lambda found: found[1] or _STRAY_QUOTE, data)
