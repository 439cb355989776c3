"""Internal validation of a cut-off chosen on the data, by choosing it again in each bootstrap resample.

Each rate loses its bootstrap optimism (Harrell, Lee & Mark, 1996). At Youden's cut-off that leaves J too high, while
the out-of-bag J (Thiele & Hirschfeld, 2021) is too low, so both corrections are scaled until J lies midway between
the two. The scaling is our own adaptation.
"""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats.accuracy import cells_at
from rocwise.stats.bootstrapped import Bootstrapped, observed, on_curves
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.curve_statistics import whole_area
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.stats.intervals import Interval
from rocwise.stats.resampling import Batch, BootstrapSpec, Curves, Statistic, resample


class Rates(NamedTuple):
    sensitivity: float
    specificity: float


class Validation(NamedTuple):
    curve: Curve
    winners: Indices  # the point chosen in each resample, in rising order
    sensitivity: float  # expected of the whole sample's cut-off in new participants; NaN if there is none
    specificity: float
    out_of_bag: Rates  # of those left out of each resample, at that resample's own cut-off

    @property
    def j(self) -> float:
        return self.sensitivity + self.specificity - 1

    @property
    def wins(self) -> tuple[Indices, Floats]:
        """The points that ever win, and the share of the resamples that each wins."""
        firsts = np.flatnonzero(np.diff(self.winners, prepend=-1))
        return self.winners[firsts], np.diff(firsts, append=len(self.winners)) / len(self.winners)

    def share_won(self, point: int) -> float:
        return np.count_nonzero(self.winners == point) / len(self.winners)

    @property
    def share_without_cutoff(self) -> float:
        """The share of resamples in which no finite threshold won, as when it is best to call everyone positive."""
        return float(np.isinf(self.curve.thresholds(self.winners)).mean())

    def interval(self, confidence: float) -> Interval:
        """The central range of the resampled cut-offs, among the resamples that have one."""
        thresholds = self.curve.thresholds(self.winners)
        thresholds = thresholds[np.isfinite(thresholds)]
        if not len(thresholds):
            return Interval(math.nan, math.nan)
        outside = int(round((1 - confidence) / 2 * (len(thresholds) - 1), 9))
        return Interval(*sorted(thresholds[[outside, -1 - outside]].tolist()))


class Validated(NamedTuple):
    area: Bootstrapped  # it costs little more, once a resample has been counted
    cutoffs: dict[Criterion, Validation]


def validate(
    plan: BootstrapSpec, rankings: tuple[Ranking, ...], criteria: tuple[Criterion, ...]
) -> Steps[list[Validated]]:
    choices = [[_Choice(ranking, criterion) for criterion in criteria] for ranking in rankings]
    statistics: list[Statistic] = []
    for ranking, own in zip(rankings, choices, strict=True):
        statistics += [on_curves(whole_area, ranking), *own]
    results = iter((yield from resample(plan, statistics)))
    return [
        Validated(
            Bootstrapped(observed(whole_area, ranking), next(results)),
            {choice.criterion: choice.validation(next(results)) for choice in own},
        )
        for ranking, own in zip(rankings, choices, strict=True)
    ]


class _Choice:
    """A statistic that gives each resample's winning point, and counts how those in it and those left out fare."""

    def __init__(self, ranking: Ranking, criterion: Criterion) -> None:
        self._ranking, self.criterion = ranking, criterion
        self._in_bag: Counts = np.zeros(4, dtype=np.int64)
        self._out_of_bag: Counts = np.zeros(4, dtype=np.int64)

    def __call__(self, batch: Batch) -> Indices:
        curves = batch.curves(self._ranking)
        points = _winning_points(curves, self._ranking.curve, self.criterion)
        resamples = np.arange(len(points))
        tp, fp = curves.tp[resamples, points].sum(), curves.fp[resamples, points].sum()
        self._in_bag += [tp, fp, curves.cases.sum() - tp, curves.controls.sum() - fp]
        self._out_of_bag += batch.out_of_bag(self._ranking, points)
        return points

    def validation(self, winners: Indices) -> Validation:
        curve, out_of_bag = self._ranking.curve, _rates(self._out_of_bag)
        chosen = best_points(curve, self.criterion)[-1:]
        if not len(chosen):
            return Validation(curve, np.sort(winners), math.nan, math.nan, out_of_bag)
        apparent = np.array(_rates(cells_at(curve, chosen)[:, 0]))
        optimism = np.subtract(_rates(self._in_bag), _rates(cells_at(curve, winners).sum(axis=1))).clip(min=0)
        if self.criterion.kind == "youden" and optimism.sum() > 0 and not math.isnan(sum(out_of_bag)):
            out_of_bag_loss = max(apparent.sum() - sum(out_of_bag), 0)
            optimism *= (1 + out_of_bag_loss / optimism.sum()) / 2
        sensitivity, specificity = (apparent - optimism).clip(min=0).tolist()
        return Validation(curve, np.sort(winners), sensitivity, specificity, out_of_bag)


def _rates(cells: Counts | Floats) -> Rates:
    tp, fp, fn, tn = cells.tolist()
    return Rates(_share(tp, fn), _share(tn, fp))


def _share(hits: float, misses: float) -> float:
    return hits / (hits + misses) if hits + misses else math.nan


def _winning_points(curves: Curves, original: Curve, criterion: Criterion) -> Indices:
    """As `best_points` would choose in each resample, placed on the original curve."""
    is_best, called = criterion.is_best(curves.tp, curves.fp), curves.tp + curves.fp
    resamples, end = np.arange(len(called)), called.shape[1] - 1
    last = _last(is_best)
    if (last == end).any():  # calling everyone positive wins only where nothing ties with it
        is_best &= called < called[:, -1:]
        last = _last(is_best)
    # Levels that a resample lacks make a run of equal points, and its threshold is midway across that gap.
    first = (called >= called[resamples, last][:, None]).argmax(axis=1)
    return np.where(first == 0, 0, np.where(last == end, end, _midway(original, first, last)))


def _last(flags: Bools) -> Indices:
    """In each row; the last place of all where none is set."""
    places: Indices = flags.shape[1] - 1 - flags[:, ::-1].argmax(axis=1)
    return places


@np.errstate(invalid="ignore")  # the midpoint of opposite infinities
def _midway(curve: Curve, low: Indices, high: Indices) -> Indices:
    """By bisection, the point at the midpoint of the score just before point `low` and the one just after `high`."""
    scores, last = curve.scores, len(curve.scores) - 1
    threshold = curve.sign * (scores[low - 1] / 2 + scores[np.minimum(high, last)] / 2)
    for _ in range(int((high - low).max()).bit_length()):
        middle = (low + high) >> 1
        is_positive = (curve.sign * scores[np.minimum(middle, last)] >= threshold) & (middle < high)
        low, high = np.where(is_positive, middle + 1, low), np.where(is_positive, high, middle)
    return low
