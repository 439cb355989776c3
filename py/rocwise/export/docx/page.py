"""The page: A4 with margins of one inch. Lengths are in points."""

from rocwise.export.docx.markup import TWIPS_PER_POINT, w

_SHORT_SIDE, _LONG_SIDE, _MARGIN = 595.3, 841.9, 72
PORTRAIT_WIDTH = _SHORT_SIDE - 2 * _MARGIN
LANDSCAPE_WIDTH = _LONG_SIDE - 2 * _MARGIN


def twips(points: float) -> int:
    return round(points * TWIPS_PER_POINT)


def section(rtl: bool, *, landscape: bool = False) -> str:
    """The properties of the section that ends here."""
    width, height = (_LONG_SIDE, _SHORT_SIDE) if landscape else (_SHORT_SIDE, _LONG_SIDE)
    margins = dict.fromkeys(("top", "right", "bottom", "left"), twips(_MARGIN))
    return w(
        "sectPr",
        '<w:headerReference w:type="default" r:id="header"/><w:footerReference w:type="default" r:id="footer"/>',
        w("pgSz", w=twips(width), h=twips(height), orient="landscape" if landscape else "portrait"),
        w("pgMar", **margins, header=twips(_MARGIN / 2), footer=twips(_MARGIN / 2), gutter=0),
        w("bidi") * rtl,
    )
