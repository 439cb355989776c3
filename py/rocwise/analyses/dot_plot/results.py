"""Each group's box plot, and the scale to draw it on."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.box_plot import BoxPlot, box_plot
from rocwise.stats.curve import Curve

_LARGEST, _SMALLEST = 1e290, 1e-290  # an axis cannot be rounded outwards from beyond these
_LEAST_RATIO, _CROWDED = 20, 0.12


class MarkerBoxes(NamedTuple):
    marker: Marker
    controls: BoxPlot
    cases: BoxPlot
    threshold: float | None
    is_log: bool


@dataclass(frozen=True)
class DotPlots(Result):
    markers: tuple[MarkerBoxes, ...]

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"marker": each.marker.name, "group": group, **dict(zip(BoxPlot._fields[:-1], box, strict=False))}
            for each in self.markers
            for group, box in (("cases", each.cases), ("controls", each.controls))
        ]
        return {"dot_plot": rows}


def plotted(analysis: Analysis) -> list[Marker]:
    """A yes/no test has no spread to show."""
    return [marker for marker in analysis.markers if len(marker.curve.scores) > 2]


def compute(analysis: Analysis) -> DotPlots:
    wish, found, notices = analysis.settings.dot_plot_axis, [], []
    for marker in plotted(analysis):
        if not _SMALLEST < abs(marker.curve.scores[[0, -1]]).max() < _LARGEST:
            notices.append(Notice("dot_plot.out_of_range", marker=marker.label))
            continue
        controls, cases = analysis.memo(_boxes, marker.curve)
        cutoff = analysis.cutoff(marker) if analysis.settings.figure_cutoffs else None
        threshold = cutoff.accuracy.threshold if cutoff and abs(cutoff.accuracy.threshold) < _LARGEST else None
        values = np.concatenate([controls.dots, cases.dots])
        can_be_log = not marker.source.levels and min(values.min(), 1 if threshold is None else threshold) > _SMALLEST
        if wish == "log" and not can_be_log:
            notices.append(Notice("dot_plot.not_positive", marker=marker.label))
        is_log = can_be_log and (wish == "log" or (wish == "auto" and _is_skewed(values)))
        found.append(MarkerBoxes(marker, controls, cases, threshold, bool(is_log)))
    return DotPlots(tuple(found), notices=tuple(notices))


def _boxes(curve: Curve) -> tuple[BoxPlot, BoxPlot]:
    rising = slice(None, None, -curve.sign)
    scores = curve.scores[rising]
    return box_plot(scores, curve.controls_at[rising]), box_plot(scores, curve.cases_at[rising])


def _is_skewed(values: Floats) -> bool:
    """Whether a linear axis would crowd half of the values into its lowest eighth or so."""
    low, middle, high = np.quantile(values, (0, 0.5, 1)).tolist()
    return bool(high > _LEAST_RATIO * low and middle - low < _CROWDED * (high - low))
