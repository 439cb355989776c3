"""Text as a sequence of styled runs, so that no format's markup enters the model."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

_BREAKS = re.compile(r"[\t\n\r\x0b\x0c\x85\u2028\u2029]+")
# Control characters are illegal in XML, and direction overrides would reorder the text around them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]")

Direction: TypeAlias = Literal["ltr", "rtl"]


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False
    # Set on numbers, formulas and users' names, which keep their own order inside a sentence that runs the other way.
    isolate: Direction | None = None
    # The unrounded number, or an interval's two ends, and how a spreadsheet should show it.
    values: tuple[float, ...] = ()
    number_format: str = "General"
    cites: str = ""  # the key of the work that this run cites
    is_threshold: bool = False  # a spreadsheet gives it a column of its own, beside the rule that it is part of
    refers: str = ""  # the table or figure whose number this is, such as "tableS1"


Text: TypeAlias = tuple[Run, ...]


def printable(text: str) -> str:
    """A user's text on one line, without the characters that documents and scripts cannot hold."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


def name(text: str) -> Text:
    """A user's text, such as a column name or a cell."""
    return (Run(printable(text), isolate="rtl" if _RIGHT_TO_LEFT.search(text) else "ltr"),)


def formula(text: str, *, italic: bool = False) -> Text:
    """Symbols that read left to right in every language."""
    return (Run(text, italic=italic, isolate="ltr"),)


def bold(text: Text) -> Text:
    return tuple(run._replace(bold=True) for run in text)


def join(parts: Iterable[Text], separator: str = " ") -> Text:
    """The non-empty parts, with the separator between them."""
    runs: list[Run] = []
    for part in filter(None, parts):
        runs += [Run(separator), *part] if runs else part
    return tuple(runs)


def stretches(text: Text) -> Iterator[tuple[Direction | None, Text]]:
    """Neighbouring runs that are isolated together."""
    return ((direction, tuple(runs)) for direction, runs in groupby(text, key=lambda run: run.isolate))


def plain(text: Text, *, rtl: bool = False) -> str:
    """The bare characters; in right-to-left text, with marks that keep numbers and Latin names in order."""
    pieces = []
    for direction, runs in stretches(text):
        characters = "".join(run.text for run in runs)
        pieces.append(f"\u200f\u200e{characters}\u200e\u200f" if rtl and direction == "ltr" else characters)
    return "".join(pieces)
