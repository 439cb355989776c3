"""Each marker's concordance."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.horizons import ranked_of
from rocwise.analyses.common.timeline import TimedResult, timeline_of
from rocwise.analyses.result import Record
from rocwise.data.study import Marker
from rocwise.stats.comparison import Difference
from rocwise.stats.concordance import concordance
from rocwise.stats.intervals import Interval
from rocwise.stats.time_dependent_intervals import concordance_with_interval, paired_differences


class Concordance(NamedTuple):
    marker: Marker
    harrell: float
    se: float
    ci: Interval
    p: float  # against .5


@dataclass(frozen=True)
class Concordances(TimedResult):
    markers: dict[str, Concordance]  # by their columns' names
    differences: tuple[Difference, ...]

    def record(self) -> Record:
        return {"survival": {"concordance": self._rows("name")}}

    def tables(self) -> dict[str, list[Record]]:
        return {"concordance": self._rows("marker")}

    def _rows(self, key: str) -> list[Record]:
        return [
            {key: name, "harrell": each.harrell, "se": each.se, "ci": each.ci, "p": each.p}
            for name, each in self.markers.items()
        ]


def compute(analysis: Analysis) -> Concordances:
    timeline, confidence = analysis.once(timeline_of), analysis.settings.confidence
    found = [analysis.memo(concordance, timeline.follow_up, ranked_of(analysis, each)) for each in analysis.markers]
    markers = {
        marker.name: Concordance(marker, *concordance_with_interval(each, confidence))
        for marker, each in zip(analysis.markers, found, strict=True)
    }
    return Concordances(analysis.scope, timeline, markers, paired_differences(found, confidence))
