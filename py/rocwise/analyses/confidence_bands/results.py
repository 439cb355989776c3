"""Each marker's bands."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, optional_plan
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.bands import RATES, CurveBands, curve_bands
from rocwise.stats.resampling import BootstrapSpec

KEY = "bands"


class MarkerBands(NamedTuple):
    marker: Marker
    bands: CurveBands
    notices: tuple[Notice, ...]

    def record(self) -> Record:
        return {
            "fpr": RATES,
            "sensitivity": self.bands.sensitivity,
            "pointwise": self.bands.pointwise._asdict(),
            "simultaneous": self.bands.simultaneous and self.bands.simultaneous._asdict(),
        }


@dataclass(frozen=True)
class ConfidenceBands(StudyResult):
    markers: tuple[MarkerBands, ...]
    bootstrap: BootstrapSpec | None

    def record(self) -> Record:
        return by_marker("bands", ((each.marker, each.record()) for each in self.markers))


def compute(analysis: Analysis) -> ConfidenceBands:
    spec, markers = optional_plan(analysis, KEY), list[MarkerBands]()
    if spec is not None:
        rankings = (marker.ranking for marker in analysis.markers)
        runs = tuple((spec._replace(sample=each.sample), each, analysis.settings.confidence) for each in rankings)
        for marker, found in zip(analysis.markers, analysis.memo.job(in_turn, curve_bands, runs), strict=True):
            flat = (Notice("bands.no_variation", marker=marker.label),) * (found.simultaneous is None)
            markers.append(MarkerBands(marker, found, flat))
    notices = (*(notice for each in markers for notice in each.notices), *bootstrap_notices(analysis, spec))
    return ConfidenceBands(analysis.scope, tuple(markers), spec, notices=notices)
