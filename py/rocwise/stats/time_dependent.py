"""Cumulative/dynamic ROC curves, weighted for censoring, with competing events (Blanche et al., 2013)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.follow_up import FollowUp, Ranked

_ROUNDING = 1e-12


class Tally(NamedTuple):
    """What had become of the participants by a horizon, inclusive."""

    events: int
    competing: int
    censored: int
    at_risk: int  # followed beyond it


class Influenced(NamedTuple):
    """An estimate. The dot product of two estimates' `influence` is their covariance."""

    value: float
    influence: Floats

    @property
    def se(self) -> float:
        se = math.sqrt(self.influence @ self.influence)
        return se if se > _ROUNDING else 0.0


class WeightedCurve(NamedTuple):
    """The weight of the true and false positives at each point of a marker's own `Curve`."""

    tp: Floats
    fp: Floats

    @property
    def tpr(self) -> Floats:
        return self.tp / float(self.tp[-1])

    @property
    def fpr(self) -> Floats:
        return self.fp / float(self.fp[-1])

    def best_point(self, criterion: Criterion) -> int | None:
        """The most sensitive of the best points. Calling everyone or no one positive is not a cut-off."""
        points = np.flatnonzero(criterion.is_best(self.tp, self.fp))
        tpr, fpr = self.tpr[points], self.fpr[points]
        useful = points[tpr - fpr > _ROUNDING if criterion.kind == "youden" else (tpr + fpr > 0) & (tpr + fpr < 2)]
        return int(useful[-1]) if len(useful) else None


@dataclass(frozen=True, eq=False)
class Horizon:
    """Cases had the event by this time. Controls were followed beyond it, or had a competing event by then."""

    follow_up: FollowUp
    time: float

    @cached_property
    def tally(self) -> Tally:
        follow_up, steps = self.follow_up, self.follow_up.steps_by(self.time)
        ended = [int(each[:steps].sum()) for each in (follow_up.events, follow_up.competing, follow_up.censored)]
        return Tally(ended[0], ended[1], ended[2], int(follow_up.at_risk[0]) - sum(ended))

    @cached_property
    def sizes(self) -> tuple[float, float]:
        """Kish's effective numbers of cases and controls; with clusters, of the subjects who give them."""
        cases, controls = (self._effective_size(each) for each in self._both_groups())
        return cases, controls

    def curve(self, marker: Ranked) -> WeightedCurve:
        follow_up, beyond = self.follow_up, slice(self._ended, None)
        levels, count = marker.levels, marker.count

        def weight_at(rows: Indices) -> Floats:
            weights = follow_up.weights[rows] * follow_up.event_weights[rows]
            return np.bincount(levels[rows], weights, count).astype(float, copy=False)

        controls = np.bincount(levels[beyond], follow_up.weights[beyond], count).astype(float, copy=False)
        controls *= self._weight_beyond
        if len(self._competing):
            controls += weight_at(self._competing)
        return WeightedCurve(_running_total(weight_at(self._cases)), _running_total(controls))

    def auc(self, marker: Ranked, curve: WeightedCurve | None = None) -> Influenced:
        """Its variance has the divisor n - 1, as in riskRegression's `Score`. `curve` is the marker's, if known."""
        follow_up, levels, (tp, fp) = self.follow_up, marker.levels, curve or self.curve(marker)
        cases, controls = float(tp[-1]), float(fp[-1])
        # A placement is the share of the other group that is ordered correctly against a row, with ties as half.
        of_cases = 1 - (fp[:-1] + fp[1:])[levels[self._cases]] / (2 * controls)
        of_controls = (tp[:-1] + tp[1:]) / (2 * cases)
        case_weights = follow_up.event_weights[self._cases] / cases
        auc = float((case_weights * follow_up.weights[self._cases]) @ of_cases)
        auc = float(round(auc)) if min(auc, 1 - auc) < _ROUNDING / 100 else auc
        direct = np.zeros(len(levels))
        direct[self._cases] = case_weights * (of_cases - auc)
        control_terms = (of_controls - auc) / controls
        direct[self._competing] = follow_up.event_weights[self._competing] * control_terms[levels[self._competing]]
        direct[self._ended :] = self._weight_beyond * control_terms[levels[self._ended :]]
        return Influenced(auc, self._with_censoring(direct) * math.sqrt(follow_up.units / (follow_up.units - 1)))

    def rates(self, is_positive: Bools) -> tuple[Influenced, Influenced]:
        """The sensitivity and specificity of a test."""
        cases, controls = self._both_groups()
        return self._share(cases, is_positive), self._share(controls, ~is_positive)

    def _share(self, group: Floats, is_counted: Bools) -> Influenced:
        weights = group * self.follow_up.weights
        counted, others = float(weights @ is_counted), float(weights @ ~is_counted)
        share = counted / (counted + others)
        return Influenced(share, self._with_censoring(group * (is_counted - share) / (counted + others)))

    def _with_censoring(self, direct: Floats) -> Floats:
        """Adds, in place, each row's influence through the estimated weights to its influence at given weights."""
        follow_up, ended = self.follow_up, self._ended
        steps = follow_up.steps[:ended]
        # The direct terms sum to zero, so those after a time sum to minus those up to it.
        up_to = np.cumsum(np.bincount(steps, direct[:ended] * follow_up.weights[:ended]))
        at_risk, censored = follow_up.at_risk[: len(up_to)], follow_up.censored[: len(up_to)]
        if_censored = -up_to / at_risk
        expected = np.cumsum(if_censored * censored / at_risk)
        direct[:ended] += follow_up.is_censored[:ended] * if_censored[steps] - expected[steps]
        direct[ended:] -= expected[-1]
        return follow_up.by_unit(direct)

    def _both_groups(self) -> tuple[Floats, Floats]:
        """Each row's weight as a case, and as a control."""
        follow_up = self.follow_up
        cases, controls = np.zeros((2, len(follow_up.time)))
        cases[self._cases] = follow_up.event_weights[self._cases]
        controls[self._competing] = follow_up.event_weights[self._competing]
        controls[self._ended :] = self._weight_beyond
        return cases, controls

    def _effective_size(self, group: Floats) -> float:
        by_unit = self.follow_up.by_unit(group)
        return float((group @ self.follow_up.weights) ** 2 / (by_unit @ by_unit))

    @cached_property
    def _ended(self) -> int:
        """How many rows end by the horizon. They come first."""
        return self.follow_up.rows_by(self.time)

    @cached_property
    def _cases(self) -> Indices:
        return np.flatnonzero(self.follow_up.is_event[: self._ended])

    @cached_property
    def _competing(self) -> Indices:
        return np.flatnonzero(self.follow_up.is_competing[: self._ended])

    @property
    def _weight_beyond(self) -> float:
        return 1 / float(self.follow_up.uncensored[self.follow_up.steps_by(self.time)])


def _running_total(weights: Floats) -> Floats:
    totals = np.zeros(len(weights) + 1)
    np.cumsum(weights, out=totals[1:])
    return totals
