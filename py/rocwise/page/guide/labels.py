"""The names of the page's parts, taken from the page's own catalogues so that the guide cannot fall behind them."""

from rocwise.document.text import Text, bold, join
from rocwise.i18n import Translator
from rocwise.page.view_state import ViewState
from rocwise.page.views.panels import DATA_PANELS, PANELS, tab_of
from rocwise.settings import Settings
from rocwise.settings.options import options_of

_ENTRIES = {"page": "page", "tab": "screen.tab", "sidebar": "screen.sidebar", "export": "screen.export"}


def label(slot: str, words: Translator) -> Text:
    """For a slot such as `setting_prevalence`, `section_grey_zone` or `tab_data`. A section is named with its tab."""
    kind, _, key = slot.partition("_")
    if kind == "setting":
        return bold(words(f"{(options_of(Settings) | options_of(ViewState))[key].key}.label"))
    if kind == "calculator":
        return bold(join([words("page.calculators"), words(f"{key.replace('_', '-')}.title")], "\u00a0› "))
    if kind == "section":
        names = [each.name for each in DATA_PANELS] + [each.name for panels in PANELS.values() for each in panels]
        name = {each.rpartition(".")[2]: each for each in names}[key]
        return bold(join([words(f"screen.tab.{tab_of(name)}"), words(f"{name}.heading")], "\u00a0› "))
    return bold(words(f"{_ENTRIES[kind]}.{key}"))
