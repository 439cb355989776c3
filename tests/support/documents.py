"""A small document with every kind of block and mark, and pictures that need no drawing library."""

import math
import struct
import zlib
from itertools import dropwhile, islice, takewhile

from rocwise.analyses.common.phrases import signed
from rocwise.document import numerals
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Bullets, Caution, Document, Figure, Group, Heading, Paragraph, ReportTable
from rocwise.document.figure import Band, Boxes, Chart, Dots, Key, Labels, Line, Picture, Segments
from rocwise.document.house_style import APA
from rocwise.document.text import Run, formula, join, name
from rocwise.export import formats
from rocwise.page.blocks import Controls
from rocwise.settings.options import Options

EVERY_MARK = Chart(
    unit_axis("x"),
    unit_axis("y"),
    [
        Band([0, 1], [0, 0.2], [0.1, 0.4]),
        Boxes([0.1], [0.6], [0.3], [0.9], "guide", outlined=True),
        Line([0, 0.5, 1], [0, 0.8, 1], 1),
        Dots([0.5, 2], [0.8, 2], 2, hollow=True),
        Segments([0.6], [0.1], [0.6], [0.5]),
        Segments([0.7], [0.1], [0.9], [0.5], arrow=True),
        Labels([0.2], [0.75], ["$two$\nlines"]),
    ],
    [Key("_line", 1), Key("dot", 2, "dot"), Key("box", 0, "box")],
    title="In the image",
)


def words(text):
    return (Run(text),)


def estimate(value, low, high):
    return APA.proportion(value) + formula(" ") + APA.interval((low, high))


TABLE = ReportTable(
    words("Accuracy"),
    [words("Marker"), words("Positive if"), words("n"), words("Sensitivity"), words("LR")],
    [
        [
            name("ציון"),
            signed("≥ ", numerals.exact(10.5)) + words(" (11 or more)"),
            numerals.count(1200),
            estimate(2 / 3, 0.5, 0.8),
            numerals.number(math.inf),
        ],
        [name("b"), words("“mild” or higher"), numerals.count(7), APA.proportion(0.25), numerals.number(math.nan)],
    ],
    words("A note."),
    name="accuracy",
    worded=(1,),
)


def document_of(*blocks, language="en", sheets=()):
    return Document(words("Title"), blocks, language, words("Footer"), sheets)


def every_block(language="en"):
    return document_of(
        Heading(words("First")),
        Paragraph(words("Prose with ") + APA.p_equation(0.0004), "prose"),
        Bullets([words("one"), words("two")]),
        Group([TABLE, Caution(words("Careful."), "code")], title=words("Grouped")),
        Controls([]),
        Figure(words("Marks"), EVERY_MARK, words("A figure's note."), name="marks"),
        Paragraph(formula("Author, A. (2000)."), "reference"),
        language=language,
    )


def blank_png(width=1500, height=1200):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND", b"")
    )


def exported(extension, document, drawn=None, **settings):
    """`drawn` collects the charts that were asked for."""

    def draw(chart):
        if drawn is not None:
            drawn.append(chart)
        return Picture('<svg xmlns="http://www.w3.org/2000/svg"/>', blank_png())

    return formats.export(extension, lambda: document, Options().changed(settings), None, draw)


def text_under(document, anchor):
    """The paragraphs under one of the manuscript's headings, such as "findings" or "methods", as one text."""
    after = dropwhile(lambda block: getattr(block, "anchor", "") != anchor, document.blocks)
    return join(block.text for block in takewhile(lambda block: isinstance(block, Paragraph), islice(after, 1, None)))
