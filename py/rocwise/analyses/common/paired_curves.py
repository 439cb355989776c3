"""Figures that set a curve beside another version of itself, such as before and after an adjustment."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rocwise.analyses.common.roc_chart import curve_line, markers_chart
from rocwise.data.study import Marker
from rocwise.document.figure import Chart, Graphic, Key, Panels, Style
from rocwise.document.text import Text, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.curve import Curve

T = TypeVar("T")
_MOST_PANELS = 6


class Shown(NamedTuple):
    label: str
    curve: Curve
    auc: float


def curves_with_areas(curves: Sequence[tuple[Shown, Style]], words: Translator) -> Chart:
    """The first is drawn on top."""
    marks = [curve_line(each.curve, style) for each, style in reversed(curves)]
    legend = [
        Key(printable(each.label), style, detail=plain(words.style.proportion(each.auc))) for each, style in curves
    ]
    return markers_chart(marks, legend, words)._replace(legend_title="AUC")


def before_and_after(marker: Marker, before: Shown, after: Shown, words: Translator) -> Chart:
    chart = curves_with_areas([(after, marker.index), (before, "ink")], words)
    return chart._replace(title=printable(marker.label))


def first_panels(markers: Sequence[T], chart: Callable[[T], Chart], words: Translator) -> tuple[Graphic, Text]:
    """A panel for each marker, and a note if some had to be left out."""
    charts = [chart(each) for each in markers[:_MOST_PANELS]]
    if len(charts) == 1:
        return charts[0]._replace(title=""), ()
    note = words("covariates.first_panels", count=_MOST_PANELS) if len(markers) > _MOST_PANELS else ()
    return Panels(charts, 2 if len(charts) in (2, 4) else 3), note
