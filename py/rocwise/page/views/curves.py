"""Curves that can be pointed at and dragged along."""

from rocwise.analyses.common.phrases import SIGNS, threshold_texts
from rocwise.analyses.common.roc_chart import curve_line
from rocwise.data.study import Marker
from rocwise.document.figure import Line
from rocwise.document.text import printable
from rocwise.i18n import Translator
from rocwise.page.views.viewing import Viewing


def pointable_line(viewing: Viewing, marker: Marker, *, control: str = "", most: int = 400) -> Line:
    """It shows each point's threshold, and dragging along it sets `control`."""
    words = viewing.words
    line, readings = viewing.analysis.memo(_read_along, marker, most, words)
    title, sign = printable(marker.label), SIGNS[marker.direction]
    sensitivity, specificity = words.plain("common.sensitivity"), words.plain("common.specificity")
    tips = [
        f"{title}\n\u200e{sign}{threshold}\n{sensitivity} \u200e{hits}\n{specificity} \u200e{passes}"
        for threshold, hits, passes in readings
    ]
    return line._replace(tips=tips, control=control, values=[reading[0] for reading in readings] if control else ())


def _read_along(marker: Marker, most: int, words: Translator) -> tuple[Line, list[tuple[str, str, str]]]:
    points = marker.curve.thinned_points(most)
    line = curve_line(marker.curve, marker.index, points)
    return line, [
        (threshold[0].text, words.style.proportion(y)[0].text, words.style.proportion(1 - x)[0].text)
        for threshold, x, y in zip(threshold_texts(marker, points), line.x, line.y, strict=True)
    ]
