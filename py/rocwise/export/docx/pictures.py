"""A figure, as a PNG in line with the text."""

from rocwise.export import png
from rocwise.export.docx.markup import SCHEMAS, literal, w
from rocwise.export.docx.page import PORTRAIT_WIDTH

_EMUS_PER_POINT = 12_700
_TALLEST = 560  # points; leaves room on the page for the caption and the note
_DRAWING = f"{SCHEMAS}/drawingml/2006"


def picture(image: bytes, number: int, dpi: int, description: str) -> str:
    """A run that shows the package's image `number`, counted from 1."""
    width, height = png.size(image)
    scale = _EMUS_PER_POINT * min(72 / dpi, PORTRAIT_WIDTH / width, _TALLEST / height)
    extent = f'cx="{round(width * scale)}" cy="{round(height * scale)}"'
    named = f'id="{number}" name="Figure {number}" descr="{literal(description)}"'
    inline = (
        f'<wp:inline xmlns:wp="{_DRAWING}/wordprocessingDrawing" xmlns:a="{_DRAWING}/main">'
        f"<wp:extent {extent}/><wp:docPr {named}/>"
        '<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>'
        f'<a:graphic><a:graphicData uri="{_DRAWING}/picture"><pic:pic xmlns:pic="{_DRAWING}/picture">'
        f"<pic:nvPicPr><pic:cNvPr {named}/><pic:cNvPicPr/></pic:nvPicPr>"
        f'<pic:blipFill><a:blip r:embed="image{number}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
        f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm>'
        '<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>'
        "</pic:pic></a:graphicData></a:graphic></wp:inline>"
    )
    return w("r", w("drawing", inline))
