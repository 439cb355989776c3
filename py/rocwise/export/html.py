"""A document as one HTML file that loads nothing, or as a fragment for a notebook."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator

from markupsafe import Markup

from rocwise.document.blocks import (
    Block,
    Bullets,
    Caution,
    Document,
    Figure,
    Heading,
    Paragraph,
    ReportTable,
    numbered,
    printed,
)
from rocwise.document.figure import Graphic, Picture
from rocwise.document.text import plain
from rocwise.export import html_blocks
from rocwise.export.html_blocks import element, inline
from rocwise.i18n import Translator

_LINE_BREAK = Markup("\n")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
_PAGE_STYLE = """
body { margin: 0; background: #fff; color: #1c2430; font: 17px/1.55 "Times New Roman", "Liberation Serif", serif; }
.rocwise { max-inline-size: 54rem; margin: 0 auto; padding: 2.5rem 1.25rem; }
.rocwise h1 { font-size: 1.7em; text-align: center; }
@page { margin: 20mm; @bottom-center { content: counter(page); font: 9pt "Times New Roman", serif; } }
@media print {
  body { color: #000; font-size: 11pt; }
  .rocwise { max-inline-size: none; padding: 0; }
  .rocwise .grid { overflow: visible; }
  .rocwise table { font-size: 0.82em; }
  .rocwise table :is(th, td) { padding-inline: 0.35em; }
}
"""
# Every rule is under .rocwise and sets no colour of its own, so that it suits any notebook's theme.
_BLOCK_STYLE = """
.rocwise h2, .rocwise h3 { margin-block: 1.6em 0.5em; font-size: 1.2em; break-after: avoid; }
.rocwise h3 { font-size: 1em; }
.rocwise p, .rocwise li { orphans: 2; widows: 2; overflow-wrap: break-word; }
.rocwise figure { margin: 1.5em 0; break-inside: avoid; text-align: start; }
.rocwise figcaption { margin-block-end: 0.5em; break-after: avoid; }
.rocwise figcaption > * { display: block; }
.rocwise figcaption .title { font-style: italic; }
.rocwise .run-in > * { display: inline; }
.rocwise .run-in .title { font-style: normal; font-weight: bold; }
.rocwise .supplement { break-before: page; }
.rocwise img { display: block; max-inline-size: 100%; block-size: auto; margin-inline: auto; }
.rocwise .grid { overflow-x: auto; }
.rocwise table { inline-size: 100%; border-collapse: collapse; border-block: 1px solid; table-layout: auto;
  font-size: 0.9em; line-height: 1.3; font-variant-numeric: tabular-nums; }
.rocwise thead { border-block-end: 1px solid; }
.rocwise table tr { break-inside: avoid; }
.rocwise table :is(th, td) { padding: 0.3em 0.55em; font-weight: normal; text-align: right; vertical-align: top; }
.rocwise table thead th { vertical-align: bottom; }
.rocwise table .words { text-align: start; }
.rocwise table.stacked { font-size: 0.78em; }
.rocwise table.stacked :is(th, td):not(.words) { text-align: center; }
.rocwise table tbody .level { padding-inline-start: 1.8em; }
.rocwise .interval { display: block; }
.rocwise td:not(.words) bdi { white-space: nowrap; }
.rocwise .highlighted, .rocwise .lead { font-weight: bold; }
.rocwise .note, .rocwise .caution, .rocwise footer { font-size: 0.88em; }
.rocwise figure .note { margin-block: 0.5em 0; break-before: avoid; }
.rocwise .caution { padding-inline-start: 0.8em; border-inline-start: 3px solid #c98a00; }
.rocwise .reference { overflow-wrap: anywhere; margin-block: 0.4em; padding-inline-start: 2em; text-indent: -2em; }
.rocwise footer { margin-block-start: 2.5em; opacity: 0.75; }
"""


def render(document: Document, pictures: Iterable[Picture]) -> str:
    """`pictures` are those of the document's figures, in order."""
    words = Translator(document.language, document.style)
    head = [
        element("meta", charset="utf-8"),
        element("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        element("title", plain(document.title, rtl=words.rtl)),
        element("style", Markup(_BLOCK_STYLE + _PAGE_STYLE)),
    ]
    parts = [
        element("h1", inline(document.title)),
        *_blocks(document.blocks, iter(pictures), words),
        element("footer", inline(document.footer)),
    ]
    body = element("body", element("main", _LINE_BREAK.join(parts), class_="rocwise"))
    page = element("html", element("head", _LINE_BREAK.join(head)) + body, **html_blocks.language_attributes(words))
    return f"<!doctype html>\n{page}\n"


def fragment(document: Document, draw: Callable[[Graphic], Picture]) -> str:
    """The text, the tables and the first figure, with styles that reach nothing else on the page."""
    words, blocks = Translator(document.language, document.style), list(printed(document.blocks))
    figures = [block for block in blocks if isinstance(block, Figure)][:1]
    shown = [block for block in blocks if not isinstance(block, Figure) or block is figures[0]]
    pictures = (draw(figure.chart._replace(title="")) for figure in figures)
    content = element("style", Markup(_BLOCK_STYLE)) + _LINE_BREAK.join(_blocks(shown, pictures, words))
    # The further classes keep MathJax from typesetting what lies between two dollar signs in users' names.
    classes = "rocwise tex2jax_ignore mathjax_ignore"
    return element("div", content, class_=classes, **html_blocks.language_attributes(words))


def _blocks(blocks: Iterable[Block], pictures: Iterator[Picture], words: Translator) -> Iterator[Markup]:
    for block, number in numbered(blocks):
        match block:
            case Heading():
                yield html_blocks.heading(block)
            case Paragraph():
                yield html_blocks.paragraph(block)
            case Bullets():
                yield html_blocks.bullets(block)
            case Caution():
                yield element("p", inline(words("report.caution", text=block.text)), class_="caution")
            case ReportTable():
                grid = element("div", html_blocks.table(block), class_="grid")
                yield html_blocks.captioned(block, number, grid, words)
            case Figure():
                # As an image, an SVG can neither run a script nor share its ids and styles with another.
                source = b64encode(next(pictures).svg.encode()).decode()
                image = element("img", alt=plain(block.title), src=f"data:image/svg+xml;base64,{source}")
                yield html_blocks.captioned(block, number, image, words)
