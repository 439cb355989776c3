"""A figure as data, in its own units and with its text unbroken. `layout/` turns it into a `Drawing`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

# A style is a curve's place, or a neutral role. Ink is thin or heavy, a guide is grey and dashed,
# and a reference line is dashed in ink.
Style: TypeAlias = int | Literal["ink", "heavy", "guide", "reference"]
Numbers: TypeAlias = Sequence[float]  # plain lists of finite floats


class Axis(NamedTuple):
    """Ticks that are numbers are thinned where they crowd. Ticks that are names are wrapped, and all are kept."""

    label: str
    low: float  # at the left or the bottom; it may be the larger
    high: float
    ticks: Sequence[tuple[float, str]]  # none hides the axis
    log: bool = False
    # A rate can be shown in percent. `fpr` and `tpr` also take the user's titles, and `fpr` can be turned round.
    # Ticks are taken for names unless all read as numbers; `names` says so even then.
    measure: Literal["", "rate", "fpr", "tpr", "names"] = ""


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
    has_symbol: bool = False  # the style's own symbol in place of a circle, to be told apart without colour
    is_swarm: bool = False  # many small ones, which show through each other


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
    """Free text. It is kept inside the figure, and a label that would cover an earlier one is left out."""

    x: Numbers
    y: Numbers
    texts: Sequence[str]  # may hold line breaks
    style: Style = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"  # `start` is the left edge in every language
    beside: bool = False  # each names the point at its place, and stands on whichever side of it has room


Mark: TypeAlias = Line | Dots | Segments | Band | Boxes | Labels


class Key(NamedTuple):
    """One entry of the legend."""

    label: str
    style: Style
    shape: Literal["line", "dot", "box", "line and symbol", "none"] = "line"
    detail: str = ""  # a second column, such as an AUC with its interval


class AxisRow(NamedTuple):
    """A row of numbers under the x axis, such as the numbers at risk."""

    label: str
    x: Numbers
    texts: Sequence[str]
    style: Style = "ink"


class Chart(NamedTuple):
    """Marks are drawn in order and clipped to the axes."""

    x: Axis
    y: Axis
    marks: Sequence[Mark]
    legend: Sequence[Key] = ()
    aspect: float = 1.0  # the plotting area's height over its width
    title: str = ""  # drawn in the image only where no caption goes with it, and always over a panel
    legend_inside: bool = False  # in a corner of the plot that the marks leave free; otherwise it stands underneath
    legend_title: str = ""  # over the keys' details
    rows: Sequence[AxisRow] = ()
    rows_title: str = ""
    of_markers: bool = False  # its styles are markers' places, so it takes the colours and lines chosen for them
    ems: float = 0  # for a diagram whose text was fitted to its boxes: its width, in units of the font's size

    @property
    def is_wide(self) -> bool:
        """Whether it takes the full width of a page."""
        return self.aspect < 0.7

    def opacity_of(self, style: Style) -> float:
        """That of its darkest shading in this style, for the legend."""
        shaded = (mark for mark in self.marks if isinstance(mark, Band | Boxes) and mark.style == style)
        return max((mark.opacity for mark in shaded), default=0.5)


class Panels(NamedTuple):
    """Charts as one figure, lettered A, B, C. A row holds as many as have room, up to `columns`."""

    charts: Sequence[Chart]
    columns: int = 3
    legend: Sequence[Key] = ()  # shared, under them all
    title: str = ""
    narrowest: float = 15.5  # the least width of a panel, in units of the font's size

    @property
    def is_wide(self) -> bool:
        return len(self.charts) > 1


Graphic: TypeAlias = Chart | Panels


class Picture(NamedTuple):
    """A figure once drawn, in the one format that was asked for."""

    svg: str = ""
    png: bytes = b""
    file: bytes = b""  # a TIFF or a PDF

    @classmethod
    def of(cls, kind: str, content: bytes) -> "Picture":
        return cls(svg=content.decode()) if kind == "svg" else cls(png=content) if kind == "png" else cls(file=content)
