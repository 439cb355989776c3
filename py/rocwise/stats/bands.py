"""Bootstrap confidence bands for one curve, and for the difference between two."""

import math
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.memo import Steps
from rocwise.stats.bootstrapped import CurveStatistic, on_curves
from rocwise.stats.curve import Ranking
from rocwise.stats.curve_statistic_intervals import FEWEST_BEYOND, Limits, height_limits
from rocwise.stats.curve_statistics import heights, slanted_heights
from rocwise.stats.intervals import critical_z
from rocwise.stats.resampling import Batch, BootstrapSpec, Curves, resample

RATES = np.arange(101) / 100
_PLACES = np.arange(1, 128) / 128


class CurveBands(NamedTuple):
    """Sensitivity at each of RATES. There is no simultaneous band where resamples hardly ever change the curve."""

    sensitivity: Floats
    pointwise: Limits
    simultaneous: Limits | None


class Lead(NamedTuple):
    by_first: bool
    start: float
    end: float


class DifferenceBand(NamedTuple):
    """The first curve's sensitivity less the second's."""

    rates: Floats
    difference: Floats
    low: Floats
    high: Floats

    @property
    def leads(self) -> list[Lead]:
        """The stretches over which the band excludes zero."""
        signs = np.concatenate([[0], (self.low > 0).astype(int) - (self.high < 0), [0]])
        changes = np.flatnonzero(np.diff(signs)).tolist()
        return [
            Lead(bool(signs[start + 1] > 0), float(self.rates[start]), float(self.rates[stop - 1]))
            for start, stop in pairwise(changes)
            if signs[start + 1]
        ]


def curve_bands(plan: BootstrapSpec, ranking: Ranking, confidence: float) -> Steps[CurveBands]:
    """Percentile limits at each rate, and Campbell's (1994) band of fixed width.

    That band slides the curve both ways along a slope of -√(controls / cases), on which the errors of the two axes
    weigh alike, far enough to hold the stated share of the resampled curves whole.
    """
    curve = Curves.of(ranking.curve)
    cases, controls = map(math.sqrt, plan.sample.subjects)
    slanted = partial(slanted_heights, share=cases / (cases + controls), places=_PLACES)
    centre = slanted(curve)
    readings: list[CurveStatistic] = [
        partial(heights, rates=RATES),
        lambda curves: np.abs(slanted(curves) - centre).max(axis=1),
    ]
    resampled, strays = yield from resample(plan, [on_curves(reading, ranking) for reading in readings])
    sensitivity, rise = heights(curve, RATES)[0], _upper_percentile(strays, confidence)
    pointwise = height_limits(resampled, RATES, *plan.sample.subjects[::-1], confidence)
    if rise < 1e-9:
        return CurveBands(sensitivity, pointwise, None)
    run = rise * cases / controls
    low = np.where(run <= RATES, heights(curve, (RATES - run).clip(0))[0] - rise, 0)
    high = heights(curve, (RATES + run).clip(max=1))[0] + rise
    return CurveBands(sensitivity, pointwise, Limits(low.clip(0, pointwise.low), high.clip(pointwise.high, 1)))


def difference_band(plan: BootstrapSpec, first: Ranking, second: Ranking, confidence: float) -> Steps[DifferenceBand]:
    """A sup-t band (Montiel Olea & Plagborg-Møller, 2019): as many standard errors wide as holds whole resamples."""
    cases, controls = plan.sample.subjects
    rates = RATES[np.minimum(RATES, RATES[::-1]) >= min(FEWEST_BEYOND / controls, 0.5)]

    def gaps(batch: Batch) -> Floats:
        return heights(batch.curves(first), rates) - heights(batch.curves(second), rates)

    (resampled,) = yield from resample(plan, [gaps])
    difference = (heights(Curves.of(first.curve), rates) - heights(Curves.of(second.curve), rates))[0]
    resampled -= resampled.mean(axis=0)
    # Half a case's worth of error is added, since resamples show none where both curves have reached the top.
    error = np.sqrt(np.square(resampled).mean(axis=0) + (0.5 / cases) ** 2)
    reach = error * max(_upper_percentile(np.abs(resampled / error).max(axis=1), confidence), critical_z(confidence))
    return DifferenceBand(rates, difference, (difference - reach).clip(-1), (difference + reach).clip(max=1))


def _upper_percentile(values: Floats, share: float) -> float:
    return float(np.sort(values)[min(math.ceil(share * (len(values) + 1)), len(values)) - 1])
