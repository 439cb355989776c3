"""How the text cites tables and figures."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from rocwise.document.blocks import Figure, ReportTable
from rocwise.document.text import Run, Text, join
from rocwise.i18n import Translator


class Item(NamedTuple):
    """A numbered table or figure."""

    kind: str
    number: str  # such as "2", or "S2" in the supplement

    @classmethod
    def of(cls, block: ReportTable | Figure, number: str) -> "Item":
        return cls("table" if isinstance(block, ReportTable) else "figure", number)

    @property
    def link(self) -> Text:
        return (Run(self.number, isolate="ltr", refers=self.kind + self.number),)


def named(items: Iterable[Item], words: Translator) -> list[Text]:
    """Such as "Table 1", "Figures 1 and 2" and "Tables S1–S4". Each series must run without a gap."""

    def series(item: Item) -> tuple[bool, bool]:
        return not item.number.isdigit(), item.kind == "figure"

    return [_span(list(found), words) for _, found in groupby(sorted(items, key=series), series)]


def _span(items: Sequence[Item], words: Translator) -> Text:
    first, last = items[0], items[-1]
    if len(items) == 1:
        return words(f"report.{first.kind}", number=first.link)
    key = "report.two" if len(items) == 2 else "report.span"
    return words(f"{key}.{first.kind}", first=first.link, last=last.link)


def citing(sentence: Text, items: Sequence[Item], words: Translator) -> Text:
    """The sentence with "(Table 2, Figure 1)" before its full stop."""
    if not items:
        return sentence
    *body, end = sentence
    cited = join(named(items, words), ", ")
    return (*body, end._replace(text=end.text.removesuffix(".")), Run(" ("), *cited, Run(")."))
