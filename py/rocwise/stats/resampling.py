"""The one bootstrap (Efron & Tibshirani, 1993): stratified by state, or by subject where rows are clustered.

A statistic is a function of a `Batch` that returns one row of results per resample:

    def mean_of_cases(plan, values):
        is_case = plan.sample.is_case

        def statistic(batch):
            times = batch.multiplicities[:, is_case]
            return times @ values[is_case] / times.sum(axis=1)

        (means,) = yield from resample(plan, [statistic])
        return percentile_interval(means, 0.95)

    analysis.memo.job(mean_of_cases, ...)

The resamples depend on the sample and the seed alone: not on the markers, the statistics, the batch size or the
platform. Each holds cases and controls, but with clusters their numbers vary, and any level may be empty.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Bools, Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats.curve import Curve, Ranking, Sample, Tallies
from rocwise.stats.draws import Draws, draws_for
from rocwise.stats.intervals import Interval

DEFAULT_RESAMPLES = 2000
BATCH_CELLS = 1 << 16  # resamples times rows: small enough to stay in the processor's cache
_MOST_KEPT_CELLS = 1 << 23

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


class BootstrapSpec(NamedTuple):
    """Hashable, so it can be an argument of `Memo.job`."""

    sample: Sample
    resamples: int
    seed: int


@dataclass(frozen=True, eq=False)
class Curves(Tallies):
    """A `Curve` for each resample, one per row, on the original's levels and points."""

    cases_at: Counts
    controls_at: Counts

    @classmethod
    def of(cls, curve: Curve) -> "Curves":
        """The observed curve as a batch of one, so that one function gives an estimate and its resampled values."""
        return cls(curve.cases_at[None], curve.controls_at[None])

    @property
    def cases(self) -> Counts:
        return self.tp[:, -1]

    @property
    def controls(self) -> Counts:
        return self.fp[:, -1]


class _Layout:
    """Where each entry of the draws falls on a marker's curve, worked out once for a whole run."""

    def __init__(self, draws: Draws, batch_size: int) -> None:
        self.draws, self._batch_size = draws, batch_size
        self._kept: dict[Ranking, tuple[Indices, Indices]] = {}

    def __call__(self, ranking: Ranking) -> tuple[Indices, Indices]:
        """Each entry's level; and its place in an array of states by resamples by levels."""
        if ranking in self._kept:
            return self._kept[ranking]
        levels, width = ranking.levels[self.draws.rows], len(ranking.curve.scores)
        cells = levels + width * np.arange(self._batch_size, dtype=np.intp)[:, None]
        cells[:, self.draws.first_control :] += width * self._batch_size
        if len(self._kept) * cells.size < _MOST_KEPT_CELLS:
            self._kept[ranking] = levels, cells
        return levels, cells


class Batch:
    """Some consecutive resamples. Rankings given to it must be of the plan's sample."""

    def __init__(self, layout: _Layout, start: int, size: int) -> None:
        self._layout, self._draws = layout, layout.draws
        self._counts = layout.draws.counts(start, size)
        self._latest: tuple[Ranking, Curves] | None = None

    @cached_property
    def multiplicities(self) -> Floats:
        """Resamples by the sample's rows: how many participants each row gives. Weights are already in it."""
        size, width = len(self._counts), len(self._draws.sample.is_case)
        cells = self._draws.rows + width * np.arange(size, dtype=np.intp)[:, None]
        summed: Array = np.bincount(cells.ravel(), self._counts.ravel(), minlength=size * width)
        return summed.reshape(size, width)

    def curves(self, ranking: Ranking) -> Curves:
        """Counted, not sorted. The latest is kept, so list a marker's statistics together."""
        if self._latest is None or self._latest[0] is not ranking:
            size, cells = len(self._counts), self._layout(ranking)[1]
            shape = (2, len(cells), len(ranking.curve.scores))
            summed = np.bincount(cells[:size].ravel(), self._counts.ravel(), minlength=2 * shape[1] * shape[2])
            self._latest = ranking, Curves(*summed.reshape(shape)[:, :size].astype(np.int64))
        return self._latest[1]

    def out_of_bag(self, ranking: Ranking, points: Indices) -> Counts:
        """Those left out of each resample, classified at its own point: TP, FP, FN and TN, summed over the batch."""
        levels, edge = self._layout(ranking)[0], self._draws.first_control
        called = self._left_out * (levels < points.astype(levels.dtype)[:, None])
        tp, fp = _total(called[:, :edge]), _total(called[:, edge:])
        cases, controls = _total(self._left_out[:, :edge]), _total(self._left_out[:, edge:])
        return np.array([tp, fp, cases - tp, controls - fp], dtype=np.int64)

    @cached_property
    def _left_out(self) -> Bools | Counts:
        return self._draws.left_out(self._counts)


def _total(values: Array) -> int:
    return int(np.count_nonzero(values) if values.dtype == bool else values.sum())


Statistic: TypeAlias = Callable[[Batch], Array]


def resample(
    plan: BootstrapSpec, statistics: Sequence[Statistic], batch_cells: int = BATCH_CELLS
) -> Steps[list[Array]]:
    """Each statistic's results, joined along the first axis."""
    draws = draws_for(plan.sample, plan.seed)
    batch_size = min(max(batch_cells // len(draws.rows), 1), plan.resamples)
    layout = _Layout(draws, batch_size)
    results: list[list[Array]] = [[] for _ in statistics]
    for start in range(0, plan.resamples, batch_size):
        size = min(batch_size, plan.resamples - start)
        batch = Batch(layout, start, size)
        for done, (statistic, parts) in enumerate(zip(statistics, results, strict=True), start=1):
            parts.append(np.array(statistic(batch)))  # a copy, since a view would keep its whole batch alive
            yield (start + size * done / len(statistics)) / plan.resamples
    return [np.concatenate(parts) for parts in results]


def percentile_limits(values: Floats, confidence: float) -> tuple[Floats, Floats]:
    """The percentile interval of each column, interpolated as R's `quantile` does by default."""
    ordered, last = np.sort(values, axis=0), len(values) - 1

    def quantile(share: float) -> Floats:
        below, part = divmod(share * last, 1)
        low, high = ordered[int(below)], ordered[min(int(below) + 1, last)]
        between: Floats = low + part * (high - low)
        return between

    return quantile((1 - confidence) / 2), quantile((1 + confidence) / 2)


def percentile_interval(values: Floats, confidence: float) -> Interval:
    return Interval(*map(float, percentile_limits(values, confidence)))
