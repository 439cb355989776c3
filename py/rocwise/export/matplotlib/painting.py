"""A `Drawing`'s shapes and text as matplotlib's artists."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib import font_manager
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox

from rocwise.document.drawing import Drawing, Shape, TextLine

_ANCHORS = {"start": "left", "middle": "center", "end": "right"}
_OVERHANG = 0.16  # ems past the frame, so that a line along an edge keeps its full width


def paint(drawing: Drawing, axes: Axes) -> None:
    """On bare axes, whose units become the layout's points."""
    (layout,), em = drawing.layouts, drawing.em
    axes.set(xlim=(0, layout.width), ylim=(layout.height, 0))
    axes.set_axis_off()
    artists = []
    for frame, shapes in zip(layout.frames, drawing.marks, strict=True):
        within = Affine2D().scale(frame.width, -frame.height).translate(frame.left, frame.bottom) + axes.transData
        clip = TransformedBbox(Bbox.from_extents(*frame).padded(_OVERHANG * em), axes.transData)
        for shape in shapes:
            artists.append(add_shape(axes, shape, em, within))
            artists[-1].set(clip_box=clip, clip_on=not shape.radius)
    artists += [add_shape(axes, shape, em, axes.transData) for shape in layout.shapes]
    texts = [_add_text(axes, line, drawing) for line in layout.texts]
    _fit(texts, layout.texts)
    for order, artist in enumerate([*artists, *texts]):
        artist.set_zorder(order)


def add_shape(axes: Axes, shape: Shape, em: float, transform: Transform) -> Artist:
    if shape.radius or not (shape.fill or shape.stride):
        return axes.add_line(Line2D(shape.x, shape.y, transform=transform, snap=False, **line_keywords(shape, em)))
    paths = list(np.column_stack([shape.x, shape.y]).reshape(-1, shape.stride or len(shape.x), 2))
    look: dict[str, Any] = {"linewidths": shape.width * em, "transform": transform, "snap": False}
    if shape.fill:
        fill = to_rgba(shape.fill, shape.opacity)
        return axes.add_collection(PolyCollection(paths, facecolors=fill, edgecolors=shape.stroke or "none", **look))
    return axes.add_collection(LineCollection(paths, colors=shape.stroke, linestyles=[_dashes(shape)], **look))


def line_keywords(shape: Shape, em: float) -> dict[str, Any]:
    """For a Line2D that draws a single line, or symbols."""
    if not shape.radius:
        stroke = {"color": shape.stroke, "linewidth": shape.width * em, "linestyle": _dashes(shape)}
        return {**stroke, "solid_capstyle": "butt"}
    reach = max((abs(each) for corner in shape.corners for each in corner), default=1)
    return {
        "linestyle": "none",
        "marker": [*shape.corners, shape.corners[0]] if shape.corners else "o",
        "markersize": 2 * shape.radius * reach * em,
        "markerfacecolor": to_rgba(shape.fill, shape.opacity),
        "markeredgecolor": shape.stroke or "none",
        "markeredgewidth": shape.width * em,
    }


def _dashes(shape: Shape) -> Any:
    return (0, tuple(length / shape.width for length in shape.dashes)) if shape.dashes else "solid"


def _add_text(axes: Axes, line: TextLine, drawing: Drawing) -> Text:
    font = {"fontfamily": _installed(tuple(drawing.fonts)), "fontweight": "bold" if line.is_bold else "normal"}
    place = {"ha": _ANCHORS[line.anchor], "va": "baseline", "rotation": 90 * line.is_upright, "rotation_mode": "anchor"}
    look: dict[str, Any] = {**font, **place, "fontsize": line.size, "color": line.colour}
    return axes.text(line.x, line.y, line.text, parse_math=False, usetex=False, **look)


@cache
def _installed(fonts: tuple[str, ...]) -> list[str]:
    """Then matplotlib's own font, which has Hebrew. A name that is not installed would be warned about."""
    present = set(font_manager.get_font_names())
    return [*(font for font in fonts if font in present), "DejaVu Sans"]


def _fit(texts: list[Text], lines: Sequence[TextLine]) -> None:
    """Where a wider font stands in, all text shrinks alike. A lone line with an odd letter shrinks alone."""
    fits = []
    for text, line in zip(texts, lines, strict=True):
        width, _, _ = text_to_path.get_text_width_height_descent(line.text, text.get_fontproperties(), ismath=False)
        fits.append(min(line.width / width, 1) if width else 1)
    usual = float(np.median(fits or [1]))
    for text, line, fit in zip(texts, lines, fits, strict=True):
        if min(fit, usual) < 0.99:
            text.set_fontsize(line.size * min(fit, usual))
