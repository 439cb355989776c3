"""The names of the page's parts, taken from the page's own catalogues so that the guide cannot fall behind them."""

from rocwise.document.text import Text, bold, join
from rocwise.i18n import Words
from rocwise.sections.contents import SECTIONS
from rocwise.settings import Settings
from rocwise.settings.options import options_of

_ENTRIES = {"page": "page", "tab": "screen.tab", "rail": "screen.rail", "export": "screen.export"}


def label(slot: str, words: Words) -> Text:
    """For a slot such as `setting_prevalence`, `section_grey_zone` or `tab_data`. A section is named with its tab."""
    kind, _, key = slot.partition("_")
    if kind == "setting":
        return bold(words(f"{options_of(Settings)[key].key}.label"))
    if kind == "section":
        section = {each.key: each for each in SECTIONS}[key]
        return bold(join([words(f"screen.tab.{section.tab}"), words(f"{section.name}.heading")], "\u00a0› "))
    return bold(words(f"{_ENTRIES[kind]}.{key}"))
