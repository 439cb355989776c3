"""A figure as a file, which looks the same whatever the user's own matplotlib style is."""

import io
from typing import Any

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from rocwise.document.drawing import Drawing
from rocwise.document.figure import Graphic, Picture
from rocwise.document.layout import for_print
from rocwise.export.matplotlib.painting import paint
from rocwise.export.pixels import pixel_size
from rocwise.settings.options import Options

FILE_STYLE: list[str | dict[str, Any]] = [
    "default",
    {
        "svg.fonttype": "none",  # text stays text, which a journal's production can edit
        "svg.hashsalt": "rocwise",  # the same figure gives the same file
        "pdf.fonttype": 42,  # TrueType; journals refuse Type 3
        "text.hinting": "none",  # which would make text wider or narrower than it was measured
    },
]
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def draw(graphic: Graphic, options: Options, kind: str = "svg") -> Picture:
    """`kind` is svg, png, tiff or pdf."""
    drawing, output = for_print(graphic, options.figure_style), io.BytesIO()
    with matplotlib.style.context(FILE_STYLE):
        if kind in _UNDATED:
            painted(drawing).savefig(output, format=kind, metadata=_UNDATED[kind])
        else:
            compression = {"compression": "tiff_lzw"} if kind == "tiff" else {}
            image = _rasterised(drawing, options.dpi).convert("L" if options.greyscale and kind == "tiff" else "RGB")
            image.save(output, kind, dpi=(options.dpi, options.dpi), **compression)
    return Picture.of(kind, output.getvalue())


def painted(drawing: Drawing) -> Figure:
    (layout,) = drawing.layouts
    figure = Figure(figsize=(layout.width / 72, layout.height / 72))
    paint(drawing, figure.add_axes((0, 0, 1, 1)))
    return figure


def _rasterised(drawing: Drawing, dpi: int) -> Image.Image:
    across, down = pixel_size(drawing.layouts[0], dpi)
    figure = painted(drawing)
    figure.set_dpi(dpi)
    figure.set_size_inches((across + 0.01) / dpi, (down + 0.01) / dpi)  # matplotlib rounds down
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombuffer("RGBA", size, pixels)
