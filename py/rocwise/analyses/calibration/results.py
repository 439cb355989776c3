"""The calibration of each marker that is a predicted risk."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.risks import risk_markers
from rocwise.analyses.result import Record, StudyResult, by_marker, estimates
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.calibration import Calibration, calibration
from rocwise.stats.intervals import clopper_pearson

MEASURES = ("intercept", "slope", "observed_expected", "brier", "scaled_brier")
_TOO_GOOD = 0.005  # an intercept and a slope this near 0 and 1 suggest a model fitted to these data


class MarkerCalibration(NamedTuple):
    marker: Marker
    calibration: Calibration
    group_limits: tuple[Floats, Floats]  # the exact interval of each group's observed proportion

    def record(self) -> Record:
        found = self.calibration
        return {
            **estimates(found, *MEASURES),
            "certain": found.certain,
            "certain_and_wrong": found.certain_and_wrong,
            "groups": [{"risk": risk, "cases": cases, "n": n} for risk, cases, n in zip(*found.groups, strict=True)],
            "smooth": found.smooth and found.smooth._asdict(),
        }


@dataclass(frozen=True)
class Calibrations(StudyResult):
    markers: tuple[MarkerCalibration, ...]

    def record(self) -> Record:
        return by_marker("calibration", ((each.marker, each.record()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": each.marker.name, **estimates(each.calibration, *MEASURES)} for each in self.markers]
        return {"calibration": rows}


def compute(analysis: Analysis) -> Calibrations:
    markers = [marker_calibration(analysis, marker) for marker in risk_markers(analysis)]
    return Calibrations(analysis.scope, tuple(markers), notices=tuple(_notices(analysis, markers)))


def marker_calibration(analysis: Analysis, marker: Marker) -> MarkerCalibration:
    confidence = analysis.settings.confidence
    found = analysis.memo.job(calibration, marker.ranking, confidence)
    limits = clopper_pearson(found.groups.cases.astype(float), found.groups.size.astype(float), confidence)
    return MarkerCalibration(marker, found, limits)


def _notices(analysis: Analysis, markers: list[MarkerCalibration]) -> Iterator[Notice]:
    for marker, result, _ in markers:
        label = marker.label
        if result.certain:
            yield Notice("calibration.certain", marker=label, count=result.certain, wrong=result.certain_and_wrong)
        if math.isnan(result.slope.value):
            yield Notice("calibration.no_slope", marker=label)
        elif marker.is_model and analysis.split is None and analysis.settings.frozen is None:
            yield Notice("combination.internal_calibration")
        elif max(abs(result.intercept.value), abs(result.slope.value - 1)) < _TOO_GOOD:
            yield Notice("calibration.too_good", marker=label)
    if analysis.settings.prevalence is not None:
        yield Notice("calibration.own_prevalence")
