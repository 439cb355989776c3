"""Criteria for choosing a cut-off on the data."""

from typing import Any, Literal, NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.curve import Curve

_TIE = 1e-13  # merits that are not integers tie when they agree this closely


class Criterion(NamedTuple):
    kind: Literal["youden", "corner", "cost", "sensitivity", "specificity", "both", "inspection"] = "youden"
    minimum: float = 0.9  # the sensitivity or specificity to reach
    cost_ratio: float = 1.0  # the cost of a false negative, in false positives
    prevalence: float | None = None  # the sample's own when None
    min_specificity: float = 0.9  # for "both", where `minimum` is the sensitivity

    def merit(self, tp: Counts | Floats, fp: Counts | Floats) -> Any:
        """Larger is better. Points run along the last axis, so a batch of resampled curves is judged at once."""
        cases, controls = tp[..., -1:], fp[..., -1:]
        if self.kind == "youden":
            return tp * controls - fp * cases  # J in whole numbers, so that rounding loses no tie
        if self.kind == "both":  # the largest J among those that reach both minimums, or among all if none does
            meets = (tp / cases >= self.minimum) & ((controls - fp) / controls >= self.min_specificity)
            return tp * controls - fp * cases + meets * 2 * cases * controls
        if self.kind == "sensitivity":
            return np.where(tp / cases >= self.minimum, (controls - fp) * (cases + 1) + tp, -1)
        if self.kind == "specificity":
            return np.where((controls - fp) / controls >= self.minimum, tp * (controls + 1) + controls - fp, -1)
        missed, false_alarms = (cases - tp) / cases, fp / controls
        if self.kind == "corner":
            return -(missed**2 + false_alarms**2)
        prevalence = cases / (cases + controls) if self.prevalence is None else self.prevalence
        return -(self.cost_ratio * prevalence * missed + (1 - prevalence) * false_alarms)

    def is_best(self, tp: Counts | Floats, fp: Counts | Floats) -> Any:
        merit = self.merit(tp, fp)
        best = merit.max(axis=-1, keepdims=True)
        return merit >= (best - _TIE * np.abs(best) if merit.dtype.kind == "f" else best)


def best_points(curve: Curve, criterion: Criterion) -> Indices:
    """The tied best points, the most sensitive last. Calling everyone or no one positive is not a cut-off."""
    points = np.flatnonzero(criterion.is_best(curve.tp, curve.fp))
    beats_chance = curve.tp[points] * curve.controls > curve.fp[points] * curve.cases
    return points[beats_chance if criterion.kind == "youden" else (points > 0) & (points < len(curve.scores))]


YOUDEN = Criterion("youden")
INSPECTION = Criterion("inspection")  # a person chose it from the data, so no rule can choose it again


class Cutoff(NamedTuple):
    accuracy: Accuracy  # in the validation set, if there is one; its `point` is on the marker's own curve
    criterion: Criterion | None  # None when it was fixed beforehand
    tied_thresholds: tuple[float, ...] = ()  # rising; the reported one is among them
    is_binary: bool = False  # it only parts a yes/no test's two results, so it has no criterion either
