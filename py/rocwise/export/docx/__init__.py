"""A document as a Word file."""

from collections.abc import Iterator, Sequence

from rocwise.document.blocks import (
    Bullets,
    Document,
    Figure,
    Heading,
    Paragraph,
    Printed,
    ReportTable,
    numbered,
)
from rocwise.document.figure import Picture
from rocwise.document.text import Run, Text, plain
from rocwise.export import captions
from rocwise.export.docx import package, styles, tables, widths
from rocwise.export.docx.markup import root, w
from rocwise.export.docx.page import section
from rocwise.export.docx.paragraphs import caption_number, field, paragraph, runs
from rocwise.export.docx.pictures import picture
from rocwise.i18n import Translator

_STYLES = {
    "body": "BodyText",
    "prose": "Prose",
    "limitation": "Prose",
    "lead": "Lead",
    "note": "Note",
    "reference": "Bibliography",
}
_ON_A_NEW_PAGE = ("exhibits", "supplement")
# Without this, Word opens the file in compatibility mode.
_CURRENT_WORD = w("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15)


def render(document: Document, pictures: Sequence[Picture], dpi: int) -> bytes:
    """`pictures` are those of the document's figures, in order."""
    words, images = Translator(document.language, document.style), [each.png for each in pictures]
    body = _Body(words, iter(enumerate(images, start=1)), dpi)
    body.add_text(document.title, "Title")
    for block, number in numbered(document.blocks):
        body.add(block, number)
    parts = {
        "styles": styles.styles(words.rtl, words.style),
        "numbering": styles.numbering(),
        "settings": root("settings", w("compat", _CURRENT_WORD)),
        "header": root("hdr", paragraph(field("PAGE", "1"), "Header", words.rtl)),
        "footer": root("ftr", paragraph(runs(document.footer, words.rtl), "Footer", words.rtl)),
    }
    return package.archive(root("document", body.finished()), parts, images, plain(document.title))


class _Body:
    """The blocks in order, with a page turned on its side for each table that needs it."""

    def __init__(self, words: Translator, images: Iterator[tuple[int, bytes]], dpi: int) -> None:
        self.words, self.rtl, self.images, self.dpi = words, words.rtl, images, dpi
        self.written: list[str] = []
        self.headings: list[str] = []  # held back, to share the page of whatever follows them
        self.is_landscape = False
        self.captions = 0

    def finished(self) -> str:
        return w("body", *self.written, *self.headings, section(self.rtl, landscape=self.is_landscape))

    def add(self, block: Printed, number: str) -> None:
        match block:
            case Heading():
                style = "PartTitle" if block.anchor in _ON_A_NEW_PAGE else f"Heading{min(block.level, 3)}"
                self.headings.append(paragraph(runs(block.text, self.rtl), style, self.rtl))
            case ReportTable():
                for place, part in enumerate(widths.in_parts(block)):
                    fit = widths.fit(part)
                    self._begin(landscape=fit.is_landscape)
                    self._captioned(part, "" if place else number, tables.grid(part, fit, self.rtl))
            case Figure():
                self._begin()
                place, image = next(self.images)
                drawing = picture(image, place, self.dpi, plain(block.title))
                is_followed = bool(block.note) or self.words.style.run_in_captions
                self._captioned(block, number, paragraph(drawing, "Figure", self.rtl, keep_next=is_followed))
            case Paragraph():
                self._begin()
                self.add_text(block.text, _STYLES[block.role])
            case Bullets():
                self._begin()
                for item in block.items:
                    self.add_text(item, "ListBullet")

    def add_text(self, text: Text, style: str) -> None:
        rtl = self.rtl and style != "Bibliography"
        self.written.append(paragraph(runs(text, rtl), style, rtl))

    def _begin(self, *, landscape: bool = False) -> None:
        if landscape != self.is_landscape:
            self.written.append(
                paragraph("", "Spacer", self.rtl, layout=section(self.rtl, landscape=self.is_landscape))
            )
        self.written += self.headings
        self.headings, self.is_landscape = [], landscape

    def _captioned(self, block: ReportTable | Figure, number: str, content: str) -> None:
        is_below = isinstance(block, Figure) and self.words.style.run_in_captions
        caption = self._caption(block, number, is_below) if number else ""
        self.written += [content, caption] if is_below else [caption, content]
        if block.note:
            self.add_text(captions.note(block, self.words), "Note")
        elif isinstance(block, ReportTable):
            self.add_text((), "Spacer")  # Word would join two tables that touch

    def _caption(self, block: ReportTable | Figure, number: str, is_below: bool) -> str:
        self.captions += 1
        label = "".join(
            caption_number(captions.kind(block), number, self.captions, self.rtl)
            if run.text == number
            else runs((run,), self.rtl)
            for run in captions.label(block, number, self.words)
        )
        if not self.words.style.run_in_captions:
            return paragraph(label, "Caption", self.rtl) + paragraph(
                runs(block.title, self.rtl), "CaptionTitle", self.rtl
            )
        line = label + runs((Run(" "), *block.title), self.rtl)
        return paragraph(line, "FigureCaption" if is_below else "Caption", self.rtl, keep_next=bool(block.note))
