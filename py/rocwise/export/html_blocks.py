"""Printed blocks as HTML, shared by the page and the HTML export. Whatever is not Markup is escaped."""

from functools import lru_cache

from markupsafe import Markup, escape

from rocwise.document.blocks import Bullets, Figure, Heading, Paragraph, ReportTable
from rocwise.document.text import Run, Text, stretches
from rocwise.i18n import Translator

concat = Markup().join
"""Joins pieces of HTML, and escapes any that is plain text."""
NOTHING = Markup()
_VOID = ("input", "img", "meta")


def element(tag: str, content: str = "", /, **attributes: str | bool | None) -> Markup:
    """`content` is escaped unless it is Markup. `data_marker` is written `data-marker`, and `class_` as `class`."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return Markup(f"<{tag}{written}>" if tag in _VOID else f"<{tag}{written}>{escape(content)}</{tag}>")


# The page draws a whole screen after every change, and most of it is the same as before.
@lru_cache(2000)
def _attribute(key: str, value: str | bool | None) -> str:
    if value is None or value is False:
        return ""
    return f" {key.rstrip('_').replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')


@lru_cache(2000)
def inline(text: Text) -> Markup:
    pieces = []
    for direction, runs in stretches(text):
        content = concat(map(_run, runs))
        pieces.append(element("bdi", content, dir=direction) if direction else content)
    return concat(pieces)


def _run(run: Run) -> str:
    content = element("i", run.text) if run.italic else run.text
    return element("b", content) if run.bold else content


def language_attributes(words: Translator) -> dict[str, str]:
    return {"lang": words.language, "dir": "rtl" if words.rtl else "ltr"}


def heading(block: Heading) -> Markup:
    return element(f"h{block.level + 1}", inline(block.text), id=block.anchor or None)


def paragraph(block: Paragraph) -> Markup:
    return element("p", inline(block.text), class_=block.role, dir="ltr" if block.role == "reference" else None)


def bullets(block: Bullets) -> Markup:
    return element("ul", concat(element("li", inline(item)) for item in block.items))


def table(block: ReportTable) -> Markup:
    """The grid alone, without its caption and note."""
    worded = {0, *block.worded}
    head = concat(
        element("th", inline(cell), scope="col", class_="words" if place in worded else None) if cell else element("td")
        for place, cell in enumerate(block.head)
    )
    rows = []
    for index, row in enumerate(block.rows):
        cells = [element("th", inline(row[0]), scope="row", class_="words")]
        for place, cell in enumerate(row[1:], start=1):
            hooks = (block.results[place], block.markers[index]) if block.results else (None, None)
            cells.append(_cell(cell, place in worded, *hooks))
        rows.append(element("tr", concat(cells), class_="highlighted" if index == block.highlighted else None))
    return element("table", element("thead", element("tr", head)) + element("tbody", concat(rows)))


@lru_cache(2000)
def _cell(text: Text, is_worded: bool, result: str | None, marker: str | None) -> Markup:
    return element("td", inline(text), class_="words" if is_worded else None, data_result=result, data_marker=marker)


def captioned(
    block: ReportTable | Figure, number: int, body: Markup, words: Translator, tools: Markup = NOTHING
) -> Markup:
    """A table or figure with its APA number, title and note. Number 0 leaves the number out."""
    kind = "table" if isinstance(block, ReportTable) else "figure"
    label = element("b", inline(words(f"report.{kind}", number=number))) if number else NOTHING
    caption = (
        element("figcaption", label + element("span", inline(block.title), class_="title")) if block.title else NOTHING
    )
    note = words("report.note", note=block.note) if block.title else block.note
    below = element("p", inline(note), class_="note") if block.note else NOTHING
    return element("figure", caption + body + below + tools, class_=kind, data_name=block.name or None)
