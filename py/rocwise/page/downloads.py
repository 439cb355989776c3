"""Exports from the page, where the browser draws the figures."""

from pathlib import PurePath
from typing import NamedTuple

from rocwise.analyses import manuscript
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.contents import CALCULATORS
from rocwise.analyses.results import Results, compute_all
from rocwise.analyses.training_validation.development import frozen_settings
from rocwise.data.examples import Example
from rocwise.document.blocks import Document, Figure
from rocwise.document.figure import Graphic, Picture
from rocwise.export import predicted_rows, saved
from rocwise.export.formats import DRAWN_AS, export
from rocwise.i18n import Phrase, Translator
from rocwise.page.charts import as_printed
from rocwise.page.session import Session
from rocwise.page.views.viewing import so_far
from rocwise.problems import Fix, Notice

# Enough of a one-pixel PNG to lay out a document with, while finding which charts it holds.
_BLANK = Picture("<svg></svg>", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1")


class Download(NamedTuple):
    name: str
    data: bytes
    to_draw: list[str]  # when there are any, `data` is a draft: draw these charts, and ask again with their pictures


def example_workbook(example: Example, language: str) -> Download:
    from rocwise.export.xlsx import plain_workbook

    words = Translator(language)
    columns = example.columns(words)
    sheets = {
        words.entry("example.data_sheet"): [list(columns), *map(list, zip(*columns.values(), strict=True))],
        words.entry("example.codebook_sheet"): [*example.codebook(words), [], [words.entry("example.made_up")]],
    }
    return Download(words.entry(example.file_key), plain_workbook(sheets, words.rtl), [])


def model_download(session: Session, kind: str) -> Download:
    analysis, stem = session.analysis(), f"{PurePath(session.file.name).stem}-" if session.file else ""
    if kind == "predictions":
        return Download(f"{stem}predicted-risks.csv".lstrip("-"), predicted_rows.render(analysis), [])
    return Download(f"{stem}frozen-model.json".lstrip("-"), saved.dumps(frozen_settings(analysis)).encode(), [])


def _results(session: Session, analysis: Analysis) -> Results:
    """What the user cancelled is left out, and its methods with it."""
    if not session.paused:
        return compute_all(analysis)
    found = so_far(analysis)
    if found.errors:
        raise found.errors[0][1]
    if found.unfinished:
        names = [Phrase(f"{section.name}.heading") for section in found.unfinished]
        session.tell(Notice("screen.export_without", Fix("screen.resume", {"@paused": False}), analyses=names))
    return found.results


def download(session: Session, extension: str, pictures: list[bytes], figure: Figure | None) -> Download:
    """`pictures` holds each figure, in the format that DRAWN_AS says. With `figure`, only that one is exported."""
    options, words = session.options, session.options.translator
    analysis = session.analysis() if session.view == "analyze" else None
    drawn, to_draw = iter(pictures), []

    def document() -> Document:
        if figure is not None:
            return Document((), [figure], words.language, ())
        if analysis is None:
            calculator = CALCULATORS[session.view]
            return manuscript.calculator_document(calculator, calculator.compute(options), words)
        return manuscript.document(_results(session, analysis), analysis.translator)

    def draw(graphic: Graphic) -> Picture:
        kind = DRAWN_AS[extension]
        if pictures:
            return Picture.of(kind, next(drawn))
        to_draw.append(as_printed(graphic, options.figure_style, options.dpi if kind in ("png", "tiff") else None))
        return _BLANK

    data = export(extension, document, options, analysis, draw)
    stem = PurePath(session.file.name).stem if analysis is not None and session.file is not None else ""
    parts = [stem, (figure and figure.name) or ("roc" if analysis else session.view)]
    return Download(f"{'-'.join(filter(None, parts))}.{extension}", data, to_draw)
