"""Each group's histogram, and the accuracy at one threshold."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result, estimates
from rocwise.data.study import Marker
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.auc import count_pairs
from rocwise.stats.curve import Curve
from rocwise.stats.histogram import Bars, bars

_MOST_POINTS = 160


class Distribution(NamedTuple):
    marker: Marker
    bars: Bars
    auc: float
    accuracy: Accuracy
    points: tuple[int, ...]  # a thinned curve, which passes through the threshold's own point


@dataclass(frozen=True)
class Distributions(Result):
    markers: tuple[Distribution, ...]

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"marker": marker.name, "threshold": at.threshold, "accuracy": at.correct, "auc": auc}
            | estimates(at, "sensitivity", "specificity")
            for marker, _, auc, at, _ in self.markers
        ]
        return {"at_threshold": rows}


def compute(analysis: Analysis) -> Distributions:
    return Distributions(tuple(at_threshold(analysis, each, analysis.threshold(each)) for each in analysis.markers))


def at_threshold(analysis: Analysis, marker: Marker, threshold: float) -> Distribution:
    found, shape = analysis.accuracy(marker, threshold), analysis.memo(bars, marker.curve)
    points = {*analysis.memo(Curve.thinned_points, marker.curve, _MOST_POINTS).tolist(), found.point}
    return Distribution(marker, shape, analysis.memo(count_pairs, marker.curve).auc, found, tuple(sorted(points)))
