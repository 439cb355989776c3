"""The areas of thousands of markers at once, each on its own rows, with Mann–Whitney tests and false discovery rates.

`auc.area` gives the same numbers for one marker. Here each step runs along a whole block of markers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Counts, Floats, Indices
from rocwise.stats.auc_interval import PublishedMethod, Uncertainty
from rocwise.stats.curve import Sample
from rocwise.stats.intervals import critical_z
from rocwise.stats.special import ndtr

_CELLS_AT_ONCE = 1 << 15  # so that a block's arrays stay in the processor's cache
# A count of cases and one of controls share an integer, in its upper and lower bits, so that one pass serves both.
_HALF = 32


class Areas(NamedTuple):
    """One entry per marker. An area is that of higher values, so it is under .5 where the cases are lower."""

    cases: Floats
    controls: Floats
    auc: Floats
    se: Floats  # DeLong's
    pooled_ties: Floats  # the share of a rank variance that ties leave; 0 for a constant
    balanced_ties: Floats  # the same, with the two groups weighted equally

    def subset(self, markers: Bools) -> "Areas":
        return Areas(*(each[markers] for each in self))


def areas(markers: Sequence[Floats], kept: Bools, sample: Sample) -> Areas:
    """The sample is the `kept` rows of each marker. A missing value is NaN."""
    weights = np.ones(len(sample.is_case), dtype=np.int64) if sample.weights is None else sample.weights
    people = np.where(sample.is_case, weights << _HALF, weights)
    step = max(_CELLS_AT_ONCE // len(kept), 1)
    blocks = (np.array(markers[start : start + step], dtype=float) for start in range(0, len(markers), step))
    if not kept.all():
        blocks = (block.compress(kept, axis=1) for block in blocks)
    with np.errstate(divide="ignore", invalid="ignore"):
        found = [_block(block, people, sample.weights is None) for block in blocks]
    return Areas(*map(np.concatenate, zip(*found, strict=True)))


def intervals(found: Areas, confidence: float, method: PublishedMethod | None) -> tuple[Floats, Floats]:
    """The limits that `auc.area` would quote."""
    ties = np.maximum(found.pooled_ties, found.balanced_ties)
    every = np.stack([found.auc, found.se, found.cases, found.controls, ties])
    limits, z, varies = np.empty((2, len(ties))), critical_z(confidence), found.se > 0
    limits[:, varies] = Uncertainty(*every[:, varies]).limits(method or "outer", z)
    limits[:, ~varies] = Uncertainty(*every[:, ~varies]).limits("score", z)
    return limits[0], limits[1]


def mann_whitney_z(found: Areas) -> Floats:
    """Corrected for ties, with no continuity correction (Mann & Whitney, 1947)."""
    variance = found.pooled_ties * (found.cases + found.controls + 1) / (12 * found.cases * found.controls)
    return np.divide(found.auc - 0.5, np.sqrt(variance), out=np.zeros_like(variance), where=variance > 0)


def two_sided_p_values(z: Floats) -> Floats:
    p: Floats = 2 * ndtr(-np.abs(z))
    return p


def benjamini_hochberg(p: Floats) -> Floats:
    """Each test's q value: the lowest false discovery rate at which it is selected (Benjamini & Hochberg, 1995)."""
    falling = np.argsort(p)[::-1]
    q = np.empty_like(p)
    q[falling] = np.minimum.accumulate(p[falling] * len(p) / np.arange(len(p), 0, -1))
    return q


def _block(values: Floats, people: Counts, is_unweighted: bool) -> Areas:
    """`values` has a row per marker, and is overwritten."""
    absent = np.isnan(values)
    if has_gaps := absent.any():
        values[absent] = np.inf  # these count for nobody, wherever they fall
    order, rising = _sorted(values)
    at = people.take(order, mode="clip")
    if has_gaps:
        at *= ~absent.take(order + _starts(values), mode="clip")
    ends_level = np.ones(values.shape, dtype=bool)
    np.not_equal(rising[:, 1:], rising[:, :-1], out=ends_level[:, :-1])
    so_far = at.cumsum(axis=1)
    cases, controls = _apart(so_far[:, -1])
    with_ties = ~ends_level.all(axis=1) | (not is_unweighted)
    tied = slice(None) if with_ties.all() else np.flatnonzero(with_ties)
    if with_ties.all():
        at, so_far = _by_level(so_far, ends_level)
    else:
        at[tied], so_far[tied] = _by_level(so_far[tied], ends_level[tied], values.shape[1])
    (cases_at, controls_at), (cases_so_far, controls_so_far) = _apart(at), _apart(so_far)
    pooled, balanced = np.ones((2, len(values)))
    pooled[tied], balanced[tied] = _tie_factors(cases_at[tied], controls_at[tied], cases[tied], controls[tied])
    cases_so_far[tied] -= 0.5 * cases_at[tied]
    controls_so_far[tied] -= 0.5 * controls_at[tied]
    # Each now counts those of its group who are lower, and half of those who tie.
    wins = _dot(cases_at, controls_so_far)
    of_cases = _spread(controls_so_far, cases_at, wins / cases) / (controls**2 * cases * (cases - 1))
    of_controls = _spread(cases_so_far, controls_at, cases - wins / controls) / (cases**2 * controls * (controls - 1))
    return Areas(cases, controls, wins / (cases * controls), np.sqrt(of_cases + of_controls), pooled, balanced)


def _sorted(values: Floats) -> tuple[Indices, Floats]:
    """Each row's order, and its values in that order.

    Sorting is several times as fast as `argsort`, so each value's last bits give way to its place. That misorders only
    values which differ in those bits alone, and then `argsort` is used after all.
    """
    places = (1 << values.shape[1].bit_length()) - 1
    keys = values.view(np.int64) >> 63
    keys &= np.iinfo(np.int64).max
    keys ^= values.view(np.int64)  # now in the floats' order
    keys &= ~places
    keys |= np.arange(values.shape[1])
    keys.sort(axis=1)
    order = (keys & places).astype(np.intp, copy=False)
    rising = values.take(order + _starts(values), mode="clip")
    if (rising[:, 1:] < rising[:, :-1]).any():
        return np.argsort(values, axis=1), np.sort(values, axis=1)
    return order, rising


def _starts(values: Floats) -> Indices:
    """Of each row, in the flattened array."""
    return np.arange(0, values.size, values.shape[1])[:, None]


def _apart(people: Counts) -> tuple[Floats, Floats]:
    return (people >> _HALF).astype(float), (people & ((1 << _HALF) - 1)).astype(float)


def _by_level(so_far: Counts, ends_level: Bools, width: int = 0) -> tuple[Counts, Counts]:
    """The counts and running totals at each marker's distinct values. Empty levels fill a row out to `width`."""
    levels = np.count_nonzero(ends_level, axis=1)
    width = width or int(levels.max())
    totals = np.repeat(so_far[:, -1:], width, axis=1)
    totals[np.arange(width) < levels[:, None]] = so_far.ravel()[np.flatnonzero(ends_level)]
    at = totals.copy()
    at[:, 1:] -= totals[:, :-1]
    return at, totals


def _tie_factors(cases_at: Floats, controls_at: Floats, cases: Floats, controls: Floats) -> tuple[Floats, Floats]:
    tied, total = cases_at + controls_at, cases + controls
    shares = cases_at * (0.5 / cases[:, None]) + controls_at * (0.5 / controls[:, None])
    pooled = _dot(tied, (total * total)[:, None] - tied * tied) / (total**3 - total)
    return pooled, np.where(pooled == 1, 1.0, _dot(shares, 1 - shares * shares))


def _spread(placements: Floats, counts: Floats, mean: Floats) -> Floats:
    """The sum of squares about the mean. `placements` is overwritten."""
    placements -= mean[:, None]
    placements *= placements
    return _dot(placements, counts)


def _dot(first: Floats, second: Floats) -> Floats:
    sums: Floats = np.einsum("ij,ij->i", first, second)
    return sums
