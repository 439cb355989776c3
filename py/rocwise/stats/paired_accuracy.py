"""Paired comparison of two binary tests' predictive values and likelihood ratios."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.stats.accuracy import delta_variance
from rocwise.stats.curve import Sample
from rocwise.stats.intervals import NO_INTERVAL, Interval, normal_interval, two_sided_p

# For each of the eight cells: whether it holds cases, and whether each test is positive in it.
_CASE, _FIRST, _SECOND = np.indices((2, 2, 2), dtype=float).reshape(3, 8)


class PairedPredictiveValues(NamedTuple):
    difference: float  # the first test's less the second's
    ci: Interval
    chi_square: float
    p: float
    p_holm: float = math.nan


class PairedLikelihoodRatios(NamedTuple):
    ratio: float  # the first test's over the second's
    ci: Interval
    se_log: float
    z: float
    p: float
    p_holm: float = math.nan


class PairedTable(NamedTuple):
    """The 2x2x2 table of the outcome and two tests."""

    cells: Floats
    by_cluster: Floats | None = None

    def variance(self, slopes: Floats) -> float:
        return delta_variance(slopes[:, None], self.cells[:, None], self.by_cluster).item()

    def predictive_values(self, confidence: float, *, positive: bool) -> PairedPredictiveValues:
        """The generalised score test (Leisenring et al., 2000), and a Wald interval (Wang et al., 2006)."""
        is_right, first, second = (each if positive else 1 - each for each in (_CASE, _FIRST, _SECOND))
        cells, either = self.cells, first + second
        totals = float(cells @ first), float(cells @ second)
        if 0 in totals:
            return PairedPredictiveValues(math.nan, NO_INTERVAL, math.nan, math.nan)
        pooled = cells @ (is_right * either) / sum(totals)
        scores = (is_right - pooled) * (second - either * totals[1] / sum(totals))
        scatter = self.variance(scores)
        chi_square = float(cells @ scores) ** 2 / scatter if scatter > 0 else 0.0

        values = float(cells @ (is_right * first)) / totals[0], float(cells @ (is_right * second)) / totals[1]
        se = math.sqrt(
            self.variance(first * (is_right - values[0]) / totals[0] - second * (is_right - values[1]) / totals[1])
        )
        difference = values[0] - values[1]
        low, high = normal_interval(difference, se, confidence)
        ci = Interval(max(low, -1.0), min(high, 1.0)) if se > 0 else NO_INTERVAL
        return PairedPredictiveValues(difference, ci, chi_square, two_sided_p(math.sqrt(chi_square)))

    def likelihood_ratios(self, confidence: float, *, positive: bool) -> PairedLikelihoodRatios:
        """A Wald test of the log of their ratio (Gu & Pepe, 2009). An empty cell leaves it undefined."""
        first, second = (each if positive else 1 - each for each in (_FIRST, _SECOND))
        # The groups' sizes cancel, which leaves two counts above the line and two below it.
        parts = np.stack([_CASE * first, (1 - _CASE) * second, _CASE * second, (1 - _CASE) * first])
        counts, signs = parts @ self.cells, np.array([1.0, 1.0, -1.0, -1.0])
        if not counts.all():
            return PairedLikelihoodRatios(math.nan, NO_INTERVAL, math.nan, math.nan, math.nan)
        ratio = float(counts[0] * counts[1] / (counts[2] * counts[3]))
        se = math.sqrt(self.variance(signs / counts @ parts))
        if se == 0:
            return PairedLikelihoodRatios(ratio, NO_INTERVAL, se, math.nan, math.nan)
        low, high = normal_interval(math.log(ratio), se, confidence)
        z = math.log(ratio) / se
        return PairedLikelihoodRatios(ratio, Interval(math.exp(low), math.exp(high)), se, z, two_sided_p(z))


def paired_table(first: Bools, second: Bools, sample: Sample) -> PairedTable:
    """From each row's two results."""
    cell = 4 * sample.is_case.astype(np.uint8) + 2 * first.astype(np.uint8) + second
    cells = np.bincount(cell, sample.weights, minlength=8).astype(float)
    if sample.clusters is None:
        return PairedTable(cells)
    return PairedTable(cells, np.stack([sample.sum_by_cluster(cell == each) for each in range(8)]))
