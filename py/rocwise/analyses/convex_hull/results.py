"""The hull across curves, and its corner of least expected cost."""

from dataclasses import dataclass

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.jobs import for_each
from rocwise.analyses.dominance.results import NamedCurve, named_curve
from rocwise.analyses.result import Record, Result
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.hull import Corner, Hull, cost_ratio_at, hull, own_corners, prevalence_at, slope_at
from rocwise.stats.intervals import Interval
from rocwise.stats.polyline import point_on


@dataclass(frozen=True)
class ConvexHull(Result):
    curves: tuple[NamedCurve, ...]
    hull: Hull
    prevalence: float
    cost_ratio: float
    markers: tuple[Marker, ...] = ()  # whose curves they are, unless they were typed
    is_of_training_set: bool = False

    @property
    def best(self) -> Corner:
        return self.hull.best(self.prevalence, self.cost_ratio)

    @property
    def slope(self) -> float:
        """Of the lines of equal expected cost."""
        return slope_at(self.prevalence, self.cost_ratio)

    @property
    def on_hull(self) -> list[int]:
        return sorted({curve for corner in self.hull.corners for curve in corner.curves})

    def cost_ratios(self, first: Corner, last: Corner) -> Interval:
        """Those at which a run of corners is best, at this prevalence."""
        return Interval(*(cost_ratio_at(slope, self.prevalence) for slope in (first.most_slope, last.least_slope)))

    def prevalences(self, first: Corner, last: Corner) -> Interval:
        """Those at which a run of corners is best, at this cost ratio."""
        return Interval(*(prevalence_at(slope, self.cost_ratio) for slope in (first.most_slope, last.least_slope)))

    def threshold(self, index: int, corner: Corner) -> float:
        curve = self.markers[index].curve
        return curve.threshold(point_on(curve, corner.fpr, corner.tpr))

    def _corner_record(self, corner: Corner) -> Record:
        record = {
            "fpr": float(corner.fpr),
            "sensitivity": float(corner.tpr),
            "curves": [self.curves[index].name for index in corner.curves],
            "cost_ratios": self.cost_ratios(corner, corner),
            "prevalences": self.prevalences(corner, corner),
        }
        if self.markers:
            record["thresholds"] = [self.threshold(index, corner) for index in corner.curves]
        return record

    def record(self) -> Record:
        conditions = {"prevalence": self.prevalence, "cost_ratio": self.cost_ratio}
        corners = {"best": self._corner_record(self.best), "corners": self.tables()["hull"]}
        return {"hull": {"auc": float(self.hull.outline.area), **conditions, **corners}}

    def tables(self) -> dict[str, list[Record]]:
        return {"hull": list(map(self._corner_record, self.hull.corners))}


def compute(whole: Analysis) -> ConvexHull:
    analysis = whole.training
    curves = tuple(named_curve(analysis, marker) for marker in analysis.markers)
    lines = tuple(curve.line for curve in curves)
    corners = tuple(map(tuple, for_each(analysis, own_corners, [(line,) for line in lines])))
    return ConvexHull(
        curves,
        analysis.memo(hull, lines, corners),
        analysis.scope.assumed_prevalence,
        analysis.settings.cost_ratio,
        analysis.markers,
        whole.split is not None,
        notices=(Notice("hull.optimistic"),),
    )
