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


def rate_with_interval(found: Influenced, size: float, confidence: float) -> Estimate:
    """Clopper and Pearson's interval at the effective sample size (Korn & Graubard, 1998), which is at most `size`."""
    rate, se = found.value, found.se
    if math.isnan(rate):
        return Estimate(rate, NO_INTERVAL)
    trials = min(rate * (1 - rate) / se**2, size) if se else size
    low, high = clopper_pearson(np.array(rate * trials), np.array(trials), confidence)
    return Estimate(rate, Interval(float(low), float(high)))


def risk_with_interval(follow_up: FollowUp, time: float, confidence: float) -> Estimate:
    """A risk of 0 or 1 has no variance, and its interval then rests on those whose outcome is known."""
    risk, tally = risk_by(follow_up, time), Horizon(follow_up, time).tally
    size = follow_up.units if risk.se else min(follow_up.units, sum(tally) - tally.censored)
    return rate_with_interval(risk, size, confidence)


def paired_differences(found: Sequence[Influenced], confidence: float) -> tuple[Difference, ...]:
    if len(found) < 2:
        return ()
    influences = np.array([each.influence if each.se else np.zeros_like(each.influence) for each in found])
    return tuple(differences([each.value for each in found], influences @ influences.T, confidence))
