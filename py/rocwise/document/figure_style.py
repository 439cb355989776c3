"""How figures look: the user's choices, and the pen that each style stands for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from rocwise.document.figure import Chart, Graphic, Style

POINTS_PER_MM = 72 / 25.4
INK = "#000000"

# The first six follow Okabe and Ito's, darkened to stand out on white.
COLOURS = {
    "blue": "#0072b2",
    "red": "#d55e00",
    "green": "#008a63",
    "pink": "#b5558d",
    "gold": "#a87400",
    "sky": "#3d97c9",
    "purple": "#6b4fa0",
    "grey": "#555555",
    "brown": "#7f3b08",
    "black": "#000000",
}
# Lengths of dash and gap in turn, in units of an ordinary curve's width.
LINES: dict[str, tuple[float, ...]] = {
    "solid": (),
    "dashed": (3.5, 1.8),
    "dotted": (1, 1.4),
    "dash-dot": (5, 1.5, 1, 1.5),
    "long-dash": (9, 2.2),
    "short-dash": (2, 2.6),
    "dash-dot-dot": (5, 1.4, 1, 1.4, 1, 1.4),
}
# Without colour, any two curves differ in their dashes, or else in both shade and weight.
_GREYS = (
    ("#000000", "solid", 1.0),
    ("#000000", "dashed", 1.0),
    ("#000000", "dotted", 1.1),
    ("#9a9a9a", "solid", 1.6),
    ("#000000", "dash-dot", 0.6),
    ("#9a9a9a", "dashed", 1.6),
    ("#666666", "long-dash", 0.8),
    ("#9a9a9a", "dotted", 1.8),
    ("#555555", "dash-dot-dot", 1.2),
)
# The corners of each symbol; a circle has none.
_SYMBOLS: tuple[tuple[tuple[float, float], ...], ...] = (
    (),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((-1.2, -0.85), (1.2, -0.85), (0, 1.3)),
    ((-1.25, 0), (0, -1.25), (1.25, 0), (0, 1.25)),
    ((-1.2, 0.85), (1.2, 0.85), (0, -1.3)),
)
_CURVE, _THIN = 0.16, 0.085  # line widths, in ems
_WIDTH_MM, _WIDE_WIDTH_MM, _NARROW_MM = 127, 160, 110


class Pen(NamedTuple):
    """Lengths are in ems."""

    colour: str
    width: float
    dashes: tuple[float, ...] = ()
    corners: tuple[tuple[float, float], ...] = ()  # of its symbol
    is_hollow: bool = False


@dataclass(frozen=True)
class FigureStyle:
    width: float | None = None  # in millimetres
    font: str = "arial"
    font_size: float | None = None  # in points
    greyscale: bool = False
    grid: bool = False
    rtl: bool = False
    leading_zero: bool = False
    in_percent: bool = False
    shows_specificity: bool = False  # falling from the left, in place of the false positive rate
    titles: Mapping[str, str] = field(default_factory=dict)  # of axes, by their `measure`
    legend: str = "auto"
    # Chosen for markers, by their places.
    colours: Mapping[int, str] = field(default_factory=dict)
    lines: Mapping[int, str] = field(default_factory=dict)

    def width_mm(self, graphic: Graphic) -> float:
        return self.width or (_WIDE_WIDTH_MM if graphic.is_wide else _WIDTH_MM)

    @property
    def points(self) -> float:
        """The size of text in print."""
        return self.font_size or (8 if (self.width or _WIDTH_MM) < _NARROW_MM else 9)

    def within(self, chart: Chart) -> Self:
        return self if chart.of_markers else replace(self, colours={}, lines={})

    def line_name(self, place: int) -> str:
        usual = _GREYS[place % len(_GREYS)][1] if self.greyscale else list(LINES)[place % len(LINES)]
        return self.lines.get(place, usual)

    def pen(self, style: Style) -> Pen:
        if style == "guide":
            return Pen("#909090" if self.greyscale else "#8a93a0", _THIN, (0.4, 0.4))
        if style == "heavy":
            return Pen(INK, 1.4 * _CURVE)
        if isinstance(style, str):
            return Pen(INK, _THIN, (0.5, 0.3) if style == "reference" else ())
        colour, _, weight = _GREYS[style % len(_GREYS)]
        if not self.greyscale:
            colour, weight = self.colours.get(style) or list(COLOURS.values())[style % len(COLOURS)], 1
        dashes = tuple(round(length * _CURVE, 3) for length in LINES[self.line_name(style)])
        round_of_symbols, symbol = divmod(style, len(_SYMBOLS))
        return Pen(colour, weight * _CURVE, dashes, _SYMBOLS[symbol], is_hollow=round_of_symbols % 2 == 1)
