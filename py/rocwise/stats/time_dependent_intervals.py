"""Intervals and tests for the estimates of a time-to-event study."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.stats.auc_interval import Method, Uncertainty
from rocwise.stats.comparison import Difference, differences
from rocwise.stats.follow_up import FollowUp
from rocwise.stats.incidence import risk_by
from rocwise.stats.intervals import (
    NO_INTERVAL,
    Estimate,
    Interval,
    clopper_pearson,
    critical_z,
    logit_interval,
    two_sided_p,
)
from rocwise.stats.time_dependent import Horizon, Influenced


class Discrimination(NamedTuple):
    """An AUC or a concordance."""

    value: float
    se: float
    ci: Interval
    p: float  # against .5, and in agreement with the interval

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.value, self.ci)


def auc_with_interval(found: Influenced, sizes: tuple[float, float], confidence: float) -> Discrimination:
    """As the default interval of a binary AUC, with the effective numbers of cases and controls."""
    se = found.se
    uncertainty = Uncertainty(found.value, se, *sizes, tie_factor=1.0)
    method: Method = "outer" if se else "score"
    ci = uncertainty.interval(method, critical_z(confidence))
    return Discrimination(found.value, se, ci, two_sided_p(uncertainty.z(method, 0.5)))


def concordance_with_interval(found: Influenced, confidence: float) -> Discrimination:
    """On the logit scale."""
    value, se = found.value, found.se
    if not se:
        return Discrimination(value, se, NO_INTERVAL, math.nan)
    z = math.log(value / (1 - value)) * value * (1 - value) / se
    return Discrimination(value, se, logit_interval(value, se, confidence), two_sided_p(z))


class Rate(NamedTuple):
    value: float
    trials: float  # the effective sample size: how many uncensored, independent participants would be as precise

    @classmethod
    def of(cls, found: Influenced, most: float) -> "Rate":
        rate, se = found.value, found.se
        return cls(rate, min(rate * (1 - rate) / se**2, most) if se else most)


def risk_rate(follow_up: FollowUp, time: float) -> Rate:
    """A risk of 0 or 1 has no variance, and then rests on those whose outcome is known."""
    risk, tally = risk_by(follow_up, time), Horizon(follow_up, time).tally
    return Rate.of(risk, follow_up.units if risk.se else min(follow_up.units, sum(tally) - tally.censored))


def with_intervals(rates: Sequence[Rate], confidence: float) -> list[Estimate]:
    """Clopper and Pearson's, at the effective sample sizes (Korn & Graubard, 1998). An unknown rate has none."""
    values, trials = np.array(rates, dtype=float).T
    trials = np.where(np.isnan(values), 0.0, trials)
    lows, highs = clopper_pearson(np.nan_to_num(values) * trials, trials, confidence)
    return [
        Estimate(rate.value, Interval(*ends)) for rate, *ends in zip(rates, lows.tolist(), highs.tolist(), strict=True)
    ]


def paired_differences(found: Sequence[Influenced], confidence: float) -> tuple[Difference, ...]:
    if len(found) < 2:
        return ()
    influences = np.array([each.influence if each.se else np.zeros_like(each.influence) for each in found])
    return tuple(differences([each.value for each in found], influences @ influences.T, confidence))
