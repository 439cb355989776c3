"""A figure once laid out: shapes and single lines of text at their places. A renderer only draws these."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from rocwise.document.figure import Numbers

Anchor: TypeAlias = Literal["start", "middle", "end"]


class Box(NamedTuple):
    """In points, from the figure's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def at(self, across: float, up: float) -> tuple[float, float]:
        """The place of a point given as shares of the width and the height, from the bottom left."""
        return self.left + across * self.width, self.bottom - up * self.height

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class Shape(NamedTuple):
    """Lines, polygons or symbols in one pen. An empty colour draws nothing, and lengths are in ems."""

    x: Numbers
    y: Numbers
    stroke: str = ""
    width: float = 0
    dashes: Sequence[float] = ()
    fill: str = ""  # a filled path is closed
    opacity: float = 1  # of the fill
    stride: int = 0  # each so many points are a path of their own; 0 joins them all
    radius: float = 0  # with one, each point is a symbol: a circle, or the polygon of `corners`
    corners: Sequence[tuple[float, float]] = ()  # in radii, upwards
    # As on a `Line`.
    tips: Sequence[str] = ()
    control: str = ""
    values: Sequence[str] = ()


class TextLine(NamedTuple):
    """`x` and `y` are its anchor on the baseline. In a wider font, it must still be fitted to `width`."""

    text: str
    x: float
    y: float
    width: float
    size: float
    colour: str
    anchor: Anchor = "start"
    is_bold: bool = False
    is_upright: bool = False  # it reads from the bottom up


class Layout(NamedTuple):
    """All that depends on the figure's width, in points. `shapes` are drawn over the marks, and `texts` last."""

    width: float
    height: float
    frames: Sequence[Box]  # each panel's plotting area
    shapes: Sequence[Shape]
    texts: Sequence[TextLine]


class Drawing(NamedTuple):
    fonts: Sequence[str]  # the first that is installed
    em: float  # the size of text, in points
    # Each panel's marks, as shares of its frame from the bottom left. All but symbols are clipped to the frame.
    marks: Sequence[Sequence[Shape]]
    layouts: Sequence[Layout]  # one for a file; a screen takes the one nearest to its room
