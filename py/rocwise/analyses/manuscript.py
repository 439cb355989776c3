"""Results put together as a manuscript: the text, its tables and figures, the methods, references and supplement."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from rocwise.analyses import main_table as main
from rocwise.analyses.common import bibliography
from rocwise.analyses.common.brevity import FEW_MARKERS
from rocwise.analyses.common.cross_references import Item, citing, named
from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.contents import SECTIONS
from rocwise.analyses.result import Result, StudyResult
from rocwise.analyses.results import Results
from rocwise.analyses.section import AnyResult, Calculator, Section
from rocwise.document.blocks import (
    Block,
    Caution,
    Document,
    Figure,
    Heading,
    Paragraph,
    Printed,
    ReportTable,
    in_submitted_order,
    numbered,
    printed,
)
from rocwise.document.text import Text, join, plain
from rocwise.i18n import Translator
from rocwise.problems import Notice
from rocwise.version import __version__

MOST_WORDS = 250  # in the results of a study with more than a few markers
_WORDS_FOR_CITING = 4  # such as "(Table 3, Figure 2)"
_WORDS_FOR_CLOSING = 20
_WORDS_IN_A_PARAGRAPH = 90  # of the methods; past this, the next analysis starts another


@dataclass
class _Chapter:
    """One section's share of the manuscript."""

    section: Section[Any]
    result: Result
    sentences: list[Text]
    is_told: bool  # its sentences are in the results; otherwise they stand beside its tables
    lead: list[Printed] = field(default_factory=list)
    blocks: list[Printed] = field(default_factory=list)


def main_rows(results: Results, words: Translator) -> list[main.MainRow]:
    return [row for section, result in results.in_order() for row in section.main_rows(result, words)]


def main_table(results: Results, words: Translator) -> ReportTable | None:
    rows = main_rows(results, words)
    levels = (result.confidence for _, result in results.in_order() if isinstance(result, StudyResult))
    return main.table(rows, next(levels), words) if rows else None


def findings(results: Results, words: Translator) -> list[Block]:
    """The results without their tables and figures, and so citing none."""
    return _results(_chapters(results, words), words)


def methods(results: Results, words: Translator) -> list[Block]:
    """A sentence that several sections share is said once."""
    said: set[Text] = set()
    paragraphs: list[Text] = [()]
    for section, result in results.among(SECTIONS):
        new = [each for each in dict.fromkeys(section.methods(result, words)) if each not in said]
        said.update(new)
        if new and len(plain(paragraphs[-1]).split()) > _WORDS_IN_A_PARAGRAPH:
            paragraphs.append(())
        paragraphs[-1] = join([paragraphs[-1], *new])
    paragraphs[-1] = join([paragraphs[-1], words("report.software", version=__version__)])
    return [Heading(words("report.methods"), anchor="methods"), *(Paragraph(text, "prose") for text in paragraphs)]


def is_limitation(notice: Notice, words: Translator) -> bool:
    return words.has(f"limitation.{notice.code}")


def limitations(results: Results, words: Translator) -> list[Block]:
    """The notices that limit the study, in words that its authors could sign."""
    notices = (notice for _, result in results.in_order() for notice in result.notices)
    said = (words(f"limitation.{each.code}", **each.values) for each in notices if is_limitation(each, words))
    text = join(dict.fromkeys(said))
    return [Heading(words("report.limitations"), anchor="limitations"), Paragraph(text, "limitation")] if text else []


def document(results: Results, words: Translator) -> Document:
    chapters = _chapters(results, words)
    _add_blocks(chapters, results, words)
    # What the text cites comes first, so that tables and figures are numbered as they are mentioned.
    ordered = sorted(chapters, key=lambda chapter: not _cited(chapter, results))
    report = [block for chapter in ordered for block in _in_report(chapter, results, words)]
    supplement = [
        block
        for chapter in sorted(chapters, key=lambda chapter: not chapter.is_told or bool(chapter.lead))
        if results.place(chapter.section) == "supplement"
        for block in _with_heading(chapter, words)
    ]
    if any(not isinstance(block, Caution) for block in supplement):
        supplement.insert(0, Heading(words("report.supplement"), anchor="supplement", opens_supplement=True))
    closing = _cite(chapters, results, [*report, *supplement], words)
    blocks = [*_results(chapters, words, closing), Heading(words("report.exhibits"), anchor="exhibits"), *report]
    blocks += [*cautions(results.notices, words), *limitations(results, words), *methods(results, words)]
    sheets = [sheet for section, result in results.in_order() for sheet in section.sheets(result, words)]
    return _document(words("report.title"), blocks, words, supplement)._replace(sheets=sheets)


def _chapters(results: Results, words: Translator) -> list[_Chapter]:
    found = results.in_order()
    has_limit = any(isinstance(result, StudyResult) and len(result.scope.markers) > FEW_MARKERS for _, result in found)
    chapters, room = [], MOST_WORDS - _WORDS_FOR_CLOSING
    for section, result in found:
        sentences = list(section.findings(result, words))
        length = len(plain(join(sentences)).split()) + _WORDS_FOR_CITING
        is_wanted = section.part == "summary" or results.place(section) == "report"
        is_told = any(sentences) and (section.is_core or (is_wanted and (length <= room or not has_limit)))
        room -= length * is_told
        chapters.append(_Chapter(section, result, sentences, is_told))
    return chapters


def _add_blocks(chapters: Sequence[_Chapter], results: Results, words: Translator) -> None:
    table = main_table(results, words)
    for chapter in chapters:
        section, result = chapter.section, chapter.result
        chapter.lead = list(printed(section.lead(result, words)))
        chapter.blocks = list(printed(section.blocks(result, words)))
        if results.place(section) == "neither":
            chapter.blocks = [block for block in chapter.blocks if isinstance(block, Caution)]
        if table is not None and any(section.main_rows(result, words)):
            chapter.lead.insert(0, table)
            table = None


def _in_report(chapter: _Chapter, results: Results, words: Translator) -> list[Printed]:
    if results.place(chapter.section) == "supplement":
        return chapter.lead
    return chapter.lead + _with_heading(chapter, words)


def _with_heading(chapter: _Chapter, words: Translator) -> list[Printed]:
    text = () if chapter.is_told else join(chapter.sentences)
    blocks: list[Printed] = [*[Paragraph(text)] * bool(text), *chapter.blocks]
    if all(isinstance(block, Caution) or (isinstance(block, ReportTable | Figure) and block.title) for block in blocks):
        return blocks  # their captions say what they are
    inner = [block._replace(level=block.level + 1) if isinstance(block, Heading) else block for block in blocks]
    return [Heading(words(f"{chapter.section.name}.heading"), 2), *inner]


def _cited(chapter: _Chapter, results: Results) -> list[Printed]:
    """The blocks that its first sentence cites. One with a lead leaves its details in the supplement to the last."""
    if not chapter.is_told:
        return []
    is_detail = bool(chapter.lead) and results.place(chapter.section) == "supplement"
    return chapter.lead if is_detail else chapter.lead + chapter.blocks


def _cite(chapters: Sequence[_Chapter], results: Results, blocks: Sequence[Printed], words: Translator) -> Text:
    """Has each chapter cite its tables and figures, and returns a sentence that cites the rest."""
    items = {
        id(block): Item.of(block, number)
        for block, number in numbered(blocks)
        if number and isinstance(block, ReportTable | Figure)
    }
    for chapter in chapters:
        if own := [items.pop(id(block)) for block in _cited(chapter, results) if id(block) in items]:
            first = next(place for place, sentence in enumerate(chapter.sentences) if sentence)
            chapter.sentences[first] = citing(chapter.sentences[first], own, words)
    return words("report.further", items=words.listing(named(items.values(), words))) if items else ()


def _results(chapters: Sequence[_Chapter], words: Translator, closing: Text = ()) -> list[Block]:
    """Each part that has something to report starts a paragraph."""
    paragraphs: list[Text] = []
    for _, found in groupby(chapters, lambda chapter: chapter.section.part):
        sentences = (sentence for chapter in found if chapter.is_told for sentence in chapter.sentences)
        paragraphs += [join(run) for is_text, run in groupby(sentences, bool) if is_text]
    paragraphs[-1:] = [join([*paragraphs[-1:], closing])]
    return [
        Heading(words("report.findings"), anchor="findings"),
        *(Paragraph(text, "prose") for text in paragraphs if text),
    ]


def calculator_document(calculator: Calculator[Any, AnyResult], result: AnyResult, words: Translator) -> Document:
    return _document(words(f"{calculator.name}.title"), list(calculator.blocks(result, words)), words)


def with_references(blocks: Iterable[Block], words: Translator) -> Iterator[Block]:
    """The blocks with their citations in the house style, and then the works that they cite."""
    cited, works = bibliography.cited(printed(blocks), words)
    yield from cited
    yield from _reference_list(works, words)


def reference_list(blocks: Iterable[Block], words: Translator) -> list[Block]:
    return _reference_list(bibliography.cited(printed(blocks), words)[1], words)


def _reference_list(works: Sequence[Text], words: Translator) -> list[Block]:
    return (
        [Heading(words("report.references"), anchor="references"), *(Paragraph(work, "reference") for work in works)]
        if works
        else []
    )


def _document(title: Text, blocks: Sequence[Block], words: Translator, supplement: Sequence[Printed] = ()) -> Document:
    body = list(printed(blocks))
    submitted = in_submitted_order([*body, *supplement])  # which is the order that numbers the references
    cited, works = bibliography.cited(submitted, words)
    restyled = dict(zip(map(id, submitted), cited, strict=True))
    whole = [*(restyled[id(block)] for block in body), *_reference_list(works, words)]
    whole += [restyled[id(block)] for block in supplement]
    return Document(title, whole, words.language, words("report.footer", version=__version__), style=words.style)
