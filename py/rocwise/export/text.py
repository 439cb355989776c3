"""A document as plain text, for the terminal."""

import textwrap
from collections.abc import Iterator

from rocwise.document.blocks import (
    Bullets,
    Caution,
    Document,
    Heading,
    Paragraph,
    ReportTable,
    numbered,
)
from rocwise.document.text import Run, Text, plain
from rocwise.export.captions import caption, note
from rocwise.i18n import Translator

_WIDTH = 110


def render(document: Document) -> str:
    words = Translator(document.language, document.style)
    parts = [_wrapped(document.title, words)]
    for block, number in numbered(document.blocks):
        match block:
            case Heading():
                parts.append(f"{_wrapped(block.text, words)}\n{'=-'[block.level > 1] * len(plain(block.text))}")
            case Paragraph():
                parts.append(_wrapped(block.text, words))
            case Bullets():
                parts.append("\n".join(f"- {_wrapped(item, words)}" for item in block.items))
            case Caution():
                parts.append(_wrapped(words("report.caution", text=block.text), words))
            case ReportTable():
                parts.append("\n".join(_table(block, number, words)))
    return "\n\n".join([*parts, _wrapped(document.footer, words)]) + "\n"


def _wrapped(text: Text, words: Translator) -> str:
    return textwrap.fill(plain(text, rtl=words.rtl), _WIDTH, break_on_hyphens=False)


def _table(table: ReportTable, number: str, words: Translator) -> Iterator[str]:
    if number:
        yield from (_wrapped(line, words) for line in caption(table, number, words))
    rows = ([(Run("  "), *row[0]), *row[1:]] if at in table.indented else row for at, row in enumerate(table.rows))
    grid = [table.head, *rows]
    widths = [max(len(plain(cell)) for cell in column) for column in zip(*grid, strict=True)]
    rule = "─" * (sum(widths) + 2 * len(widths) - 2)
    for index, row in enumerate(grid):
        cells = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            shown, padding = plain(cell, rtl=words.rtl), " " * (width - len(plain(cell)))
            cells.append(shown + padding if place == 0 or place in table.worded else padding + shown)
        yield from [rule] * (index < 2) + ["  ".join(cells).rstrip()]
    yield rule
    if table.note:
        yield _wrapped(note(table, words), words)
