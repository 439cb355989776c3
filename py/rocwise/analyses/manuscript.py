"""Results put together as a document: the findings, each section's tables and figures, the methods and references."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from rocwise.analyses.contents import PARTS, SECTIONS, in_part
from rocwise.analyses.results import Results
from rocwise.analyses.section import AnyResult, Calculator
from rocwise.document.blocks import Block, Document, Heading, Paragraph, printed
from rocwise.document.text import Text, join
from rocwise.i18n import Translator, references
from rocwise.version import __version__


def findings(results: Results, words: Translator) -> list[Block]:
    """Each part that has something to report starts a paragraph."""
    paragraphs = []
    for part in PARTS:
        found = results.among(in_part(part))
        sentences = (sentence for section, result in found for sentence in section.findings(result, words))
        paragraphs += [Paragraph(join(run), "prose") for is_text, run in groupby(sentences, bool) if is_text]
    return [Heading(words("report.findings")), *paragraphs]


def methods(results: Results, words: Translator) -> list[Block]:
    sentences = (each for section, result in results.among(SECTIONS) for each in section.methods(result, words))
    text = join([*dict.fromkeys(sentences), words("report.software", version=__version__)])
    return [Heading(words("report.methods")), Paragraph(text, "prose")]


def reference_list(blocks: Iterable[Block], words: Translator) -> list[Block]:
    """The works that the paragraphs cite."""
    cited = {run.cites for block in printed(blocks) if isinstance(block, Paragraph) for run in block.text if run.cites}
    works = sorted((references()[key]["full"] for key in cited), key=str.casefold)
    entries = [Paragraph(words.marked_up(f"`{work}`"), "reference") for work in works]
    return [Heading(words("report.references")), *entries] if entries else []


def document(results: Results, words: Translator) -> Document:
    blocks = findings(results, words)
    blocks += [block for section, result in results.in_order() for block in section.lead(result, words)]
    for section, result in results.in_order():
        if own := list(printed(section.blocks(result, words))):
            blocks += [Heading(words(f"{section.name}.heading")), *own]
    blocks += methods(results, words)
    sheets = [sheet for section, result in results.in_order() for sheet in section.sheets(result, words)]
    return _document(words("report.title"), blocks, words)._replace(sheets=sheets)


def calculator_document(calculator: Calculator[Any, AnyResult], result: AnyResult, words: Translator) -> Document:
    return _document(words(f"{calculator.name}.title"), list(calculator.blocks(result, words)), words)


def _document(title: Text, blocks: list[Block], words: Translator) -> Document:
    footer = words("report.footer", version=__version__)
    return Document(title, [*blocks, *reference_list(blocks, words)], words.language, footer)
