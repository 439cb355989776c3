"""A chart's marks as plain shapes."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress

import numpy as np

from rocwise.document.drawing import Shape
from rocwise.document.figure import Axis, Band, Boxes, Chart, Dots, Line, Mark, Numbers, Segments
from rocwise.document.figure_style import FigureStyle, Pen

WHITE = "#ffffff"
GRID = "#e4e4e4"
_FAR = 1000  # frames away; what lies farther is drawn as if it lay there
_FEW_DOTS = 40
_RADIUS, _SMALL_RADIUS, _SWARM_RADIUS = 0.35, 0.21, 0.17  # ems


def shares(axis: Axis, values: Numbers) -> list[float]:
    """How far along the axis each value lies."""
    given = np.array([axis.low, axis.high, *values], float)
    scaled = np.log10(given.clip(1e-320)) if axis.log else given / 2  # halved, so that no difference overflows
    with np.errstate(over="ignore"):
        along = (scaled[2:] - scaled[0]) / (scaled[1] - scaled[0])
    found: list[float] = along.clip(-_FAR, _FAR).round(5).tolist()
    return found


def shapes_of(chart: Chart, style: FigureStyle) -> list[Shape]:
    """As shares of the frame. Labels and the heads of arrows wait for its size."""
    x, y = partial(shares, chart.x), partial(shares, chart.y)
    shapes = (shape for mark in chart.marks for shape in mark_shapes(mark, style, x, y) if shape.x)
    return [*(_grid(chart) if style.grid else ()), *map(_without_strays, shapes)]


def mark_shapes(
    mark: Mark, style: FigureStyle, x: Callable[[Numbers], Numbers], y: Callable[[Numbers], Numbers]
) -> Iterator[Shape]:
    pen, thin = style.pen(mark.style), style.pen("ink").width
    match mark:
        case Line():
            line = Shape(x(mark.x), y(mark.y), pen.colour, pen.width, pen.dashes)
            yield line._replace(tips=mark.tips, control=mark.control, values=mark.values)
        case Dots(is_swarm=True):
            yield Shape(x(mark.x), y(mark.y), fill=pen.colour, opacity=0.5, radius=_SWARM_RADIUS)
        case Dots():
            pen = pen if mark.has_symbol else pen._replace(corners=(), is_hollow=mark.hollow)
            radius = _RADIUS if len(mark.x) <= _FEW_DOTS else _SMALL_RADIUS
            yield symbols(x(mark.x), y(mark.y), pen, radius)._replace(tips=mark.tips)
        case Band():
            around = x([*mark.x, *mark.x[::-1]]), y([*mark.low, *mark.high[::-1]])
            yield Shape(*around, fill=pen.colour, opacity=mark.opacity)
        case Boxes():
            corners = x(_in_turn(mark.x1, mark.x2, mark.x2, mark.x1)), y(_in_turn(mark.y1, mark.y1, mark.y2, mark.y2))
            yield Shape(*corners, pen.colour * mark.outlined, thin, fill=pen.colour, opacity=mark.opacity, stride=4)
        case Segments():
            width = pen.width if isinstance(mark.style, str) else 1.5 * thin
            yield Shape(x(_in_turn(mark.x1, mark.x2)), y(_in_turn(mark.y1, mark.y2)), pen.colour, width, stride=2)


def symbols(x: Numbers, y: Numbers, pen: Pen, radius: float = _RADIUS) -> Shape:
    if pen.is_hollow:
        return Shape(x, y, pen.colour, radius / 3, fill=WHITE, radius=0.85 * radius, corners=pen.corners)
    return Shape(x, y, WHITE, radius / 6, fill=pen.colour, radius=radius, corners=pen.corners)


def _in_turn(*columns: Numbers) -> list[float]:
    return [value for row in zip(*columns, strict=True) for value in row]


def _without_strays(shape: Shape) -> Shape:
    """A symbol is not clipped, which would halve one on the frame, so one beyond the frame is left out."""
    if not shape.radius:
        return shape
    kept = [0 <= x <= 1 and 0 <= y <= 1 for x, y in zip(shape.x, shape.y, strict=True)]
    x, y = list(compress(shape.x, kept)), list(compress(shape.y, kept))
    return shape._replace(x=x, y=y, tips=list(compress(shape.tips, kept)))


def _grid(chart: Chart) -> Iterator[Shape]:
    for axis in (chart.x, chart.y):
        if axis.ticks and axis.measure != "names":
            places = shares(axis, [value for value, _ in axis.ticks])
            along, across = _in_turn(places, places), [0.0, 1.0] * len(places)
            x, y = (along, across) if axis is chart.x else (across, along)
            yield Shape(x, y, GRID, 0.06, stride=2)
