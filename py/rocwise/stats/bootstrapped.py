"""Bootstrap intervals for anything read off a curve, and its paired comparison between markers."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from rocwise.arrays import Floats
from rocwise.memo import Steps
from rocwise.stats.comparison import Difference, differences
from rocwise.stats.curve import Ranking
from rocwise.stats.intervals import NO_INTERVAL, Estimate
from rocwise.stats.resampling import BootstrapSpec, Curves, Statistic, percentile_interval, resample

_ROUNDING = 1e-12


class CurveStatistic(Protocol):
    """One number, or one row of numbers, for each curve."""

    def __call__(self, curves: Curves, /) -> Floats: ...


class Bootstrapped(NamedTuple):
    value: float
    resampled: Floats

    @property
    def se(self) -> float:
        return float(self.resampled.std(ddof=1)) if len(self.resampled) > 1 else math.nan

    def estimate(self, confidence: float) -> Estimate:
        """With the percentile interval, unless it has no width: that would claim a certainty the data lack."""
        ci = percentile_interval(self.resampled, confidence)
        return Estimate(self.value, ci if ci.high - ci.low > _ROUNDING * abs(ci.high) else NO_INTERVAL)


def on_curves(reading: CurveStatistic, ranking: Ranking) -> Statistic:
    return lambda batch: reading(batch.curves(ranking))


def observed(reading: CurveStatistic, ranking: Ranking) -> float:
    return float(reading(Curves.of(ranking.curve))[0])


def bootstrap(plan: BootstrapSpec, rankings: tuple[Ranking, ...], reading: CurveStatistic) -> Steps[list[Bootstrapped]]:
    resampled = yield from resample(plan, [on_curves(reading, ranking) for ranking in rankings])
    return [Bootstrapped(observed(reading, ranking), each) for ranking, each in zip(rankings, resampled, strict=True)]


def paired_differences(markers: Sequence[Bootstrapped], confidence: float) -> list[Difference]:
    """Each difference over its standard deviation in the shared resamples, referred to the normal distribution."""
    resampled = np.stack([marker.resampled - marker.resampled[0] for marker in markers])
    resampled -= resampled.mean(axis=1, keepdims=True)
    resampled[np.abs(resampled).max(axis=1) < _ROUNDING] = 0
    covariance = resampled @ resampled.T / max(resampled.shape[1] - 1, 1)
    return differences([marker.value for marker in markers], covariance, confidence)
