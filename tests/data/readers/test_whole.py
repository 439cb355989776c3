import itertools
import re

import numpy as np

from rocwise.data.readers.scan import PADDING
from rocwise.data.readers.whole import whole_numbers


def read(cells):
    lengths = np.array([len(cell) for cell in cells])
    return whole_numbers(b",".join(cells) + PADDING, np.cumsum(lengths + 1) - lengths - 1, lengths, int(lengths.max()))


def test_every_short_whole_number():
    cells = [b"%d" % number for number in range(-999, 10_000)] + [b"007", b"-07", b"0000"]
    assert read(cells).tolist() == [float(cell) for cell in cells]


def test_empty_cells_are_missing():
    np.testing.assert_array_equal(read([b"", b"7", b""]), [np.nan, 7, np.nan])
    np.testing.assert_array_equal(read([b"", b"-17", b""]), [np.nan, -17, np.nan])


def test_anything_else_is_left_to_the_full_grammar():
    characters = [b"0", b"9", b"-", b".", b" ", b"/", b":", b"?", b"@", b"\xca", b"\xff"]
    for length in (1, 2, 3):
        for cell in map(b"".join, itertools.product(characters, repeat=length)):
            assert (read([b"1", cell]) is not None) == bool(re.fullmatch(rb"-?\d+", cell)), cell
