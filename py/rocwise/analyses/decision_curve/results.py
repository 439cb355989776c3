"""Each risk's net benefit over a range of threshold probabilities."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.risks import declared_risks, risk_markers
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.arrays import Bools, Floats, round_values
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.intervals import Estimate
from rocwise.stats.net_benefit import net_benefit, treat_all, with_interval

_FEWEST_STEPS = 30


class DecisionCurve(NamedTuple):
    marker: Marker
    net_benefit: Floats  # at each of `thresholds`
    tabled: tuple[Estimate, ...]  # at each of `round_thresholds`
    useful: list[tuple[float, float]]  # where it beats both treating everyone and treating no one


@dataclass(frozen=True)
class DecisionCurves(StudyResult):
    range: tuple[float, float]
    thresholds: Floats = field(repr=False)
    round_thresholds: tuple[float, ...]
    markers: tuple[DecisionCurve, ...]
    is_of_validation_set: bool

    def treat_all(self, thresholds: Sequence[float] | Floats) -> Floats:
        return treat_all(np.asarray(thresholds), self.scope.assumed_prevalence)

    def _entry(self, curve: DecisionCurve) -> Record:
        tabled = zip(self.round_thresholds, curve.tabled, strict=True)
        return {
            "prevalence": self.scope.assumed_prevalence,
            "thresholds": self.thresholds,
            "net_benefit": curve.net_benefit,
            "treat_all": self.treat_all(self.thresholds),
            "useful": curve.useful,
            "table": [{"threshold": threshold, **found._asdict()} for threshold, found in tabled],
        }

    def record(self) -> Record:
        return by_marker("decision_curve", ((each.marker, self._entry(each)) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        everyone = self.treat_all(self.round_thresholds)
        rows = [
            {"marker": curve.marker.name, "threshold": threshold, "net_benefit": found, "treat_all": default}
            for curve in self.markers
            for threshold, found, default in zip(self.round_thresholds, curve.tabled, everyone, strict=True)
        ]
        return {"net_benefit": rows}


def compute(whole: Analysis) -> DecisionCurves:
    """Curves that share a figure share their participants, so beside a model they are all of the validation set."""
    models = [marker for marker in risk_markers(whole) if marker.is_model]
    analysis = whole.evaluation if models else whole
    scope, ends = analysis.scope, _range(analysis)
    thresholds, tabled, curves = _thresholds(*ends), _tabled(*ends), []
    default = np.maximum(treat_all(thresholds, scope.assumed_prevalence), 0)
    for marker in (*declared_risks(analysis), *models):
        benefit = net_benefit(marker.curve, thresholds, scope.assumed_prevalence)
        found = (analysis.memo(with_interval, marker.ranking, at, scope.prevalence, scope.confidence) for at in tabled)
        curves.append(DecisionCurve(marker, benefit, tuple(found), _stretches(thresholds, benefit > default + 1e-12)))
    code = "decision.own_prevalence" if scope.prevalence is None else "decision.stated_prevalence"
    notices = (Notice(code, prevalence=scope.prevalence_slot),) * bool(curves)
    return DecisionCurves(scope, ends, thresholds, tuple(tabled), tuple(curves), analysis is not whole, notices=notices)


def _range(analysis: Analysis) -> tuple[float, float]:
    """Unless the user says otherwise, up to a half, or further where the condition is common."""
    return analysis.settings.risk_range or (
        0.0,
        min(max(math.ceil(15 * analysis.scope.assumed_prevalence) / 10, 0.5), 0.9),
    )


def _thresholds(low: float, high: float) -> Floats:
    """Whole percentages, or finer steps over a narrow range; each is the float that its decimal would be read as."""
    steps = 10.0 ** min(max(math.ceil(math.log10(_FEWEST_STEPS / (high - low))), 2), 12)
    inner = np.arange(math.ceil(low * steps), math.floor(high * steps) + 1, dtype=float) / steps
    return np.unique(np.concatenate([[low, high], inner.clip(low, high)]))


def _tabled(low: float, high: float) -> list[float]:
    ticks = (round(value, 12) for value in round_values(low, high)[0])
    return sorted({value for value in (low, 0.05, *ticks, high) if low <= value <= high and value > 0})


def _stretches(thresholds: Floats, is_better: Bools) -> list[tuple[float, float]]:
    runs = groupby(zip(thresholds.tolist(), is_better.tolist(), strict=True), key=lambda step: step[1])
    return [(run[0][0], run[-1][0]) for run in (list(steps) for better, steps in runs if better)]
