"""A figure on the user's own Axes: in the data's units and their matplotlib style, so that they can go on with it."""

from collections.abc import Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text

from rocwise.document.figure import Chart, Dots, Graphic, Key, Labels, Line
from rocwise.document.figure_style import POINTS_PER_MM, FigureStyle
from rocwise.document.font_metrics import wrapped
from rocwise.document.layout import for_print, lay_out
from rocwise.document.layout.canvas import with_direction
from rocwise.document.layout.marks import mark_shapes
from rocwise.document.layout.ticks import restyled
from rocwise.export.matplotlib.painting import add_shape, line_keywords, paint

_EM = 10  # points
_HAIR = 0.004  # the axes reach this far past their ends, so that a line along an edge keeps its full width
_LONGEST_LINE = 28  # ems


def plot(graphic: Graphic, axes: Axes | None, style: FigureStyle, line: Mapping[str, Any]) -> Axes:
    """`line` holds matplotlib's keywords for the curves. A figure that one Axes cannot hold is drawn as in a file."""
    if not isinstance(graphic, Chart) or graphic.rows or any(isinstance(each, Labels) for each in graphic.marks):
        return _as_laid_out(graphic, axes, style, line)
    axes = _new_axes(graphic, style) if axes is None else axes
    _Plotter(axes, style.within(graphic), normalize_kwargs(dict(line), Line2D)).chart(restyled(graphic, style))
    return axes


def add_curve(chart: Chart, axes: Axes | None, style: FigureStyle, line: Mapping[str, Any]) -> Axes:
    """The chart's last line, in matplotlib's next colour. The first curve on the axes brings the frame."""
    *frame, curve = chart.marks
    assert isinstance(curve, Line)
    if axes is None or not axes.lines:
        axes = plot(chart._replace(marks=frame, legend=()), axes, style, {})
    axes.plot(curve.x, curve.y, **{"label": chart.legend[0].label, "zorder": 4, **line})
    for text in axes.legend(loc="lower right", frameon=False).get_texts():
        if text.get_text() == chart.legend[0].label:
            _Plotter(axes, style, {}).literal(text, chart.legend[0].label)
    return axes


def _new_axes(chart: Chart, style: FigureStyle) -> Axes:
    """On a pyplot figure, which a notebook or `plt.show()` displays."""
    from matplotlib import pyplot

    (layout,) = lay_out(chart, style, _EM, [style.width_mm(chart) * POINTS_PER_MM]).layouts
    return pyplot.figure(figsize=(layout.width / 72, layout.height / 72), layout="constrained").add_subplot()


def _as_laid_out(graphic: Graphic, axes: Axes | None, style: FigureStyle, line: Mapping[str, Any]) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        drawing = for_print(graphic, style)
        (layout,) = drawing.layouts
        axes = pyplot.figure(figsize=(layout.width / 72, layout.height / 72)).add_axes((0, 0, 1, 1))
    else:
        width, height = (72 * pixels / axes.figure.dpi for pixels in axes.bbox.size)
        drawing = lay_out(graphic, style, style.points, [width])
        shrinking = min(height / drawing.layouts[0].height, 1)
        drawing = lay_out(graphic, style, style.points * shrinking, [width * shrinking])
        axes.set_aspect("equal")
    paint(drawing, axes)
    thin = style.pen("ink").width * drawing.em
    for curve in (each for each in axes.lines if each.get_linestyle() != "None" and each.get_linewidth() > thin):
        curve.set(**line)
    return axes


class _Plotter:
    def __init__(self, axes: Axes, style: FigureStyle, line: Mapping[str, Any]) -> None:
        self.axes, self.style, self.line = axes, style, line

    def chart(self, chart: Chart) -> None:
        for order, mark in enumerate(chart.marks):
            for shape in mark_shapes(mark, self.style, list, list):
                artist = add_shape(self.axes, shape, _EM, self.axes.transData)
                artist.set(zorder=3 + order / len(chart.marks))
                if isinstance(mark, Line) and isinstance(mark.style, int):
                    artist.set(**self.line)
        self._frame(chart)
        if chart.legend:
            self._legend(chart)

    def literal(self, text: Text, content: str) -> None:
        """Never mathtext or TeX."""
        text.set(text=self._lines(content), parse_math=False, usetex=False)

    def _lines(self, text: str) -> str:
        return "\n".join(with_direction(wrapped(text, _LONGEST_LINE), rtl=self.style.rtl))

    def _frame(self, chart: Chart) -> None:
        axes = self.axes
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_box_aspect(chart.aspect)
        for axis, name, drawn, side in ((chart.x, "x", axes.xaxis, "bottom"), (chart.y, "y", axes.yaxis, "left")):
            hair = 0 if axis.log else _HAIR * (axis.high - axis.low)
            axes.set(**{f"{name}scale": "log" if axis.log else "linear"})
            drawn.set_ticks([value for value, _ in axis.ticks])
            drawn.set_ticklabels([self._lines(text) for _, text in axis.ticks], parse_math=False, usetex=False)
            axes.set(**{f"{name}lim": (axis.low - hair, axis.high + hair)})
            self.literal(drawn.label, axis.label)
            axes.spines[side].set_visible(bool(axis.ticks))
        if self.style.grid:
            axes.grid(alpha=0.4)
        if chart.title:
            self.literal(axes.set_title("", fontweight="bold", fontsize="medium", pad=10), chart.title)

    def _handle(self, key: Key, chart: Chart) -> Artist:
        if key.shape == "box":
            return Patch(facecolor=self.style.pen(key.style).colour, alpha=chart.opacity_of(key.style), linewidth=0)
        mark = Dots([], [], key.style) if key.shape == "dot" else Line([], [], key.style)
        (shape,) = mark_shapes(mark, self.style, list, list)
        own = self.line if isinstance(mark, Line) and isinstance(key.style, int) else {}
        return Line2D([], [], **{**line_keywords(shape, _EM), **own})

    def _legend(self, chart: Chart) -> None:
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "borderaxespad": 4}
        if self.style.legend == "inside" or (self.style.legend == "auto" and chart.legend_inside):
            place = {"loc": "best"}
        legend = self.axes.legend(
            [self._handle(key, chart) for key in chart.legend],
            [" "] * len(chart.legend),  # named afterwards, as a label that starts with an underscore would be left out
            markerfirst=not self.style.rtl,
            handlelength=3,
            frameon=False,
            fontsize="small",
            title=self._lines(chart.legend_title) or None,
            title_fontsize="small",
            **place,
        )
        for text, key in zip(legend.get_texts(), chart.legend, strict=True):
            self.literal(text, ": ".join(filter(None, [key.label, key.detail])))
