"""Confidence intervals and normal tests that several methods share."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.stats.special import betaincinv, expit, logit, ndtri


class Interval(NamedTuple):
    low: float
    high: float


class Estimate(NamedTuple):
    value: float
    ci: Interval


NO_INTERVAL = Interval(math.nan, math.nan)


@cache
def critical_z(confidence: float) -> float:
    return float(ndtri((1 + confidence) / 2))


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) * math.sqrt(0.5))


def normal_interval(value: float, se: float, confidence: float) -> Interval:
    reach = critical_z(confidence) * se
    return Interval(value - reach, value + reach)


def logit_interval(value: float, se: float, confidence: float) -> Interval:
    """For a value between 0 and 1, symmetric on the logit scale."""
    if not 0 < value < 1:
        return NO_INTERVAL
    return Interval(*expit(normal_interval(logit(value), se / (value * (1 - value)), confidence)).tolist())


def clopper_pearson(successes: Floats, trials: Floats, confidence: float) -> tuple[Floats, Floats]:
    """Exact binomial limits (Clopper & Pearson, 1934). Counts may be fractional, as effective counts are."""
    # An upper limit is one less the lower limit for the failures, so one call finds both.
    hits = np.stack([successes, trials - successes])
    lower = betaincinv(np.where(hits > 0, hits, 1), hits[::-1] + 1, (1 - confidence) / 2)
    lower = np.where(trials > 0, np.where(hits > 0, lower, 0), np.nan)
    return lower[0], 1 - lower[1]
