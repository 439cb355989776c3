"""An axis's title and ticks as the user's style has them, and which of its numbers have room."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from rocwise.document import numerals
from rocwise.document.figure import Axis, Chart
from rocwise.document.figure_style import FigureStyle

_NUMBER = re.compile(r"[<>≤≥]? ?[−+-]?[\d.,]*(e[−+-]?\d+)?%?")
_BARE_POINT = re.compile(r"^(−?)\.(?=\d+$)")


def restyled(chart: Chart, style: FigureStyle) -> Chart:
    return chart._replace(x=_restyled(chart.x, style), y=_restyled(chart.y, style))


def _restyled(axis: Axis, style: FigureStyle) -> Axis:
    if axis.measure == "names" or not all(_NUMBER.fullmatch(text) for _, text in axis.ticks):
        return axis._replace(measure="names")
    is_percent = style.in_percent and bool(axis.measure)
    is_turned = style.shows_specificity and axis.measure == "fpr"

    def tick(value: float, text: str) -> str:
        value = 1 - value if is_turned else value
        if is_percent:
            return f"{100 * value:.6g}"
        text = numerals.without_leading_zero(value, 1)[0].text if is_turned else text
        return _BARE_POINT.sub(r"\g<1>0.", text) if style.leading_zero else text

    label = style.titles.get(axis.measure) or axis.label + " (%)" * (is_percent and bool(axis.label))
    return axis._replace(label=label, ticks=[(value, tick(value, text)) for value, text in axis.ticks])


def with_room(values: Sequence[float], places: Sequence[float], sizes: Sequence[float], *, log: bool) -> list[int]:
    """Which numbers to write: all, or every second or third, and so on. Zero stays, and so do powers of ten."""

    def fit(chosen: list[int]) -> bool:
        return all(abs(places[a] - places[b]) >= (sizes[a] + sizes[b]) / 2 for a, b in pairwise(chosen))

    chosen = sorted(range(len(values)), key=values.__getitem__)
    if log and not fit(chosen):
        chosen = [each for each in chosen if math.log10(values[each]).is_integer()] or chosen
    origin = next((place for place, each in enumerate(chosen) if values[each] == (1 if log else 0)), 0)
    thinned = (chosen[origin % step :: step] for step in range(1, len(chosen) + 1))
    return next(filter(fit, thinned), [])
