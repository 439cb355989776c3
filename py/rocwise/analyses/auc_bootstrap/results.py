"""Each AUC's bootstrap interval and standard error."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, requested_plan
from rocwise.analyses.internal_validation.results import validated
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.resampling import BootstrapSpec


class BootstrappedAuc(NamedTuple):
    marker: Marker
    auc: Estimate
    se: float
    quoted_ci: Interval

    def record(self) -> Record:
        return {"ci_bootstrap": self.auc.ci, "se_bootstrap": self.se}


@dataclass(frozen=True)
class BootstrappedAucs(StudyResult):
    markers: tuple[BootstrappedAuc, ...]
    bootstrap: BootstrapSpec

    def record(self) -> Record:
        return {"markers": {each.marker.name: each.record() for each in self.markers}}

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": each.marker.name, "auc": each.auc.value, **each.record()} for each in self.markers]
        return {"bootstrap_areas": rows}


def compute(analysis: Analysis) -> BootstrappedAucs:
    spec, confidence = requested_plan(analysis), analysis.settings.confidence
    assert spec is not None
    markers = tuple(
        BootstrappedAuc(marker, found.area.estimate(confidence), found.area.se, analysis.area(marker).ci)
        for marker, found in zip(analysis.markers, validated(analysis, spec), strict=True)
    )
    flat = (
        Notice("resampling.no_variation", marker=each.marker.label) for each in markers if math.isnan(each.auc.ci.low)
    )
    return BootstrappedAucs(analysis.scope, markers, spec, notices=(*flat, *bootstrap_notices(analysis, spec)))
