"""Tests of an area against a stated value, and of a difference against a margin."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from rocwise.arrays import Floats
from rocwise.stats.auc import Auc
from rocwise.stats.auc_interval import Method
from rocwise.stats.comparison import differences, holm
from rocwise.stats.intervals import NO_INTERVAL, Interval, critical_z, two_sided_p
from rocwise.stats.special import ndtr

Alternative: TypeAlias = Literal["two-sided", "greater", "less"]
Claim: TypeAlias = Literal["non-inferiority", "equivalence"]
_MOST_DOUBLINGS = 20  # an interval that has not reached a value by now never will


class NullTest(NamedTuple):
    method: Method
    z: float
    p: float


class MarginTest(NamedTuple):
    marker: int
    difference: float  # its area less the comparator's
    se: float
    ci: Interval
    confidence: float  # of `ci`: the study's, raised by Bonferroni's rule when several markers are tested
    z: float  # of the one-sided test that decides
    p: float
    p_bonferroni: float
    p_holm: float
    is_shown: bool


def sided_p(z: float, alternative: Alternative) -> float:
    if alternative == "two-sided" or math.isnan(z):
        return two_sided_p(z)
    return float(ndtr(-z if alternative == "greater" else z))


def null_test(area: Auc, null: float, alternative: Alternative) -> NullTest:
    """The test that agrees with the area's quoted interval."""
    z = area.uncertainty.z(area.ci_method, null)
    return NullTest(area.ci_method, z, sided_p(z, alternative))


class AreaPair(NamedTuple):
    """A marker's area and the comparator's, on the same rows."""

    marker: int
    own: Auc
    comparator: Auc
    covariance: Floats


def margin_tests(
    areas: Sequence[Auc], covariance: Floats, comparator: int, margin: float, claim: Claim, confidence: float
) -> list[MarginTest]:
    """Of markers that all stand on the same rows."""
    places = ([place, comparator] for place in range(len(areas)) if place != comparator)
    pairs = [AreaPair(each[0], areas[each[0]], areas[comparator], covariance[each][:, each]) for each in places]
    return paired_margin_tests(pairs, margin, claim, confidence)


def paired_margin_tests(pairs: Sequence[AreaPair], margin: float, claim: Claim, confidence: float) -> list[MarginTest]:
    """Each marker against the comparator (Liu et al., 2006).

    A claim is shown exactly when its interval clears the margin. So each one-sided test is at half of 1 - confidence,
    and several markers share that by Bonferroni's rule, which has matching intervals where Holm's has none.
    """
    level = confidence if len(pairs) == 1 else 1 - (1 - confidence) / len(pairs)
    tests = []
    for marker, own, comparator, covariance in pairs:
        z, ci = math.nan, NO_INTERVAL
        (gap,) = differences([own.auc, comparator.auc], covariance, level)
        if gap.se > 0:
            correlation = 0.0 if math.isnan(gap.correlation) else gap.correlation
            interval = partial(_recovered_interval, own, comparator, correlation)
            ci, z = interval(critical_z(level)), _z_against(interval, gap.difference, -margin)
            z = min(z, -_z_against(interval, gap.difference, margin)) if claim == "equivalence" else z
        is_shown = ci.low > -margin and (claim == "non-inferiority" or ci.high < margin)
        p = sided_p(z, "greater")
        p_bonferroni = min(p * len(pairs), 1.0)
        tests.append(MarginTest(marker, gap.difference, gap.se, ci, level, z, p, p_bonferroni, math.nan, is_shown))
    return [test._replace(p_holm=p) for test, p in zip(tests, holm([test.p for test in tests]), strict=True)]


def _recovered_interval(first: Auc, second: Auc, correlation: float, z: float) -> Interval:
    """Of the difference, from each area's quoted interval, by variance estimates recovery (Zou & Yue, 2013).

    The symmetric interval declares non-inferiority too often when the areas are high.
    """
    one, two = _own_interval(first, z), _own_interval(second, z)

    def reach(a: float, b: float) -> float:
        return math.sqrt(max(a * a + b * b - 2 * correlation * a * b, 0))

    difference = first.auc - second.auc
    below, above = reach(first.auc - one.low, two.high - second.auc), reach(one.high - first.auc, second.auc - two.low)
    return Interval(difference - below, difference + above)


def _own_interval(area: Auc, z: float) -> Interval:
    if area.ci_method == "delong":  # not clipped to [0, 1], so that the result is the usual Wald interval
        return Interval(area.auc - z * area.se, area.auc + z * area.se)
    return area.uncertainty.interval(area.ci_method, z)


def _z_against(interval: Callable[[float], Interval], estimate: float, null: float) -> float:
    """The normal deviate at which the interval first reaches `null`; positive when the estimate is above it."""

    def reaches(z: float) -> bool:
        low, high = interval(z)
        return low <= null <= high

    enough = next((2.0**power for power in range(_MOST_DOUBLINGS) if reaches(2.0**power)), math.inf)
    short = enough / 2 if enough > 1 else 0.0
    while enough - short > 1e-9:
        middle = (short + enough) / 2
        short, enough = (short, middle) if reaches(middle) else (middle, enough)
    return math.copysign(enough, estimate - null)
