"""The four steps of the worked example."""

from collections.abc import Iterator, Sequence

from rocwise.analyses.auc_derivation.report import derivation_blocks
from rocwise.analyses.distributions.report import threshold_blocks
from rocwise.analyses.monotone_transform.report import transform_blocks
from rocwise.analyses.threshold_sweep.report import sweep_table
from rocwise.analyses.worked_example.results import WorkedExample
from rocwise.document import numerals
from rocwise.document.blocks import Block, Group, Heading, Paragraph, ReportTable
from rocwise.document.figure import NO_HANDLE, Handle
from rocwise.i18n import Translator


def blocks(result: WorkedExample, words: Translator) -> Iterator[Block]:
    for step, own in steps(result, words).items():
        yield from opening(step, words)
        yield from own


def opening(step: str, words: Translator) -> list[Block]:
    return [Heading(words(f"working.{step}.heading")), Paragraph(words(f"working.{step}.about"))]


def steps(result: WorkedExample, words: Translator, handle: Handle = NO_HANDLE) -> dict[str, list[Block]]:
    data = Group([data_table(result.rows, words)], "fold", words("working.example.rows"))
    return {
        "distributions": list(threshold_blocks(result.distribution, words, handle)),
        "sweep": [sweep_table(result.sweep, words, result.distribution.accuracy.threshold)],
        "roads": derivation_blocks(result.derivation, words),
        "transform": [*transform_blocks(result.rescoring, words), data],
    }


def data_table(data: Sequence[tuple[int, float]], words: Translator) -> ReportTable:
    rows = [
        [
            numerals.count(row),
            words("working.example.case" if is_case else "working.example.control"),
            numerals.exact(score),
        ]
        for row, (is_case, score) in enumerate(data, 1)
    ]
    head = [words(f"working.example.{column}") for column in ("row", "state", "score")]
    return ReportTable((), head, rows, name="data")
