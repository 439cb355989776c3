"""Sorting scores, which is the largest single cost of an analysis."""

import sys
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices

_SAMPLE = 1000
_FEWEST_COUNTED = 2000  # fewer scores than this are sorted in no time
_SCALES = 10.0 ** np.arange(7)


class Distinct(NamedTuple):
    """Rising values, and each row's place among them. NaN comes last, and a value may belong to no row."""

    values: Floats
    places: Indices


def distinct(scores: Floats) -> Distinct:
    return (len(scores) >= _FEWEST_COUNTED and by_counting(scores)) or by_sorting(scores)


def by_sorting(scores: Floats) -> Distinct:
    order = rising_order(scores)
    ordered = scores[order]
    is_new = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    places = np.empty(len(ordered), dtype=np.int32)
    places[order] = np.cumsum(is_new, dtype=np.int32) - 1
    return Distinct(ordered[is_new], places)


@np.errstate(all="ignore")
def by_counting(scores: Floats) -> Distinct | None:
    """Whole or rounded scores need no sorting: each is a step on a grid. None if there is no grid coarse enough."""
    sample = scores[:: len(scores) // _SAMPLE + 1]
    scale = next((scale for scale in _SCALES if _steps(sample, scale) is not None), None)
    if scale is None or (steps := _steps(scores, scale)) is None:
        return None
    absent = np.isnan(steps)
    present = steps[~absent] if absent.any() else steps
    lowest, highest = present.min(initial=np.inf), present.max(initial=-np.inf)
    if not 0 <= highest - lowest < len(scores) or max(-lowest, highest) > 1e15:
        return None
    steps -= lowest
    steps[absent] = highest - lowest + 1
    return Distinct(np.append(np.arange(lowest, highest + 1) / scale, np.nan), steps.astype(np.int32))


def _steps(scores: Floats, scale: float) -> Floats | None:
    steps: Floats = scores * scale
    np.rint(steps, out=steps)
    return steps if np.all((steps / scale == scores) | np.isnan(scores)) else None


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
