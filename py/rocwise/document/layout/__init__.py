"""Lays a figure out: where each line of text breaks and stands, and how much room is left for the plots."""

import math
from collections.abc import Sequence
from string import ascii_uppercase

from rocwise.document.drawing import Drawing, Layout, Shape
from rocwise.document.figure import Graphic, Panels
from rocwise.document.figure_style import POINTS_PER_MM, FigureStyle
from rocwise.document.font_metrics import FONTS
from rocwise.document.layout.canvas import Canvas
from rocwise.document.layout.legend import legend_below
from rocwise.document.layout.marks import shapes_of
from rocwise.document.layout.panel import Panel
from rocwise.document.layout.ticks import restyled

_MARGIN, _GUTTER = 0.5, 1.2  # ems


def for_print(graphic: Graphic, style: FigureStyle) -> Drawing:
    return lay_out(graphic, style, style.points, [style.width_mm(graphic) * POINTS_PER_MM])


def lay_out(graphic: Graphic, style: FigureStyle, em: float, widths: Sequence[float]) -> Drawing:
    """The figure at each of these widths, with text of size `em`."""
    whole = graphic if isinstance(graphic, Panels) else Panels([graphic._replace(title="")], title=graphic.title)
    whole = whole._replace(charts=[restyled(chart, style) for chart in whole.charts])
    marks = [shapes_of(chart, style.within(chart)) for chart in whole.charts]
    return Drawing(FONTS[style.font], em, marks, [_layout(whole, marks, Canvas(style, em), width) for width in widths])


def letter(place: int) -> str:
    """A panel's letter: A to Z, and then AA."""
    rounds, rest = divmod(place, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[rest]


def _layout(whole: Panels, marks: Sequence[Sequence[Shape]], canvas: Canvas, width: float) -> Layout:
    em, count = canvas.em, len(whole.charts)
    margin, gutter = _MARGIN * em, _GUTTER * em
    room, y = width - 2 * margin, margin
    if title := canvas.wrap(whole.title, room, is_bold=True):
        y = canvas.write(title, width / 2, y, "middle").bottom + 0.5 * em
    columns = _columns(whole, room / em)
    cell = (room + gutter) / columns - gutter
    panels = [
        Panel(canvas, chart, own, cell, letter(place) if count > 1 else "")
        for place, (chart, own) in enumerate(zip(whole.charts, marks, strict=True))
    ]
    sides = max(panel.left for panel in panels), max(panel.right for panel in panels)  # so that the plots line up
    for start in range(0, count, columns):
        row = panels[start : start + columns]
        lefts = [margin + column * (cell + gutter) for column in range(columns)][:: -1 if canvas.style.rtl else 1]
        head = max(panel.head for panel in row)
        y = max(panel.place(left, y, head, *sides) for panel, left in zip(row, lefts, strict=False))
        y += gutter * (start + columns < count)
    if whole.legend:
        y = legend_below(canvas, whole.charts[0]._replace(legend=whole.legend), margin, width - margin, width / 2, y)
    return Layout(width, y + margin, [panel.frame for panel in panels], canvas.shapes, canvas.texts)


def _columns(whole: Panels, room: float) -> int:
    """As many as have room, but no more than it takes to fill that many rows."""
    fitting = max(min(int((room + _GUTTER) / (whole.narrowest + _GUTTER)), whole.columns), 1)
    return math.ceil(len(whole.charts) / math.ceil(len(whole.charts) / fitting))
