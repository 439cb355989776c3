"""Printed blocks as HTML, shared by the page and the HTML export. Whatever is not Markup is escaped."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup, escape

from rocwise.document.blocks import Bullets, Figure, Heading, Paragraph, ReportTable
from rocwise.document.text import Run, Text, stretches
from rocwise.export import captions
from rocwise.i18n import Translator

NOTHING = Markup()
_VOID = ("input", "img", "meta")
_FITS_ANY_LINE = 32  # characters, on a phone


def concat(pieces: Iterable[str]) -> Markup:
    """Joins pieces of HTML, and escapes any that is plain text."""
    return Markup("".join(map(_escaped, pieces)))


def _escaped(content: str) -> str:
    """`escape` would copy Markup, which is most of what a screen is made from."""
    return content if type(content) is Markup else escape(content)


def element(tag: str, content: str = "", /, **attributes: str | bool | None) -> Markup:
    """`content` is escaped unless it is Markup. `data_marker` is written `data-marker`, and `class_` as `class`."""
    written = "".join(map(_attribute, attributes, attributes.values()))
    return Markup(f"<{tag}{written}>" if tag in _VOID else f"<{tag}{written}>{_escaped(content)}</{tag}>")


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
        if direction:
            is_long = sum(len(run.text) for run in runs) > _FITS_ANY_LINE
            content = element("bdi", content, dir=direction, class_="long" if is_long else None)
        pieces.append(content)
    return concat(pieces)


def _run(run: Run) -> str:
    content = element("i", run.text) if run.italic else run.text
    return element("b", content) if run.bold else content


def language_attributes(words: Translator) -> dict[str, str]:
    return {"lang": words.language, "dir": "rtl" if words.rtl else "ltr"}


def heading(block: Heading) -> Markup:
    look = "supplement" if block.opens_supplement else None
    return element(f"h{block.level + 1}", inline(block.text), id=block.anchor or None, class_=look)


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
        look = "words level" if index in block.indented else "words"
        cells = [element("th", inline(row[0]), scope="row", class_=look)]
        for place, cell in enumerate(row[1:], start=1):
            is_hooked = block.results and block.results[place] and block.markers[index]
            hooks = (block.results[place], block.markers[index]) if is_hooked else (None, None)
            cells.append(_cell(cell, place in worded, block.is_stacked, *hooks))
        rows.append(element("tr", concat(cells), class_="highlighted" if index == block.highlighted else None))
    content = element("thead", element("tr", head)) + element("tbody", concat(rows))
    return element("table", content, class_="stacked" if block.is_stacked else None)


@lru_cache(2000)
def _cell(text: Text, is_worded: bool, is_stacked: bool, result: str | None, marker: str | None) -> Markup:
    if is_worded or not is_stacked:
        look = "words" if is_worded else None
        return element("td", inline(text), class_=look, data_result=result, data_marker=marker)
    gap = next((place for place, run in enumerate(text) if run.text == " "), len(text))
    estimate = element("span", inline(text[:gap]), data_result=result, data_marker=marker)
    interval = " " + element("span", inline(text[gap + 1 :]), class_="interval") if text[gap:] else NOTHING
    return element("td", estimate + interval)


def captioned(
    block: ReportTable | Figure, number: str, body: Markup, words: Translator, tools: Markup = NOTHING
) -> Markup:
    """A table or figure with its title and note, and its number if it has one."""
    label = element("b", inline(captions.label(block, number, words))) + " " if number else NOTHING
    look = "run-in" if words.style.run_in_captions else None
    title = element("span", inline(block.title), class_="title")
    caption = element("figcaption", label + title, class_=look) if block.title else NOTHING
    note = element("p", inline(captions.note(block, words)), class_="note") if block.note else NOTHING
    return element("figure", caption + body + note + tools, class_=captions.kind(block), data_name=block.name or None)
