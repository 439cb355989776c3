"""The risk of an event over time, and the log-rank test."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.stats.follow_up import FollowUp
from rocwise.stats.intervals import two_sided_p
from rocwise.stats.time_dependent import Influenced


class LogRank(NamedTuple):
    chi2: float  # on one degree of freedom
    p: float


def incidence(follow_up: FollowUp) -> Floats:
    """By each distinct time (Aalen & Johansen, 1978). Without competing events it is 1 minus Kaplan and Meier's."""
    return np.minimum(np.cumsum(_free_before(follow_up) * follow_up.events / follow_up.at_risk), 1.0)


def risk_by(follow_up: FollowUp, time: float) -> Influenced:
    """Its variance is the infinitesimal jackknife's, which is Greenwood's without competing events or clusters.

    It is unknown, and so NaN, if follow-up ended in censoring before this time.
    """
    steps, nothing = follow_up.steps_by(time), follow_up.by_unit(np.zeros(len(follow_up.time)))
    if time > follow_up.times[-1] and follow_up.censored[-1]:
        return Influenced(math.nan, nothing)
    if not steps:
        return Influenced(0.0, nothing)
    risks, at_risk = incidence(follow_up), follow_up.at_risk
    risk, ended, is_counted = float(risks[steps - 1]), follow_up.events + follow_up.competing, follow_up.times <= time
    # An event adds to the risk at its own time, and any event takes from the risk that was still to come.
    added = is_counted * _free_before(follow_up) / at_risk
    taken = is_counted * (risk - risks) / np.maximum(at_risk - ended, 1)
    expected = np.cumsum((added * follow_up.events - taken * ended) / at_risk)
    own = follow_up.is_event * added[follow_up.steps] - ~follow_up.is_censored * taken[follow_up.steps]
    return Influenced(1.0 if risk > 1 - 1e-12 else risk, follow_up.by_unit(own - expected[follow_up.steps]))


def log_rank(follow_up: FollowUp, in_group: Bools) -> LogRank:
    """Mantel's (1966) test of one group against the rest, for independent rows."""
    weights, at_risk, events = follow_up.weights * in_group, follow_up.at_risk, follow_up.events
    share = np.cumsum(np.bincount(follow_up.steps, weights)[::-1])[::-1] / at_risk
    excess = float(weights @ follow_up.is_event - share @ events)
    variance = float(np.sum(events * share * (1 - share) * (at_risk - events) / np.maximum(at_risk - 1, 1)))
    z = excess / math.sqrt(variance) if variance > 0 else math.nan
    return LogRank(z * z, two_sided_p(z))


def _free_before(follow_up: FollowUp) -> Floats:
    """The chance of having had no event of any kind just before each distinct time."""
    return np.append(1.0, np.cumprod(1 - (follow_up.events + follow_up.competing) / follow_up.at_risk)[:-1])
