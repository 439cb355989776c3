"""A chart drawn with matplotlib, for the library and the command."""

import io
import math
from collections.abc import Mapping
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from rocwise.document.figure import (
    COLOURS,
    DASHES,
    GREYS,
    ROLES,
    Band,
    Boxes,
    Chart,
    Dots,
    Key,
    Labels,
    Line,
    Mark,
    Picture,
    Segments,
    Style,
)
from rocwise.document.text import name, printable
from rocwise.i18n import Translator
from rocwise.settings.options import Options

_GREY_ROLES = {"ink": "#000000", "guide": "#909090"}
_ANCHORS = {"start": "left", "middle": "center", "end": "right"}
_MARGINS = 0.9  # inches beside the plotting area, for the y axis
_KEY_ROWS = 8  # a longer legend takes two columns
_CHARACTERS_PER_INCH, _SWATCH = 14, 10  # roughly; the second is in characters
_HAIR = 0.004  # the axes reach this far past their ends, so that a line along an edge keeps its full width
_FILE_STYLE = {
    "font.family": ["sans-serif", "DejaVu Sans"],
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "svg.fonttype": "none",  # text stays text, which a journal's production can edit
    "svg.hashsalt": "rocwise",  # the same chart gives the same file
}


def draw(chart: Chart, options: Options, *, as_png: bool) -> Picture:
    """The chart in one of the two formats; the picture's other field is empty."""
    width = _width(chart) - _MARGINS
    output = io.BytesIO()
    with matplotlib.style.context(["default", _FILE_STYLE]):
        figure = Figure(figsize=(width, width * chart.aspect))
        plot(chart, figure.add_axes((0, 0, 1, 1)), options)
        metadata = {} if as_png else {"Date": None}
        kind = "png" if as_png else "svg"
        figure.savefig(output, format=kind, dpi=options.dpi, bbox_inches="tight", pad_inches=0.08, metadata=metadata)
    return Picture("", output.getvalue()) if as_png else Picture(output.getvalue().decode(), b"")


def _width(chart: Chart) -> float:
    """In inches."""
    return 6.3 if chart.aspect < 0.7 else 5.0


def new_axes(chart: Chart) -> Axes:
    """On a pyplot figure, which a notebook or `plt.show()` displays."""
    from matplotlib import pyplot

    height = (_width(chart) - _MARGINS) * chart.aspect + _MARGINS + 0.3 * min(len(chart.legend), _KEY_ROWS)
    return pyplot.figure(figsize=(_width(chart), height), layout="constrained").add_subplot()


def add_curve(chart: Chart, axes: Axes | None, options: Options, line: Mapping[str, Any]) -> Axes:
    """The chart's last line, in matplotlib's next colour. The first curve on the axes brings the frame."""
    *frame, curve = chart.marks
    assert isinstance(curve, Line)
    axes = new_axes(chart) if axes is None else axes
    if not axes.lines:
        plot(chart._replace(marks=frame, legend=()), axes, options)
    axes.plot(curve.x, curve.y, **{"label": chart.legend[0].label, "zorder": 4, **line})
    for text in axes.legend(loc="lower right", frameon=False).get_texts():
        if text.get_text() == chart.legend[0].label:
            _Pen(axes, options, {}).literal(text)
    return axes


def plot(chart: Chart, axes: Axes, options: Options, line: Mapping[str, Any] | None = None) -> None:
    """`line` holds matplotlib's own keywords for the curves."""
    pen = _Pen(axes, options, normalize_kwargs(dict(line or {}), Line2D))
    for order, mark in enumerate(chart.marks):
        for artist in pen.mark(mark, chart):
            artist.set_zorder(3 + order / len(chart.marks))
    pen.frame(chart)
    if chart.legend:
        pen.legend(chart)


def _are_inside(dots: Dots, chart: Chart) -> bool:
    """If so they need no clipping, which would halve a dot on the edge."""
    spans = ((dots.x, chart.x), (dots.y, chart.y))
    return all(axis.low <= value <= axis.high for values, axis in spans for value in values)


class _Pen:
    def __init__(self, axes: Axes, options: Options, line: Mapping[str, Any]) -> None:
        self.line = line
        self.axes, self.is_grey, self.rtl = axes, options.greyscale, Translator(options.language).rtl

    def colour(self, style: Style) -> str:
        if isinstance(style, str):
            return (_GREY_ROLES if self.is_grey else ROLES)[style]
        palette = GREYS if self.is_grey else COLOURS
        return palette[style % len(palette)]

    def stroke(self, style: Style) -> dict[str, Any]:
        dashes = (4, 4) if style == "guide" else () if isinstance(style, str) else DASHES[style % len(DASHES)]
        return {
            "color": self.colour(style),
            "linewidth": 0.8 if style == "guide" else 1.6,
            "linestyle": (0, dashes) if dashes else "solid",
            **({} if isinstance(style, str) else self.line),
        }

    def dot(self, style: Style, *, hollow: bool = False, size: float = 7) -> dict[str, Any]:
        face, edge = ("white", self.colour(style)) if hollow else (self.colour(style), "white")
        width = 1.2 if hollow else size / 10
        return {"linestyle": "none", "marker": "o", "markersize": size, "mfc": face, "mec": edge, "mew": width}

    def mark(self, mark: Mark, chart: Chart) -> list[Artist]:
        axes, colour = self.axes, self.colour(mark.style)
        match mark:
            case Line():
                return [*axes.plot(mark.x, mark.y, **self.stroke(mark.style))]
            case Dots():
                look = self.dot(mark.style, hollow=mark.hollow, size=7 if len(mark.x) <= 40 else 4)
                return [*axes.plot(mark.x, mark.y, clip_on=not _are_inside(mark, chart), **look)]
            case Band():
                return [axes.fill_between(mark.x, mark.low, mark.high, color=colour, alpha=mark.opacity, linewidth=0)]
            case Labels():
                look = {"color": colour, "ha": _ANCHORS[mark.anchor], "va": "center", "fontsize": "small"}
                places = zip(mark.x, mark.y, mark.texts, strict=True)
                return [self.literal(axes.text(x, y, text, **look)) for x, y, text in places]
        ends = list(zip(mark.x1, mark.y1, mark.x2, mark.y2, strict=True))
        if isinstance(mark, Boxes):
            corners = [[(x1, y1), (x2, y1), (x2, y2), (x1, y2)] for x1, y1, x2, y2 in ends]
            fill, edge = to_rgba(colour, mark.opacity), colour if mark.outlined else "none"
            return [axes.add_collection(PolyCollection(corners, facecolors=fill, edgecolors=edge, linewidths=0.8))]
        return self._segments(mark, [((x1, y1), (x2, y2)) for x1, y1, x2, y2 in ends])

    def _segments(self, mark: Segments, ends: list[tuple[tuple[float, float], tuple[float, float]]]) -> list[Artist]:
        look: dict[str, Any] = {"color": self.colour(mark.style), "linewidth": 0.8 if mark.style == "guide" else 1.1}
        if not mark.arrow:
            return [self.axes.add_collection(LineCollection(ends, **look))]
        look |= {"arrowstyle": "-|>", "mutation_scale": 10, "shrinkA": 0, "shrinkB": 0}
        return [self.axes.add_patch(FancyArrowPatch(start, end, **look)) for start, end in ends]

    def literal(self, text: Text) -> Text:
        """Never mathtext or TeX."""
        text.set(text=self.embedded(text.get_text()), parse_math=False, usetex=False)
        return text

    def embedded(self, text: str) -> str:
        """Each line with its direction stated, since a PNG would guess it and an SVG would start from the left."""
        opening = "\u202b" if self.rtl else "\u202a"
        lines = (printable(line) for line in text.split("\n"))
        return "\n".join(f"{opening}{line}\u202c" if name(line)[0].isolate == "rtl" else line for line in lines)

    def frame(self, chart: Chart) -> None:
        axes = self.axes
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_box_aspect(chart.aspect)
        sides = ((chart.x, axes.xaxis, axes.set_xlim, "bottom"), (chart.y, axes.yaxis, axes.set_ylim, "left"))
        for axis, drawn, set_limits, side in sides:
            drawn.set_ticks([value for value, _ in axis.ticks])
            drawn.set_ticklabels([self.embedded(text) for _, text in axis.ticks], parse_math=False, usetex=False)
            drawn.set_label_text(axis.label)
            self.literal(drawn.label)
            hair = _HAIR * (axis.high - axis.low)
            set_limits(axis.low - hair, axis.high + hair)
            axes.spines[side].set_visible(bool(axis.ticks))
        if chart.title:
            self.literal(axes.set_title(chart.title, fontweight="bold", fontsize="medium", pad=10))

    def key(self, key: Key) -> Artist:
        if key.shape == "box":
            return Patch(facecolor=self.colour(key.style), alpha=0.4, linewidth=0)
        return Line2D([], [], **(self.stroke(key.style) if key.shape == "line" else self.dot(key.style)))

    def legend(self, chart: Chart) -> None:
        inches = self.axes.bbox.width / self.axes.figure.dpi
        below = 16 * bool(chart.x.ticks) + 18 * bool(chart.x.label)  # points
        is_one_row = sum(len(key.label) + _SWATCH for key in chart.legend) <= _CHARACTERS_PER_INCH * inches
        keys = chart.legend[::-1] if is_one_row and self.rtl else chart.legend
        legend = self.axes.legend(
            [self.key(key) for key in keys],
            [" "] * len(chart.legend),  # named afterwards, as a label that starts with an underscore would be left out
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=offset_copy(self.axes.transAxes, self.axes.get_figure(root=True), y=-below, units="points"),
            ncols=len(chart.legend) if is_one_row else min(math.ceil(len(chart.legend) / _KEY_ROWS), 2),
            markerfirst=not self.rtl,
            handlelength=3,
            columnspacing=1.2,
            frameon=False,
            fontsize="small" if len(chart.legend) > _KEY_ROWS else "medium",
        )
        for text, key in zip(legend.get_texts(), keys, strict=True):
            text.set_text(key.label)
            self.literal(text)
