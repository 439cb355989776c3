"""The parts of a chart in ROC space."""

from collections.abc import Sequence

import numpy as np

from rocwise.arrays import Indices
from rocwise.document.axes import unit_axis
from rocwise.document.figure import Axis, Chart, Dots, Key, Line, Mark, Style
from rocwise.i18n import Translator
from rocwise.stats.curve import Curve

CHANCE = Line([0.0, 1.0], [0.0, 1.0], "guide")


def roc_chart(marks: Sequence[Mark], legend: Sequence[Key], words: Translator) -> Chart:
    up = unit_axis(words.plain("common.tpr_axis"))._replace(measure="tpr")
    return Chart(fpr_axis(words), up, [CHANCE, *marks], legend, legend_inside=True)


def markers_chart(marks: Sequence[Mark], legend: Sequence[Key], words: Translator) -> Chart:
    """For curves whose styles are their markers' places."""
    return roc_chart(marks, legend, words)._replace(of_markers=True)


def fpr_axis(words: Translator) -> Axis:
    return unit_axis(words.plain("common.fpr_axis"))._replace(measure="fpr")


def curve_line(curve: Curve, style: Style, points: Indices | None = None) -> Line:
    points = curve.thinned_points() if points is None else points
    return Line((curve.fp[points] / curve.controls).tolist(), (curve.tp[points] / curve.cases).tolist(), style)


def point_dot(curve: Curve, point: int, style: Style) -> Dots:
    line = curve_line(curve, style, np.array([point]))
    return Dots(line.x, line.y, style)
