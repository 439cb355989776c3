"""A document as a Word file in APA style."""

from collections.abc import Iterator, Sequence

from rocwise.document.blocks import (
    Bullets,
    Caution,
    Document,
    Figure,
    Heading,
    Paragraph,
    Printed,
    ReportTable,
    numbered,
)
from rocwise.document.figure import Picture
from rocwise.document.text import Text, plain
from rocwise.export.docx import package, styles, tables, widths
from rocwise.export.docx.markup import root, w
from rocwise.export.docx.page import section
from rocwise.export.docx.paragraphs import field, paragraph, runs
from rocwise.export.docx.pictures import picture
from rocwise.i18n import Translator

_STYLES = {"body": "BodyText", "prose": "Prose", "lead": "Lead", "note": "Note", "reference": "Bibliography"}
# Without this, Word opens the file in compatibility mode.
_CURRENT_WORD = w("compatSetting", name="compatibilityMode", uri="http://schemas.microsoft.com/office/word", val=15)


def render(document: Document, pictures: Sequence[Picture], dpi: int) -> bytes:
    """`pictures` are those of the document's figures, in order."""
    words, images = Translator(document.language), [each.png for each in pictures]
    body = _Body(words, iter(enumerate(images, start=1)), dpi)
    body.add_text(document.title, "Title")
    for block, number in numbered(document.blocks):
        body.add(block, number)
    parts = {
        "styles": styles.styles(words.rtl),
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

    def finished(self) -> str:
        return w("body", *self.written, *self.headings, section(self.rtl, landscape=self.is_landscape))

    def add(self, block: Printed, number: int) -> None:
        match block:
            case Heading():
                self.headings.append(paragraph(runs(block.text, self.rtl), f"Heading{min(block.level, 3)}", self.rtl))
            case ReportTable():
                fit = widths.fit(block)
                self._begin(landscape=fit.is_landscape)
                self._captioned(block, number, tables.grid(block, fit, self.rtl))
            case Figure():
                self._begin()
                place, image = next(self.images)
                drawing = picture(image, place, self.dpi, plain(block.title))
                self._captioned(block, number, paragraph(drawing, "Figure", self.rtl, keep_next=bool(block.note)))
            case Paragraph():
                self._begin()
                self.add_text(block.text, _STYLES[block.role])
            case Bullets():
                self._begin()
                for item in block.items:
                    self.add_text(item, "ListBullet")
            case Caution():
                self._begin(landscape=self.is_landscape and not self.headings)
                self.add_text(self.words("report.caution", text=block.text), "Caution")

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

    def _captioned(self, block: ReportTable | Figure, number: int, content: str) -> None:
        kind = "Table" if isinstance(block, ReportTable) else "Figure"
        if number:
            label = self.words(f"report.{kind.lower()}", number=number)
            pieces = (field(f"SEQ {kind}", run.text) if run.values else runs((run,), self.rtl) for run in label)
            self.written.append(paragraph("".join(pieces), "Caption", self.rtl))
            self.add_text(block.title, "CaptionTitle")
        self.written.append(content)
        if block.note:
            self.add_text(self.words("report.note", note=block.note) if number else block.note, "Note")
        elif isinstance(block, ReportTable):
            self.add_text((), "Spacer")  # Word would join two tables that touch
