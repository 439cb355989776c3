"""Each marker's precision–recall curve and average precision."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.arrays import Floats, thinned
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats import precision_recall
from rocwise.stats.curve import Curve
from rocwise.stats.intervals import Interval
from rocwise.stats.precision_recall import AveragePrecision
from rocwise.stats.resampling import BootstrapSpec

_POINTS_IN_ALL = 3000
_FEWEST_IMPLIED_CASES = 10  # how many cases the population holds for as many controls as were sampled


class PrecisionRecallCurve(NamedTuple):
    marker: Marker
    averages: dict[str, AveragePrecision]  # at the "sample" prevalence, and at the "stated" one if there is one
    ci_bootstrap: Interval | None
    recall: Floats  # from 0, thinned
    precision: Floats  # over each rise in recall

    @property
    def quoted(self) -> AveragePrecision:
        return self.averages.get("stated") or self.averages["sample"]

    def record(self) -> dict[str, Record]:
        record = {kind: average._asdict() for kind, average in self.averages.items()}
        if self.ci_bootstrap is not None:
            record["sample"]["ci_bootstrap"] = self.ci_bootstrap
        return record


@dataclass(frozen=True)
class PrecisionRecall(StudyResult):
    markers: tuple[PrecisionRecallCurve, ...]
    resamples: int

    def record(self) -> Record:
        return by_marker("precision_recall", ((each.marker, each.record()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": each.marker.name, **entry} for each in self.markers for entry in each.record().values()]
        return {"average_precision": rows}


def compute(analysis: Analysis) -> PrecisionRecall:
    scope, stated = analysis.scope, analysis.settings.prevalence
    controls, notices = scope.sample.subjects[1], []
    if stated is None:
        notices.append(Notice("precision.own_prevalence", prevalence=scope.prevalence_slot))
    elif controls * stated / (1 - stated) < _FEWEST_IMPLIED_CASES:
        notices.append(Notice("precision.few_controls", controls=controls, prevalence=scope.prevalence_slot))
    curves = tuple(_curve(analysis, marker) for marker in analysis.markers)
    return PrecisionRecall(scope, curves, analysis.settings.bootstrap or 0, notices=tuple(notices))


def _curve(analysis: Analysis, marker: Marker) -> PrecisionRecallCurve:
    averages = {kind: _average(analysis, marker, prevalence) for kind, prevalence in _prevalences(analysis).items()}
    ci = _bootstrapped(analysis, marker) if analysis.settings.bootstrap else None
    most = min(max(_POINTS_IN_ALL // len(analysis.markers), 60), 600)
    return PrecisionRecallCurve(
        marker, averages, ci, *analysis.memo(_steps, marker.curve, analysis.settings.prevalence, most)
    )


def _average(analysis: Analysis, marker: Marker, prevalence: float | None) -> AveragePrecision:
    return analysis.memo(precision_recall.with_interval, marker.ranking, prevalence, analysis.settings.confidence)


def _bootstrapped(analysis: Analysis, marker: Marker) -> Interval:
    settings = analysis.settings
    plan = BootstrapSpec(analysis.study.sample, settings.bootstrap or 0, settings.seed)
    return analysis.memo.job(precision_recall.bootstrap_interval, marker.ranking, plan, settings.confidence)


def _prevalences(analysis: Analysis) -> dict[str, float | None]:
    stated = analysis.settings.prevalence
    return {"sample": None} if stated is None else {"sample": None, "stated": stated}


def _steps(curve: Curve, prevalence: float | None, most: int) -> tuple[Floats, Floats]:
    rising = np.flatnonzero(curve.cases_at) + 1
    points = rising[thinned(curve.tp[rising], most)]
    return np.append(0.0, curve.tp[points] / curve.cases), precision_recall.precision(curve, points, prevalence)
