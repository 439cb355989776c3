"""A figure as data. js/chart.js draws it in the page and export/matplotlib.py elsewhere; neither knows its subject."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

# A style is a place in these lists, or one of the neutral roles. The colours follow Okabe and Ito's.
COLOURS = ("#0072b2", "#d55e00", "#008a63", "#b5558d", "#a87400", "#3d97c9", "#6b4fa0", "#555555")
GREYS = ("#000000", "#555555", "#000000", "#777777", "#333333", "#777777", "#000000", "#555555")
DASHES: tuple[tuple[float, ...], ...] = (
    (),
    (4, 1.5),
    (1, 1.5),
    (5, 1.5, 1, 1.5),
    (8, 2),
    (2.5, 2.5),
    (5, 1.5, 1, 1.5, 1, 1.5),
)
ROLES = {"ink": "#1c2430", "guide": "#8a93a0"}  # a guide line is thin and dashed

Style: TypeAlias = int | Literal["ink", "guide"]
Numbers: TypeAlias = Sequence[float]  # plain lists of finite floats


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]  # none hides the axis


class Line(NamedTuple):
    x: Numbers
    y: Numbers
    style: Style = 0
    tips: Sequence[str] = ()  # shown on pointing, one per point
    # Dragging along the line, or the arrow keys, gives this control the point's entry in `values`.
    control: str = ""
    values: Sequence[str] = ()


class Handle(NamedTuple):
    """What makes a `Line` one that can be dragged along: its `control` and `values`."""

    control: str
    values: Sequence[str]


NO_HANDLE = Handle("", ())


class Dots(NamedTuple):
    x: Numbers
    y: Numbers
    style: Style = 0
    tips: Sequence[str] = ()
    hollow: bool = False


class Segments(NamedTuple):
    """Separate solid strokes, such as error bars."""

    x1: Numbers
    y1: Numbers
    x2: Numbers
    y2: Numbers
    style: Style = "ink"
    arrow: bool = False


class Band(NamedTuple):
    x: Numbers
    low: Numbers
    high: Numbers
    style: Style = 0
    opacity: float = 0.18


class Boxes(NamedTuple):
    x1: Numbers
    y1: Numbers
    x2: Numbers
    y2: Numbers
    style: Style = 0
    opacity: float = 0.6
    outlined: bool = False


class Labels(NamedTuple):
    x: Numbers
    y: Numbers
    texts: Sequence[str]  # may hold line breaks
    style: Style = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"  # `start` is the left edge in every language


Mark: TypeAlias = Line | Dots | Segments | Band | Boxes | Labels


class Key(NamedTuple):
    """One entry of the legend."""

    label: str
    style: Style
    shape: Literal["line", "dot", "box"] = "line"


class Chart(NamedTuple):
    """Marks are drawn in order and clipped to the axes. The legend is drawn inside the image, under the x axis."""

    x: Axis
    y: Axis
    marks: Sequence[Mark]
    legend: Sequence[Key] = ()
    aspect: float = 1.0  # the plotting area's height over its width
    title: str = ""  # drawn in the image only where no caption goes with it

    @property
    def is_wide(self) -> bool:
        """Whether it takes the full width of a page."""
        return self.aspect < 0.7


class Picture(NamedTuple):
    """A chart once drawn."""

    svg: str
    png: bytes
