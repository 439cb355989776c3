"""A figure as the JSON that js/chart.js draws."""

import json
from collections.abc import Sequence

from rocwise.document.blocks import Figure
from rocwise.document.drawing import Drawing, Layout
from rocwise.document.figure import Graphic
from rocwise.document.figure_style import FigureStyle
from rocwise.document.layout import for_print, lay_out
from rocwise.export.pixels import pixel_size
from rocwise.page.blocks import Proof

# In pixels. The page scales the nearest layout to its room, so text stays near this size from a phone upwards.
_TEXT_SIZE = 12.5
_WIDTHS, _WIDE_WIDTHS = (340, 470), (340, 500, 720)


class Drawings:
    """Remembers the last screen's, as most changes leave most figures as they were."""

    def __init__(self) -> None:
        self._last: list[tuple[object, str]] = []

    def of(self, figures: Sequence[Figure], style: FigureStyle) -> list[str]:
        made: list[tuple[object, str]] = []
        for figure in figures:
            draw = as_printed if isinstance(figure, Proof) else on_screen
            key = (draw, style, figure.chart)
            known = next((drawing for earlier, drawing in self._last if earlier == key), None)
            made.append((key, known or draw(figure.chart, style)))
        self._last = made
        return [drawing for _, drawing in made]


def on_screen(graphic: Graphic, style: FigureStyle) -> str:
    """Without its title, which the caption carries."""
    widths = _WIDE_WIDTHS if graphic.is_wide else _WIDTHS
    return _json(lay_out(graphic._replace(title=""), style, _TEXT_SIZE, widths))


def as_printed(graphic: Graphic, style: FigureStyle, dpi: int | None = None) -> str:
    """With `dpi`, it also says how many pixels its image has."""
    drawing = for_print(graphic, style)
    return _json(drawing, pixels=dpi and pixel_size(drawing.layouts[0], dpi))


def _json(drawing: Drawing, **further: object) -> str:
    def described(layout: Layout) -> dict[str, object]:
        parts = ("frames", "shapes", "texts")
        return layout._asdict() | {name: [each._asdict() for each in getattr(layout, name)] for name in parts}

    marks = [[shape._asdict() for shape in panel] for panel in drawing.marks]
    layouts = list(map(described, drawing.layouts))
    return json.dumps({**drawing._asdict(), "marks": marks, "layouts": layouts, **further}, allow_nan=False)
