"""The report's style and language, and what it calls the groups and the columns."""

from collections.abc import Iterator
from typing import get_args

from markupsafe import Markup

from rocwise.data.dataset import Column
from rocwise.document.text import name
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.i18n import Group, Translator
from rocwise.page.block_renderer import BlockRenderer
from rocwise.page.blocks import Control, Controls
from rocwise.page.controls import control
from rocwise.page.views.viewing import Viewing
from rocwise.page.widgets import entry
from rocwise.settings.options import Options

SETTINGS = ("style", "language", "decimals", "group_names", "labels", "units")


def wording_controls(options: Options, words: Translator) -> list[Control]:
    """Those that a calculator has too."""
    return [control(options, words, "style"), control(options, words, "language")]


def wording(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    settings, words = viewing.analysis.settings, viewing.interface
    places = [(each, each) for each in "234"]
    blocks = [Controls([*wording_controls(settings, words), control(settings, words, "decimals", places)])]
    blocks.append(Controls(list(_group_names(viewing))))
    return renderer.interface(blocks) + _names_and_units(viewing, renderer)


def _group_names(viewing: Viewing) -> Iterator[Control]:
    """An empty field shows the data's own name, which the report then uses."""
    settings, words = viewing.analysis.settings, viewing.interface
    typed, found = settings.group_names or ("", ""), viewing.analysis.own_group_names
    for group, own, default in zip(get_args(Group), typed, found, strict=True):
        example = default or words.plain(f"report_tab.example.{group}")
        yield Control(f"group_names:{group}", "text", words(f"report_tab.group.{group}"), own, placeholder=example)


def _names_and_units(viewing: Viewing, renderer: BlockRenderer) -> Markup:
    """A row for each column that the report names."""
    analysis, words = viewing.analysis, viewing.interface
    settings, table = analysis.settings, analysis.study.table
    measured = [*(marker.name for marker in analysis.markers), *settings.baseline]
    columns = {*analysis.study.options.columns_in_use, *measured}

    def field(setting: str, column: Column, placeholder: str) -> Markup:
        made = control(settings, words, setting, key=column.name)._replace(placeholder=placeholder)
        label = words.plain("settings.for_marker", setting=made.label, marker=column.name)
        return entry(made, id=renderer.widgets.identify(made.name), name=made.name, aria_label=label)

    rows = []
    for column in (each for each in table.columns if each.name in columns):
        has_unit = column.name in settings.units or (column.name in measured and column.kind == "number")
        fields = (
            field("labels", column, column.label or column.name),
            field("units", column, "") if has_unit else NOTHING,
        )
        named = element("th", inline(name(column.name)), scope="row")
        rows.append(element("tr", named + concat(element("td", each) for each in fields)))
    heads = ("report_tab.column", "settings.options.labels.label", "manuscript.options.units.label")
    head = element("tr", concat(element("th", inline(words(key)), scope="col") for key in heads))
    return element("table", element("thead", head) + element("tbody", concat(rows)), class_="names")
