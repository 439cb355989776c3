"""The captions and notes of tables and figures, as the house style sets them."""

from rocwise.document.blocks import Figure, ReportTable
from rocwise.document.text import Text, join
from rocwise.i18n import Translator


def kind(block: ReportTable | Figure) -> str:
    return "table" if isinstance(block, ReportTable) else "figure"


def label(block: ReportTable | Figure, number: str, words: Translator) -> Text:
    """Such as "Table 2", with a full stop where the title follows on the same line."""
    named = words(f"report.{kind(block)}", number=number)
    return words("report.run_in", label=named) if words.style.run_in_captions else named


def caption(block: ReportTable | Figure, number: str, words: Translator) -> list[Text]:
    """Its lines."""
    lines = [label(block, number, words), block.title]
    return [join(lines)] if words.style.run_in_captions else lines


def note(block: ReportTable | Figure, words: Translator) -> Text:
    is_headed = block.title and not words.style.run_in_captions
    return words("report.note", note=block.note) if is_headed else block.note
