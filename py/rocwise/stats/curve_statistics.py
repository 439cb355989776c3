"""Numbers read off a batch of curves, each straight between its points."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.stats.resampling import Array, Curves

Rate: TypeAlias = Literal["specificity", "sensitivity"]

_ROUNDING = 1e-13  # 1 - .9 of 50 controls must be 5 of them, not 4.999…
_FINE = 1 << 40


class PartialArea(NamedTuple):
    """The area beside a range of specificity, or of sensitivity."""

    over: Rate
    low: float
    high: float

    def __call__(self, curves: Curves) -> Floats:
        curves = _facing(curves, self.over)
        tp, fp = curves.tp, curves.fp
        ends = _counts_at(np.array([1 - self.high, 1 - self.low]), curves.controls)
        before, height = _locate(fp, tp, ends)
        doubled = np.zeros_like(tp)
        np.cumsum(curves.controls_at * (tp[:, :-1] + tp[:, 1:]), axis=1, out=doubled[:, 1:])
        whole, beyond = _at(doubled, before), (ends - _at(fp, before)) * (_at(tp, before) + height)
        area: Floats = (np.diff(whole) + np.diff(beyond))[:, 0] / (2.0 * curves.cases * curves.controls)
        return area

    @property
    def largest(self) -> float:
        return self.high - self.low

    @property
    def by_chance(self) -> float:
        return self.largest * (1 - (self.low + self.high) / 2)

    def standardized(self, area: float) -> float:
        """McClish (1989): .5 for the diagonal and 1 for a perfect marker, as for a whole area."""
        return min((1 + (area - self.by_chance) / (self.largest - self.by_chance)) / 2, 1.0)


class RateAt(NamedTuple):
    """Sensitivity at a fixed specificity, or the reverse."""

    fixed: Rate
    value: float

    def __call__(self, curves: Curves) -> Floats:
        return heights(_facing(curves, self.fixed), np.array([1 - self.value]))[:, 0]


def whole_area(curves: Curves) -> Floats:
    doubled = sum(np.einsum("ij,ij->i", curves.controls_at, side) for side in (curves.tp[:, :-1], curves.tp[:, 1:]))
    area: Floats = doubled / (2.0 * curves.cases * curves.controls)
    return area


def heights(curves: Curves, rates: Floats) -> Floats:
    """Sensitivity at each false positive rate; at a vertical jump, its top."""
    found: Floats = _locate(curves.fp, curves.tp, _counts_at(rates, curves.controls))[1] / curves.cases[:, None]
    return found


def slanted_heights(curves: Curves, share: float, places: Floats) -> Floats:
    """Sensitivity where `share` × sensitivity + (1 - `share`) × false positive rate reaches each place.

    Unlike `heights`, this has no jumps, since a curve crosses each slanted line just once.
    """
    tpr = curves.tp / curves.cases[:, None]
    along = tpr * (share * _FINE) + curves.fp * ((1 - share) * _FINE / curves.controls[:, None])
    whole = along.astype(np.int64)
    return _locate(whole, tpr, places * whole[:, -1:])[1]


def _facing(curves: Curves, rate: Rate) -> Curves:
    """With the states' roles exchanged, sensitivity takes the place of specificity."""
    return curves if rate == "specificity" else Curves(curves.controls_at[:, ::-1], curves.cases_at[:, ::-1])


def _counts_at(rates: Floats, totals: Counts) -> Floats:
    counts = rates * totals[:, None]
    nearest = np.rint(counts)
    return np.where(np.abs(counts - nearest) <= _ROUNDING * totals[:, None], nearest, counts)


def _locate(x: Counts, y: Counts | Floats, targets: Floats) -> tuple[Indices, Floats]:
    """For each curve's targets, the last point whose x is not past it, as a flat index; and y at the target."""
    # Each curve is lifted clear of the one before, so that one search serves them all.
    lift = np.arange(len(x), dtype=np.int64)[:, None] * (int(x[:, -1].max()) + 1)
    before = np.searchsorted((x + lift).ravel(), targets.astype(np.int64) + lift, side="right") - 1
    after = np.minimum(before + 1, x.size - 1)
    start, base = _at(x, before), _at(y, before)
    return before, base + (_at(y, after) - base) * ((targets - start) / np.maximum(_at(x, after) - start, 1))


def _at(values: Array, places: Indices) -> Array:
    return values.ravel()[places]
