"""A forest plot: estimates with their intervals, one to a row."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rocwise.document.axes import axis
from rocwise.document.figure import Axis, Chart, Dots, Labels, Line, Mark, Segments
from rocwise.document.text import printable
from rocwise.stats.intervals import Estimate


class ForestRow(NamedTuple):
    label: str
    estimate: Estimate
    style: int
    is_summary: bool = False
    heading: str = ""  # written above the row, so that colour is not the only guide
    parts: Sequence[float] = ()  # the values that the estimate averages, drawn as open dots beneath it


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
        if row.parts:
            reach += row.parts
            marks.append(Dots(list(map(float, row.parts)), [y - 0.35] * len(row.parts), row.style, hollow=True))
    ticks = [(height, printable(row.label)) for height, row in zip(heights, rows, strict=True)]
    side = Axis("", heights[-1] - 0.8, -0.3, ticks[::-1], measure="names")
    # A little past the guides, so that none falls on the frame.
    x = axis(label, min(*reach, min(guides) - 0.005), max(*reach, max(guides) + 0.005), leading_zero=False)
    # They stop short of each heading, and go on under it.
    ends = [side.high, *(y + gap for y, row in zip(heights, rows, strict=True) if row.heading for gap in (1.7, 0.3))]
    stretches = zip(ends[::2], [*ends[1::2], side.low], strict=True)
    lines = [
        Line([guide, guide], [top, foot], "guide") for top, foot in stretches if top - foot > 0.1 for guide in guides
    ]
    marks += [
        Labels([x.low + (x.high - x.low) / 60], [y + 1], [printable(row.heading)], row.style, "start")
        for y, row in zip(heights, rows, strict=True)
        if row.heading
    ]
    return Chart(x, side, [*lines, *marks], aspect=max(0.05 * (side.high - side.low), 0.22), of_markers=True)
