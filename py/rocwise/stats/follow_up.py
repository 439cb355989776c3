"""Right-censored follow-up: who is at risk when, and inverse probability of censoring weights."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.stats.curve import Ranking, Sample


@dataclass(frozen=True, eq=False)
class FollowUp:
    """Rows run by rising time. At one time, events come before censoring."""

    rows: Indices  # each one's place in the sample
    time: Floats
    is_event: Bools
    is_competing: Bools
    weights: Floats  # how many participants each row stands for
    clusters: Indices | None = None

    @cached_property
    def is_censored(self) -> Bools:
        return ~(self.is_event | self.is_competing)

    @cached_property
    def steps(self) -> Indices:
        """Each row's place among the distinct times."""
        steps = np.zeros(len(self.time), dtype=np.intp)
        np.cumsum(self.time[1:] != self.time[:-1], out=steps[1:])
        return steps

    @cached_property
    def times(self) -> Floats:
        """The distinct times. The counts below have an entry for each."""
        times = np.empty(self.steps[-1] + 1)
        times[self.steps] = self.time
        return times

    @cached_property
    def events(self) -> Floats:
        return self._tally(self.is_event)

    @cached_property
    def competing(self) -> Floats:
        return self._tally(self.is_competing)

    @cached_property
    def censored(self) -> Floats:
        return self._tally(self.is_censored)

    @cached_property
    def at_risk(self) -> Floats:
        """Those followed up to that time or longer."""
        return np.cumsum((self.events + self.competing + self.censored)[::-1])[::-1]

    @cached_property
    def uncensored(self) -> Floats:
        """Kaplan and Meier's chance of being still uncensored just before each time, and lastly after them all."""
        exposed = self.at_risk - self.events - self.competing
        return np.append(1.0, np.cumprod(1 - self.censored / np.maximum(exposed, 1)))

    @cached_property
    def event_weights(self) -> Floats:
        """For each row that ended in any event, the inverse of its chance of being seen to; otherwise zero."""
        weights: Floats = ~self.is_censored / self.uncensored[self.steps]
        return weights

    @cached_property
    def units(self) -> int:
        """How many independent participants, or subjects, there are."""
        return int(self.weights.sum() if self.clusters is None else np.count_nonzero(np.bincount(self.clusters)))

    @property
    def median(self) -> float:
        """The median follow-up by the reverse Kaplan–Meier method (Schemper & Smith, 1996); NaN if not reached."""
        reached = np.flatnonzero(self.uncensored[1:] <= 0.5 + 1e-12)
        return float(self.times[reached[0]]) if len(reached) else np.nan

    def steps_by(self, time: float) -> int:
        """How many distinct times are at or before this one."""
        return int(np.searchsorted(self.times, time, side="right"))

    def rows_by(self, time: float) -> int:
        return int(np.searchsorted(self.time, time, side="right"))

    def at_risk_at(self, time: float) -> int:
        """As under a Kaplan–Meier plot, where those who leave at this very time still count."""
        step = int(np.searchsorted(self.times, time))
        return int(self.at_risk[step]) if step < len(self.times) else 0

    def subset(self, kept: Bools) -> "FollowUp":
        clusters = None if self.clusters is None else self.clusters[kept]
        at = np.flatnonzero(kept)
        return FollowUp(
            self.rows[at], self.time[at], self.is_event[at], self.is_competing[at], self.weights[at], clusters
        )

    def by_unit(self, influence: Floats) -> Floats:
        """From one participant's influence in each row, to terms whose sum of squares is the estimate's variance."""
        if self.clusters is None:
            return influence * self._root_weights
        return np.bincount(self.clusters, influence * self.weights).astype(float)

    @cached_property
    def _root_weights(self) -> Floats:
        return np.sqrt(self.weights)

    def _tally(self, counted: Bools) -> Floats:
        return np.bincount(self.steps, self.weights * counted).astype(float)


def follow_up_of(time: Floats, is_competing: Bools, sample: Sample, order: Indices) -> FollowUp:
    """The sample's cases had the event. `order` lists its rows by rising time."""
    weights = np.ones(len(time)) if sample.weights is None else sample.weights[order].astype(float)
    clusters = None if sample.clusters is None else sample.clusters[order]
    return FollowUp(order, time[order], sample.is_case[order], is_competing[order], weights, clusters)


@dataclass(frozen=True, eq=False)
class Ranked:
    """Each row's level on a marker's `Curve`, in the order of follow-up, and how many levels there are."""

    levels: Indices
    count: int


def in_time_order(ranking: Ranking, follow_up: FollowUp) -> Ranked:
    return Ranked(ranking.levels[follow_up.rows].astype(np.intp), len(ranking.curve.scores))
