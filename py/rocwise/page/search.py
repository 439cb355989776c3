"""The search box: every analysis, setting, calculator, export and chapter, by its names in either language."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from rocwise.analyses.contents import CALCULATORS
from rocwise.document.text import Text
from rocwise.export.html_blocks import concat, element, inline
from rocwise.i18n import LANGUAGES, Translator
from rocwise.page import guide
from rocwise.page.edits import ONLY_ANSWERS
from rocwise.page.views.panels import TABS, every_panel, panel_with, tab_of
from rocwise.settings import Settings
from rocwise.settings.options import options_of

_MOST_SHOWN = 9


class Entry(NamedTuple):
    target: str  # as finding.py takes it
    title: Text
    where: Text
    names: str  # its other standard names
    text: str  # whatever else the catalogue says of it


class _Words(NamedTuple):
    """An entry's searchable words, in both languages."""

    title: str
    names: str
    text: str


def search(query: str, words: Translator) -> list[Entry]:
    """The best first. Every word of the query must begin a word of the entry."""
    wanted = [_pattern(word) for word in _folded(query).split()]
    if not wanted:
        return []

    def rank(found: _Words) -> int | None:
        fields = (found.title, f"{found.title} {found.names}", " ".join(found))
        return next((place for place, text in enumerate(fields) if all(each.search(text) for each in wanted)), None)

    ranked = [(rank(found), entry) for found, entry in zip(_index(), _entries(words.language), strict=True)]
    # A chapter of the guide comes after any analysis that bears the name.
    order = [(max(place, entry.target.startswith("guide:")), entry) for place, entry in ranked if place is not None]
    return [entry for _, entry in sorted(order, key=lambda pair: pair[0])][:_MOST_SHOWN]


def suggestions(query: str, words: Translator) -> Markup:
    """The options of the search box's list."""
    options = [
        element(
            "li",
            element("span", inline(entry.title)) + element("small", inline(entry.where)),
            id=f"found-{place}",
            role="option",
            data_find=entry.target,
        )
        for place, entry in enumerate(search(query, words))
    ]
    return concat(options) or element("li", inline(words("search.nothing")), role="option", aria_disabled="true")


def _folded(text: str) -> str:
    """So that "Cut-off" is "cutoff", and "McNemar’s" is "mcnemars"."""
    bare = re.sub(r"\{[@\w]+\}|[-’'׳*`]", "", text.casefold()).replace("×", "x").replace("isation", "ization")
    return " ".join(re.findall(r"\w+", bare))


def _pattern(word: str) -> re.Pattern[str]:
    """An English word may lack its plural or possessive s, and a Hebrew word may follow a prefix."""
    if word.isascii():
        return re.compile(rf"\b{word.removesuffix('s') if len(word) > 3 else word}")
    return re.compile(word.removeprefix("ה") if len(word) > 3 else word)


@cache
def _index() -> list[_Words]:
    def together(twins: tuple[Entry, ...], field: Callable[[Entry], str]) -> str:
        joined = " ".join(map(field, twins))
        return _folded(f"{joined} {joined.replace('-', ' ')}")

    return [
        _Words(
            together(twins, lambda entry: "".join(run.text for run in entry.title)),
            together(twins, lambda entry: entry.names),
            together(twins, lambda entry: entry.text),
        )
        for twins in zip(*map(_entries, LANGUAGES), strict=True)
    ]


@cache
def _entries(language: str) -> list[Entry]:
    words = Translator(language)
    return [*_panels(words), *_calculators(words), *_settings(words), *_ways_about(words), *_chapters(words)]


def _panels(words: Translator) -> Iterator[Entry]:
    names = [panel.name for panel in every_panel()]
    for name in names:
        inner = {other.removeprefix(f"{name}.") for other in names} | {"options"}
        own = {key: each for key, each in words.entry(name).items() if key not in inner}
        where = words(f"screen.tab.{tab_of(name)}")
        yield Entry(f"panel:{name}", words(f"{name}.heading"), where, own.get("aliases", ""), _all_text(own))


def _calculators(words: Translator) -> Iterator[Entry]:
    for name in CALCULATORS:
        own = words.entry(name)
        text = f"{own['about']} {_all_text(own.get('options', {}))}"
        yield Entry(f"view:{name}", words(f"{name}.title"), words("search.no_data"), own.get("aliases", ""), text)


def _settings(words: Translator) -> Iterator[Entry]:
    for option in options_of(Settings).values():
        if option.name not in ONLY_ANSWERS:
            own, panel = words.entry(option.key), panel_with(option.name)
            where = words("search.setting_on", tab=words(f"screen.tab.{tab_of(panel)}")) if panel else ()
            names = f"{own.get('aliases', '')} {_all_text(own.get('choices', {}))}"
            title = words(f"{option.key}.label")
            yield Entry(f"setting:{option.name}", title, where or words("search.setting"), names, own["help"])


def _ways_about(words: Translator) -> Iterator[Entry]:
    for tab in TABS:
        yield Entry(f"tab:{tab}", words(f"screen.tab.{tab}"), words("search.tab"), "", "")
    for kind in words.entry("screen.export"):
        if kind != "menu":
            names = f"{kind} {words.entry('search.export_aliases')}"
            yield Entry(f"export:{kind}", words(f"screen.export.{kind}"), words("screen.export.menu"), names, "")


def _chapters(words: Translator) -> Iterator[Entry]:
    for path, entries in guide.parts(words.language).items():
        own = [entry for entry in entries.values() if not isinstance(entry, Mapping)]
        yield Entry(f"guide:{path}", words.marked_up(entries["title"]), words("page.guide"), "", _all_text(own))


def _all_text(entry: object) -> str:
    if isinstance(entry, Mapping):
        entry = list(entry.values())
    return " ".join(map(_all_text, entry)) if isinstance(entry, list) else str(entry)
