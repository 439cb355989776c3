"""The guide. Its chapters are the tables of the catalogues in `TOPICS`, in order, and their entries become blocks:

    `title`             a heading
    text                a paragraph
    a list              bullets
    a table             the exhibit of that name in exhibits.py, else a part with a heading of its own

Slots are filled from the example (facts.py) and from the page's own labels (labels.py). Works cited in paragraphs
make up the last chapter.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any

from rocwise.analyses.manuscript import reference_list
from rocwise.document.blocks import Block, Bullets, Heading, Paragraph
from rocwise.document.text import Text, join
from rocwise.i18n import Translator, catalogue
from rocwise.page.guide.exhibits import EXHIBITS
from rocwise.page.guide.facts import facts
from rocwise.page.guide.labels import label

TOPICS = ("guide_basics", "guide_further", "guide_models", "guide_reporting")
_SLOT = re.compile(r"\{(\w+)\}")


def contents(words: Translator) -> list[tuple[str, Text]]:
    """Each chapter's anchor and title."""
    return [(block.anchor, block.text) for block in blocks(words) if isinstance(block, Heading) and block.anchor]


@cache
def blocks(words: Translator) -> tuple[Block, ...]:
    known = facts(words)

    def say(template: str) -> Text:
        slots = {slot: known[slot] if slot in known else label(slot, words) for slot in _SLOT.findall(template)}
        return words.marked_up(template, **slots)

    made: list[Block] = [Paragraph(join(say(words.entry(f"guide.{key}")) for key in ("lead", "way_back")), "lead")]
    for topic in TOPICS:
        for chapter, entries in catalogue(words.language, topic).items():
            made += _part(chapter, entries, say, words)
    works = reference_list(made, words)[1:]
    return (*made, Heading(words("report.references"), anchor="guide-references"), *works)


def _part(path: str, entries: Mapping[str, Any], say: Callable[[str], Text], words: Translator) -> Iterator[Block]:
    for key, entry in entries.items():
        if key == "title":
            yield Heading(say(entry), 2) if "." in path else Heading(say(entry), anchor=f"guide-{path}")
        elif isinstance(entry, str):
            yield Paragraph(say(entry))
        elif isinstance(entry, list):
            yield Bullets([say(item) for item in entry])
        elif (own := f"{path}.{key}") in EXHIBITS:
            title, note = (say(entry.get(each, "")) for each in ("title", "note"))
            yield EXHIBITS[own](words)._replace(title=title, note=note, guide="", name=own.replace(".", "-"))
        else:
            yield from _part(own, entry, say, words)
