"""Time-dependent AUCs, their differences, Harrell's C and a prespecified cut-off's rates, under censoring."""

import math
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Bools, Floats
from rocwise.data.study.follow_up import FEWEST
from rocwise.stats.concordance import concordance
from rocwise.stats.curve import Sample, rank
from rocwise.stats.follow_up import FollowUp, Ranked, follow_up_of, in_time_order
from rocwise.stats.intervals import NO_INTERVAL, Interval
from rocwise.stats.time_dependent import Horizon
from rocwise.stats.time_dependent_intervals import (
    Rate,
    auc_with_interval,
    concordance_with_interval,
    paired_differences,
    risk_rate,
    with_intervals,
)
from tools.simulate.simulation import FOR_COMPARISON, Outcomes, Simulation, covers, rejects

_POPULATION = 500_000
_CUTOFF = 0.5


class Cohort(NamedTuple):
    """The event's hazard is exp(effect × severity), and two markers measure severity equally well."""

    name: str
    size: int
    horizon: float
    effect: float = 1.0
    censoring: float = 0.5  # a constant hazard, as is `competing`
    competing: float = 0.0
    is_coarse: bool = False  # times in twelfths, and markers on five points
    is_skewed: bool = False  # severity is exponential


class Drawn(NamedTuple):
    markers: Floats
    time: Floats
    is_event: Bools
    is_competing: Bools
    censored_at: Floats

    def observed(self) -> tuple[FollowUp, list[Ranked], Bools]:
        is_seen, time = self.time <= self.censored_at, np.minimum(self.time, self.censored_at)
        sample = Sample(self.is_event & is_seen)
        follow_up = follow_up_of(time, self.is_competing & is_seen, sample, np.argsort(time))
        ranked = [in_time_order(rank(marker, sample), follow_up) for marker in self.markers]
        return follow_up, ranked, self.markers[0][follow_up.rows] >= _CUTOFF


def _draw(cohort: Cohort, size: int, random: RandomState) -> Drawn:
    severity = random.exponential(size=size) - 1 if cohort.is_skewed else random.normal(size=size)
    markers = severity + 0.5 * random.normal(size=(2, size))
    event = random.exponential(np.exp(-cohort.effect * severity))
    other = random.exponential(1 / cohort.competing, size) if cohort.competing else np.full(size, np.inf)
    time, censored_at = np.minimum(event, other), random.exponential(1 / cohort.censoring, size)
    if cohort.is_coarse:
        markers, time, censored_at = (
            markers.round().clip(-2, 2),
            np.ceil(12 * time) / 12,
            np.ceil(12 * censored_at) / 12,
        )
    return Drawn(markers, time, event <= other, event > other, censored_at)


@cache
def _truth(cohort: Cohort) -> dict[str, float]:
    """By plain counting in a large uncensored population. Harrell's C depends on the censoring, and so keeps it."""
    drawn = _draw(cohort, _POPULATION, RandomState(0))
    marker, is_case = drawn.markers[0], drawn.is_event & (drawn.time <= cohort.horizon)
    controls, is_positive = np.sort(marker[~is_case]), marker >= _CUTOFF
    beaten = np.searchsorted(controls, marker[is_case], "left") + np.searchsorted(controls, marker[is_case], "right")
    follow_up, ranked, _ = drawn.observed()
    return {
        "AUC": float(beaten.mean()) / (2 * len(controls)),
        "Harrell's C": concordance(follow_up, ranked[0]).value,
        "sensitivity": float(is_positive[is_case].mean()),
        "specificity": float((~is_positive)[~is_case].mean()),
        "PPV": float(is_case[is_positive].mean()),
        "1 − NPV": float(is_case[~is_positive].mean()),
    }


def time_to_event(cohort: Cohort, random: RandomState) -> Outcomes:
    follow_up, ranked, is_positive = _draw(cohort, cohort.size, random).observed()
    horizon, truth = Horizon(follow_up, cohort.horizon), _truth(cohort)
    intervals, symmetric, p = dict.fromkeys(truth, NO_INTERVAL), NO_INTERVAL, math.nan
    if min(horizon.tally.events, horizon.tally.at_risk) >= FEWEST:
        areas = [horizon.auc(each) for each in ranked]
        intervals["AUC"] = auc_with_interval(areas[0], horizon.sizes, 0.95).ci
        intervals["Harrell's C"] = concordance_with_interval(concordance(follow_up, ranked[0]), 0.95).ci
        rates = list(map(Rate.of, horizon.rates(is_positive), horizon.sizes))
        rates += [risk_rate(follow_up.subset(rows), cohort.horizon) for rows in (is_positive, ~is_positive)]
        names = ("sensitivity", "specificity", "PPV", "1 − NPV")
        intervals |= {name: rate.ci for name, rate in zip(names, with_intervals(rates, 0.95), strict=True)}
        symmetric = Interval(areas[0].value - 1.96 * areas[0].se, areas[0].value + 1.96 * areas[0].se)
        p = paired_differences(areas, 0.95)[0].p
    return {
        **{name: covers(interval, truth[name]) for name, interval in intervals.items()},
        "AUC, symmetric interval": covers(symmetric, truth["AUC"], FOR_COMPARISON),
        "paired test of equal AUCs": rejects(p),
    }


COHORTS = (
    Cohort("60", 60, 0.5),
    Cohort("300", 300, 0.5),
    Cohort("300, early", 300, 0.04),
    Cohort("300, late", 300, 2.0),
    Cohort("150, strong", 150, 0.5, effect=2.5),
    Cohort("300, heavy censoring", 300, 0.5, censoring=2.5),
    Cohort("200, competing", 200, 0.8, competing=0.6),
    Cohort("200, tied", 200, 0.5, is_coarse=True),
    Cohort("200, skewed", 200, 0.3, is_skewed=True),
)
simulations = tuple(Simulation(cohort.name, partial(time_to_event, cohort)) for cohort in COHORTS)
