"""Each marker's partial area, and the differences between them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices
from rocwise.analyses.common.curve_statistics import pair_records, resampled, statistic_bootstrap
from rocwise.analyses.result import Record, StudyResult, by_marker, estimates
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.comparison import Difference
from rocwise.stats.curve_statistic_intervals import FEWEST_BEYOND, partial_differences, partial_estimate, reaching
from rocwise.stats.curve_statistics import PartialArea
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.resampling import BootstrapSpec

_THIN_RANGE = 5  # subjects


class PartialAuc(NamedTuple):
    marker: Marker
    area: Estimate
    standardized: Estimate
    ci_percentile: Interval


@dataclass(frozen=True)
class PartialAucs(StudyResult):
    range: PartialArea
    markers: tuple[PartialAuc, ...]
    differences: tuple[Difference, ...]
    bootstrap: BootstrapSpec | None
    has_variance_floor: bool  # as it does where few subjects fall in the range

    def _entry(self, found: PartialAuc) -> Record:
        over = {"over": self.range.over, "range": Interval(self.range.low, self.range.high)}
        area = {"area": found.area.value, "ci": found.area.ci, "ci_percentile": found.ci_percentile}
        return over | area | estimates(found, "standardized")

    def record(self) -> Record:
        entries = by_marker("partial", ((each.marker, self._entry(each)) for each in self.markers))
        return {**entries, "partial_comparisons": pair_records(self, self.differences)}

    def tables(self) -> dict[str, list[Record]]:
        return {
            "partial_areas": [{"marker": each.marker.name, **self._entry(each)} for each in self.markers],
            "partial_comparisons": pair_records(self, self.differences),
        }


def compute(analysis: Analysis) -> PartialAucs:
    settings, spec = analysis.settings, statistic_bootstrap(analysis)
    assert settings.partial is not None
    over = PartialArea(settings.partial_over, *settings.partial)
    found = resampled(analysis, over, partial_estimate, partial_differences)
    fewest = min(reaching(over, marker.ranking.sample) for marker in analysis.markers)
    markers = tuple(
        PartialAuc(marker, area, _standardized(over, area), plain)
        for marker, area, plain in zip(analysis.markers, found.estimates, found.percentile_cis, strict=True)
    )
    notices = [Notice(f"partial.thin.{over.over}", least=_THIN_RANGE)] * (fewest < _THIN_RANGE)
    for marker, area, standardized, _ in markers:
        if standardized.value < 0.5 - 1e-9:
            notices.append(Notice("partial.below_chance", marker=marker.label))
        if math.isnan(area.ci.low) and spec is not None:
            notices.append(Notice("resampling.no_variation", marker=marker.label))
    return PartialAucs(
        analysis.scope,
        over,
        markers,
        tuple(found.pairs),
        spec,
        fewest < FEWEST_BEYOND,
        notices=(*notices, *bootstrap_notices(analysis, spec)),
    )


def _standardized(over: PartialArea, area: Estimate) -> Estimate:
    return Estimate(over.standardized(area.value), Interval(*map(over.standardized, area.ci)))
