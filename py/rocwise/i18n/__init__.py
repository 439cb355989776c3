"""Every sentence a user sees, in English and Hebrew.

The key `area.table.title` is `table.title` in `LANGUAGE/area.toml`; a file is read when it is first needed.
An entry is a whole sentence with `{slots}`, `*italics*`, `**bold**`, and `` `backticks` `` around formulas that must
stay left to right inside Hebrew. An entry with the forms `one` and `other` is chosen by its `count` slot.
`{@delong1988}` cites a work from `references/`, and so adds it to the report's reference list.
Write `*p*` and `.5` as APA does: another house style turns them into its own forms.
"""

import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Literal, TypeAlias

from rocwise.document import numerals
from rocwise.document.house_style import APA, HouseStyle
from rocwise.document.text import Run, Text, join, name, plain

LANGUAGES = ("en", "he")
Group: TypeAlias = Literal["cases", "controls"]
_MARKUP = re.compile(r"(\*\*|\*|`|\{@?\w+\})")
_MOST_LISTED = 8


@cache
def catalogue(language: str, topic: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / language / f"{topic}.toml").read_text(encoding="utf-8"))


@cache
def references() -> dict[str, dict[str, str]]:
    """Each work's `short` and `full` citation in APA's form, and its `doi` where that has been confirmed."""
    topics = sorted(path.stem for path in (Path(__file__).parent / "references").glob("*.toml"))
    return {key: work for topic in topics for key, work in catalogue("references", topic).items()}


def journal_abbreviations() -> dict[str, str]:
    return catalogue("", "journals")


def read_everything() -> None:
    journal_abbreviations()
    references()
    for path in sorted(Path(__file__).parent.glob("*/*.toml")):
        catalogue(path.parent.name, path.stem)


@cache
def _parsed(template: str) -> tuple[tuple[Run, str], ...]:
    """Each piece as a finished run, or as an empty run that carries a slot's style, with the slot's name."""
    pieces, on = [], {"*": False, "**": False, "`": False}
    for piece in filter(None, _MARKUP.split(template)):
        style = Run("", on["*"], on["**"], "ltr" if on["`"] else None)
        if piece in on:
            on[piece] = not on[piece]
        elif piece.startswith("{@"):
            work = piece[2:-1]
            pieces.append((style._replace(text=references()[work]["short"], isolate="ltr", cites=work), ""))
        else:
            pieces.append((style, piece[1:-1]) if piece.startswith("{") else (style._replace(text=piece), ""))
    return tuple(pieces)


def _styled(run: Run, style: Run) -> Run:
    return Run(run.text, run.italic or style.italic, run.bold or style.bold, style.isolate or run.isolate, *run[4:])


class Slot(ABC):
    """A value in a message that is made before its language and style are known."""

    @abstractmethod
    def text(self, words: "Translator") -> Text: ...


@dataclass(frozen=True)
class Phrase(Slot):
    """Another entry of the catalogues."""

    key: str

    def text(self, words: "Translator") -> Text:
        return words(self.key)


@dataclass(frozen=True)
class Percent(Slot):
    value: float
    places: int | None = None

    def text(self, words: "Translator") -> Text:
        return numerals.percent(self.value, self.places)


@dataclass(frozen=True)
class Proportion(Slot):
    value: float
    places: int | None = None

    def text(self, words: "Translator") -> Text:
        return words.style.proportion(self.value, self.places)


@dataclass(frozen=True)
class Threshold(Slot):
    value: float
    is_faithful: Callable[[float], bool]  # whether a rounded value gives the same 2x2 table

    def text(self, words: "Translator") -> Text:
        return numerals.threshold(self.value, self.is_faithful)


@dataclass(frozen=True)
class Translator:
    """The sentences of one language and the numbers of one house style: `words("report.table", number=2)`."""

    language: str = "en"
    style: HouseStyle = APA
    group_names: tuple[str, ...] = ("", "")  # of the cases and the controls, where they have any

    @property
    def rtl(self) -> bool:
        return self.language == "he"

    def __call__(self, key: str, /, **slots: object) -> Text:
        """A slot takes Text, a user's string, a number, or a list of them."""
        entry = self.entry(key)
        if isinstance(entry, dict):
            entry = entry["one" if slots["count"] == 1 else "other"]
        return self.marked_up(entry, **slots)

    def group(self, which: Group) -> Text:
        """For a heading or a legend: "Cirrhosis", or "Cases" where the group has no name."""
        own = self.group_names[which == "controls"]
        return name(own) if own else self(f"common.{which}")

    def the_group(self, which: Group) -> Text:
        """For a sentence: "the Cirrhosis group", or "the cases"."""
        own = self.group_names[which == "controls"]
        return self("common.the_group.named", name=own) if own else self(f"common.the_group.{which}")

    def plain(self, key: str, /, **slots: object) -> str:
        return plain(self(key, **slots), rtl=self.rtl)

    def has(self, key: str) -> bool:
        try:
            self.entry(key)
        except KeyError:
            return False
        return True

    def entry(self, key: str) -> Any:
        topic, *path = key.split(".")
        entry: Any = catalogue(self.language, topic)
        for step in path:
            entry = entry[step]
        return entry

    def marked_up(self, template: str, /, **slots: object) -> Text:
        runs: list[Run] = []
        for style, slot in _parsed(template):
            if not slot:
                runs.append(self.style.restyled(style))
            elif style.italic or style.bold or style.isolate:
                runs += (_styled(run, style) for run in self._slot(slots[slot]))
            else:
                runs += self._slot(slots[slot])
        return tuple(runs)

    def listing(self, items: Iterable[Text]) -> Text:
        """Such as "a, b, and c"."""
        *rest, last = list(items) or [()]
        if not rest:
            return last
        return self("common.two" if len(rest) == 1 else "common.several", rest=join(rest, ", "), last=last)

    def _slot(self, value: object) -> Text:
        if isinstance(value, tuple) and (not value or isinstance(value[0], Run)):
            return value
        if isinstance(value, Slot):
            return value.text(self)
        if isinstance(value, str):
            return name(value)
        if isinstance(value, Integral):
            return numerals.count(int(value))
        if isinstance(value, Real):
            return numerals.exact(float(value))
        assert isinstance(value, Sequence), value
        shown = [self._slot(item) for item in value[:_MOST_LISTED]]
        if len(value) > _MOST_LISTED:
            return self("common.more", shown=join(shown, ", "), others=len(value) - _MOST_LISTED)
        return self.listing(shown)
