"""Each marker's AUC at each horizon, and the differences between them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.curve_statistics import pair_records
from rocwise.analyses.common.horizons import horizon_at, ranked_of
from rocwise.analyses.common.timeline import Moment, TimedResult, timeline_of
from rocwise.analyses.concordance import results as concordance
from rocwise.analyses.result import Record
from rocwise.arrays import Floats, thinned
from rocwise.data.study import Marker
from rocwise.problems import Fix, Notice
from rocwise.stats.auc import SMALL_GROUP
from rocwise.stats.comparison import Difference
from rocwise.stats.follow_up import Ranked
from rocwise.stats.intervals import Interval
from rocwise.stats.time_dependent import Horizon, Tally
from rocwise.stats.time_dependent_intervals import Discrimination, auc_with_interval, paired_differences

_MOST_POINTS = 1000


@dataclass(frozen=True, eq=False)
class TimeDependentAuc:
    marker: Marker
    auc: float
    se: float  # from the influence function
    ci: Interval
    p: float  # against .5
    fpr: Floats = field(repr=False)  # the curve, thinned to at most 1,000 points
    tpr: Floats = field(repr=False)


class AtHorizon(NamedTuple):
    time: float
    tally: Tally
    markers: dict[str, TimeDependentAuc]  # by their columns' names
    differences: tuple[Difference, ...]  # `first` and `second` are places among the markers


@dataclass(frozen=True)
class TimeDependentAucs(TimedResult):
    horizons: dict[float, AtHorizon]
    figure_title: str | None = field(repr=False)

    def record(self) -> Record:
        horizons: list[Record] = [
            {
                "time": at.time,
                **at.tally._asdict(),
                "markers": [{"name": name, **_auc_row(each)} for name, each in at.markers.items()],
            }
            | ({"comparisons": []} if len(at.markers) == 1 else {})
            for at in self.horizons.values()
        ]
        return {"survival": {"horizons": horizons}}

    def tables(self) -> dict[str, list[Record]]:
        horizons = self.horizons.values()
        return {
            "horizons": [{"time": at.time, **at.tally._asdict()} for at in horizons],
            "time_dependent_aucs": [
                {"marker": marker.name, "time": at.time, **_auc_row(at.markers[marker.name])}
                for marker in self.scope.markers
                for at in horizons
            ],
        }


@dataclass(frozen=True)
class TimeDependentComparisons(TimedResult):
    horizons: dict[float, tuple[Difference, ...]]
    concordance: tuple[Difference, ...]

    def record(self) -> Record:
        horizons = [{"comparisons": pair_records(self, pairs)} for pairs in self.horizons.values()]
        return {"survival": {"horizons": horizons, "concordance_comparisons": pair_records(self, self.concordance)}}

    def tables(self) -> dict[str, list[Record]]:
        """Harrell's C has no time."""
        groups = [*self.horizons.items(), (None, self.concordance)]
        return {"comparisons": [{"time": time, **row} for time, pairs in groups for row in pair_records(self, pairs)]}


def _auc_row(found: TimeDependentAuc) -> Record:
    return {"direction": found.marker.direction, "auc": found.auc, "se": found.se, "ci": found.ci, "p": found.p}


def compute(analysis: Analysis) -> TimeDependentAucs:
    horizons = {time: _at_horizon(analysis, horizon_at(analysis, time)) for time in analysis.settings.horizons}
    notices = tuple(_notices(analysis, list(horizons.values())))
    timeline, title = analysis.once(timeline_of), analysis.settings.figure_title
    return TimeDependentAucs(analysis.scope, timeline, horizons, title, notices=notices)


def _at_horizon(analysis: Analysis, horizon: Horizon) -> AtHorizon:
    ranked = tuple(ranked_of(analysis, marker) for marker in analysis.markers)
    areas, differences = analysis.memo(_measured, horizon, ranked, analysis.settings.confidence)
    markers = {
        marker.name: TimeDependentAuc(marker, area.value, area.se, area.ci, area.p, fpr, tpr)
        for marker, (area, fpr, tpr) in zip(analysis.markers, areas, strict=True)
    }
    return AtHorizon(horizon.time, horizon.tally, markers, differences)


def _measured(
    horizon: Horizon, markers: tuple[Ranked, ...], confidence: float
) -> tuple[list[tuple[Discrimination, Floats, Floats]], tuple[Difference, ...]]:
    """All markers at once, so that their influences, which are as long as the data, need not be kept."""
    influenced, areas = [], []
    for marker in markers:
        curve = horizon.curve(marker)
        influenced.append(horizon.auc(marker, curve))
        fpr, tpr = curve.fpr, curve.tpr
        points = thinned(fpr + tpr, _MOST_POINTS)
        areas.append((auc_with_interval(influenced[-1], horizon.sizes, confidence), fpr[points], tpr[points]))
    return areas, paired_differences(influenced, confidence)


def _notices(analysis: Analysis, horizons: list[AtHorizon]) -> Iterator[Notice]:
    timeline = analysis.once(timeline_of)
    for marker in analysis.markers:
        yield from marker.notices()
        if len(marker.curve.scores) == 1:
            yield Notice("area.constant", marker=marker.label)
        elif all(at.markers[marker.name].auc < 0.5 for at in horizons):
            other = "low" if marker.direction == "high" else "high"
            fix = Fix(f"horizons.fix.{other}", {"markers": {**analysis.study.options.markers, marker.name: other}})
            yield Notice("area.below_chance", fix, marker=marker.label)
    for time, tally, *_ in horizons:
        if tally.events < SMALL_GROUP:
            yield Notice("horizons.few_events", time=Moment(timeline, time), size=tally.events)
        if tally.at_risk < SMALL_GROUP:
            yield Notice("horizons.few_at_risk", time=Moment(timeline, time), size=tally.at_risk)


def compare(analysis: Analysis) -> TimeDependentComparisons:
    horizons = {time: at.differences for time, at in analysis.once(compute).horizons.items()}
    overall = analysis.once(concordance.compute).differences
    is_open = any(pair.p_holm >= 1 - analysis.settings.confidence for pairs in horizons.values() for pair in pairs)
    notices = (Notice("horizons.compared.not_equivalence"),) * is_open
    return TimeDependentComparisons(analysis.scope, analysis.once(timeline_of), horizons, overall, notices=notices)
