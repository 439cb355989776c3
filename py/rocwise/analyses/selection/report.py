"""The selection, in the findings, the methods and a caution."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.selection.results import Selection
from rocwise.document.blocks import Block
from rocwise.document.text import Text
from rocwise.i18n import Translator


def blocks(result: Selection, words: Translator) -> Iterator[Block]:
    yield from cautions(result.notices, words)


def findings(result: Selection, words: Translator) -> Iterator[Text]:
    yield words("screening.selection.findings", screened=result.screened)


def methods(result: Selection, words: Translator) -> Iterator[Text]:
    yield words("screening.selection.methods", screened=result.screened)
