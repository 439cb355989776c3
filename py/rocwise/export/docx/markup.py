"""WordprocessingML as strings. Word refuses a file whose elements are not in the schema's order (ECMA-376, part 1)."""

from html import escape

from rocwise.document.text import printable

TWIPS_PER_POINT = 20
SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{RELATIONSHIPS}"'


def literal(text: str) -> str:
    """Text that is safe inside an element or an attribute."""
    return escape(printable(text))


def w(tag: str, /, *children: str, **attributes: str | int) -> str:
    """An element. Its children are markup; its attributes are never a user's text."""
    written = "".join([f' w:{key}="{value}"' for key, value in attributes.items()])
    return f"<w:{tag}{written}>{''.join(children)}</w:{tag}>" if children else f"<w:{tag}{written}/>"


def root(tag: str, *children: str) -> str:
    return f"<w:{tag} {NAMESPACES}>{''.join(children)}</w:{tag}>"


def font_size(points: float) -> str:
    return w("sz", val=round(2 * points)) + w("szCs", val=round(2 * points))


# Hebrew takes its weight and slant from the second element of each pair.
BOLD = w("b") + w("bCs")
ITALIC = w("i") + w("iCs")
