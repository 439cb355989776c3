"""The guide. Its chapters are the tables of the catalogues in `TOPICS`, in order, and their entries become blocks:

    `title`             a heading
    text                a paragraph
    a list              bullets
    a table             the exhibit of that name in exhibits.py, else a part with a heading of its own

Slots are filled from the example (facts.py) and from the page's own labels (labels.py). Works cited in paragraphs
make up the last chapter.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rocwise.analyses.manuscript import reference_list
from rocwise.document.blocks import Block, Bullets, Heading, Paragraph
from rocwise.document.text import Text, join
from rocwise.i18n import Translator, catalogue
from rocwise.page.guide.exhibits import EXHIBITS
from rocwise.page.guide.facts import facts
from rocwise.page.guide.labels import label

TOPICS = (
    "guide_basics",
    "guide_tables",
    "guide_further",
    "guide_models",
    "guide_survival",
    "guide_figures",
    "guide_studies",
    "guide_reporting",
)
_SLOT = re.compile(r"\{(\w+)\}")


def contents(words: Translator) -> list[tuple[str, Text]]:
    """Each chapter's anchor and title."""
    return [(block.anchor, block.text) for block in blocks(words) if isinstance(block, Heading) and block.level == 1]


@cache
def blocks(words: Translator) -> tuple[Block, ...]:
    lead = join(_say(words.entry(f"guide.{key}"), words) for key in ("lead", "way_back"))
    made: list[Block] = [Paragraph(lead, "lead")]
    made += [block for path in parts(words.language) if "." not in path for block in part(path, words)]
    works = reference_list(made, words)[1:]
    return (*made, Heading(words("report.references"), anchor=anchor_of("references")), *works)


@cache
def parts(language: str) -> dict[str, Mapping[str, Any]]:
    """The entries of each chapter, such as `cutoffs`, and of each part within one, such as `cutoffs.grey`."""

    def within(path: str, entries: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
        yield path, entries
        for key, entry in entries.items():
            if isinstance(entry, Mapping) and f"{path}.{key}" not in EXHIBITS:
                yield from within(f"{path}.{key}", entry)

    chapters = (each for topic in TOPICS for each in catalogue(language, topic).items())
    return dict(found for chapter, entries in chapters for found in within(chapter, entries))


def part(path: str, words: Translator) -> Iterator[Block]:
    for key, entry in parts(words.language)[path].items():
        if key == "title":
            yield Heading(_say(entry, words), 2 if "." in path else 1, anchor_of(path))
        elif isinstance(entry, str):
            yield Paragraph(_say(entry, words))
        elif isinstance(entry, list):
            yield Bullets([_say(item, words) for item in entry])
        elif (own := f"{path}.{key}") in EXHIBITS:
            title, note = (_say(entry.get(each, ""), words) for each in ("title", "note"))
            yield EXHIBITS[own](words)._replace(title=title, note=note, guide="", name=own.replace(".", "-"))
        else:
            yield from part(own, words)


def part_about(name: str) -> str | None:
    """The narrowest part that points to a panel or a calculator."""
    key = name.rpartition(".")[2].replace("-", "_")
    for path, entries in parts("en").items():
        own = str([entry for entry in entries.values() if not isinstance(entry, Mapping)])
        if f"{{section_{key}}}" in own or f"{{calculator_{key}}}" in own:
            return path
    return None


def anchor_of(path: str) -> str:
    return f"guide-{path.replace('.', '-')}"


_facts = cache(facts)


def _say(template: str, words: Translator) -> Text:
    known = _facts(words)
    slots = {slot: known[slot] if slot in known else label(slot, words) for slot in _SLOT.findall(template)}
    return words.marked_up(template, **slots)
