"""Sorting scores, which is the largest single cost of an analysis."""

import sys

import numpy as np

from rocwise.arrays import Floats, Indices


def rising_order(values: Floats) -> Indices:
    """As np.argsort, which is quick only where it has vector instructions."""
    return by_radix(values) if sys.platform == "emscripten" else np.argsort(values)


def by_radix(values: Floats) -> Indices:
    """A stable sort of 16-bit keys is a radix sort, and one of nearly sorted floats takes linear time."""
    with np.errstate(over="ignore", under="ignore"):
        bits = values.astype("<f4").view("<i4")
    bits ^= (bits >> 31) | np.int32(-(2**31))  # now in the floats' order, when read as unsigned
    low, high = bits.view("<u2").reshape(-1, 2).T
    order = np.argsort(low, kind="stable")
    order = order[np.argsort(high[order], kind="stable")]
    exact: Indices = order[np.argsort(values[order], kind="stable")]
    return exact
