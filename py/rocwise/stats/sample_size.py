"""Power, precision and sample size before there are data. Group sizes may be fractional, and arrays."""

import math
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.stats.intervals import clopper_pearson, critical_z
from rocwise.stats.special import ndtr, ndtri

Variance: TypeAlias = Literal["obuchowski", "hanley-mcneil"]
ProportionInterval: TypeAlias = Literal["exact", "normal"]


class AreaTest(NamedTuple):
    """One area against a stated value, or two areas against each other."""

    design: Literal["one", "paired", "independent"]
    auc: float
    other: float  # the area under the null hypothesis, or the second marker's
    alpha: float = 0.05
    sides: int = 2
    variance: Variance = "obuchowski"
    correlation: float = 0.0  # of the two markers' scores, among the cases and among the controls

    def power(self, cases: Any, controls: Any) -> Any:
        critical, se = self._critical_gap_and_se(cases, controls)
        return ndtr((abs(self.auc - self.other) - critical) / se)

    def cases_needed(self, power: float, controls_per_case: float) -> float:
        def detectable_gap(cases: float) -> float:
            critical, se = self._critical_gap_and_se(cases, cases * controls_per_case)
            return float(critical + ndtri(power) * se)

        return size_needed(detectable_gap, abs(self.auc - self.other))

    def _critical_gap_and_se(self, cases: Any, controls: Any) -> tuple[Any, Any]:
        if self.design == "one":
            null, expected = (area_variance(self.variance, auc, cases, controls) for auc in (self.other, self.auc))
        else:
            first, second, shared = self._two_areas(cases, controls)
            # Under the null both have the larger variance, so the order of the markers does not matter.
            null, expected = 2 * np.maximum(first, second) - 2 * shared, first + second - 2 * shared
        return ndtri(1 - self.alpha / self.sides) * np.sqrt(null), np.sqrt(expected)

    def _two_areas(self, cases: Any, controls: Any) -> tuple[Any, Any, Any]:
        """Both variances and the covariance."""
        areas, r = (self.auc, self.other), self.correlation if self.design == "paired" else 0.0
        if self.variance == "hanley-mcneil":
            first, second = (hanley_mcneil_variance(auc, cases, controls) for auc in areas)
            return first, second, area_correlation(*areas, r) * np.sqrt(first * second)
        # Obuchowski and McClish (1997), for binormal curves with b = 1.
        a1, a2 = (math.sqrt(2) * float(ndtri(auc)) for auc in areas)
        first, second = (_binormal_terms(a, cases, controls) / (32 * math.pi) for a in (a1, a2))
        shared = math.exp(-(a1**2 + a2**2) / 4) * (8 * r + r * r * a1 * a2) * (1 / cases + 1 / controls)
        return first, second, shared / (32 * math.pi)


def area_variance(variance: Variance, auc: float, cases: Any, controls: Any) -> Any:
    if variance == "hanley-mcneil":
        return hanley_mcneil_variance(auc, cases, controls)
    # Obuchowski (1994) rounds 1 / 32π and √2, and the published tables follow from her constants.
    return 0.0099 * _binormal_terms(1.414 * float(ndtri(auc)), cases, controls)


def _binormal_terms(a: float, cases: Any, controls: Any) -> Any:
    return math.exp(-a * a / 2) * ((5 * a * a + 8) / cases + (a * a + 8) / controls)


def hanley_mcneil_variance(auc: float, cases: Any, controls: Any) -> Any:
    """Hanley and McNeil (1982), with Q1 and Q2 as for exponential scores."""
    q1, q2 = auc / (2 - auc), 2 * auc**2 / (1 + auc)
    return (auc * (1 - auc) + (cases - 1) * (q1 - auc**2) + (controls - 1) * (q2 - auc**2)) / (cases * controls)


def area_correlation(first: float, second: float, of_scores: float) -> float:
    """The correlation of two estimated areas under normal scores, which Hanley and McNeil (1983) tabulate."""
    h, k = float(ndtri(first)), float(ndtri(second))
    return _placement_covariance(h, k, of_scores) / math.sqrt(
        _placement_covariance(h, h, 1) * _placement_covariance(k, k, 1)
    )


def _placement_covariance(h: float, k: float, of_scores: float) -> float:
    """Φ₂(h, k; r / 2) - Φ(h) Φ(k), as the integral of the bivariate normal density over its correlation."""
    rho = (np.arange(200) + 0.5) / 200 * of_scores / 2
    density = np.exp((2 * rho * h * k - h * h - k * k) / (2 - 2 * rho**2)) / (2 * math.pi * np.sqrt(1 - rho**2))
    return float(density.mean()) * of_scores / 2


def area_width(variance: Variance, auc: float, confidence: float, cases: Any, controls: Any) -> Any:
    return 2 * critical_z(confidence) * np.sqrt(area_variance(variance, auc, cases, controls))


def proportion_width(interval: ProportionInterval, share: float, confidence: float, trials: Any) -> Any:
    """The width of a proportion's interval, should the sample show the expected share."""
    if interval == "normal":  # as in Buderer (1996)
        return 2 * critical_z(confidence) * np.sqrt(share * (1 - share) / trials)
    sizes = np.atleast_1d(np.asarray(trials, dtype=float))
    low, high = clopper_pearson(share * sizes, sizes, confidence)
    return (high - low).reshape(np.shape(trials))


def size_needed(spread: Callable[[float], float], target: float) -> float:
    """The size at which `spread` falls to `target`: the secant method on log scales, where it is nearly a line."""
    size, slope = 100.0, -0.5
    miss = math.log(spread(size) / target)
    for _ in range(60):
        if abs(miss) < 1e-11 or size > 1e10:
            break
        step = -miss / slope
        size *= math.exp(step)
        last, miss = miss, math.log(spread(size) / target)
        slope = min(max((miss - last) / step, -1.0), -0.1)
    return size
