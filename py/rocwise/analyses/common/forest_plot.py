"""A forest plot: estimates with their intervals, one to a row."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rocwise.document.axes import axis
from rocwise.document.figure import Axis, Chart, Dots, Labels, Line, Mark, Segments
from rocwise.document.text import printable
from rocwise.stats.intervals import Estimate

_LONGEST_LABEL = 32


class ForestRow(NamedTuple):
    label: str
    estimate: Estimate
    style: int
    is_summary: bool = False
    heading: str = ""  # written above the row, so that colour is not the only guide


def forest(rows: Sequence[ForestRow], label: str, guides: Sequence[float]) -> Chart:
    """Rows run downwards, and `guides` are drawn as upright lines."""
    heights, reach, marks = list[float](), list(guides), list[Mark]()
    for row in rows:
        y = (heights[-1] if heights else 0.0) - (2 if row.heading else 1)
        heights.append(y)
        value, (low, high) = row.estimate
        reach.append(value)
        if not math.isnan(low):
            reach += [low, high]
            marks.append(Segments([low], [y], [high], [y], row.style))
        marks.append(Dots([value], [y], row.style, hollow=row.is_summary))
    ticks = [(height, _shortened(row.label)) for height, row in zip(heights, rows, strict=True)]
    side = Axis("", heights[-1] - 0.8, -0.3, ticks[::-1])
    # A little past the guides, so that none falls on the frame.
    x = axis(label, min(*reach, min(guides) - 0.005), max(*reach, max(guides) + 0.005), leading_zero=False)
    lines = [Line([guide, guide], [side.low, side.high], "guide") for guide in guides]
    marks += [
        Labels([x.low + (x.high - x.low) / 60], [y + 0.9], [_shortened(row.heading)], row.style, "start")
        for y, row in zip(heights, rows, strict=True)
        if row.heading
    ]
    return Chart(x, side, [*lines, *marks], aspect=max(0.05 * (side.high - side.low), 0.22))


def _shortened(label: str) -> str:
    text = printable(label)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
