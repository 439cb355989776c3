"""Controls and buttons as HTML."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup, escape

from rocwise.document.blocks import Button
from rocwise.document.text import Text, name, printable
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.page.blocks import Control

_LONG_TABLE = 22
_LONG_LIST, _FIRST_OPTIONS = 1000, 100


def button(block: Button, **attributes: str | bool | None) -> Markup:
    return action(inline(block.label), block.changes, **attributes)


def action(content: Markup, changes: Mapping[str, object], **attributes: str | bool | None) -> Markup:
    return element("button", content, type="button", data_changes=json.dumps(changes), **attributes)


def scroller(table: Markup, rows: int, label: str) -> Markup:
    """Lets a wide or long table scroll in its place."""
    look = "scroller long-table" if rows >= _LONG_TABLE else "scroller"
    return element("div", table, class_=look, tabindex="0", role="group", aria_label=label)


class Refusal(NamedTuple):
    """What was typed into a control, and why it was not taken."""

    typed: str
    reason: Text


class Widgets:
    """Gives each control an id that lasts from one screen to the next, so that it keeps the keyboard's focus."""

    def __init__(self, refusals: Mapping[str, Refusal] | None = None, prefix: str = "c") -> None:
        self._prefix = prefix
        self.refusals = refusals or {}  # by the control's name
        self.refusals_shown: set[str] = set()
        self._uses: dict[str, int] = {}

    def identify(self, name: str) -> str:
        self._uses[name] = self._uses.get(name, 0) + 1
        return f"{self._prefix}{crc32(name.encode(errors='replace')):x}-{self._uses[name]}"

    def control(self, control: Control, *, explained: bool = True) -> Markup:
        own, label = self.identify(control.name), inline(control.label)
        help_id = f"{own}-help" if control.help and explained else None
        below = element("small", inline(control.help), id=help_id) if help_id else NOTHING
        if control.widget == "checklist":
            boxes = concat(
                self.tick(control.name, item, text, item in _items(control)) for item, text in control.choices
            )
            return element(
                "fieldset", element("legend", label) + element("div", boxes) + below, class_="field checklist"
            )
        named = {"id": own, "name": control.name, "aria_describedby": help_id}
        if control.widget != "slider" and (refusal := self.refusals.get(control.name)):
            control = control._replace(value=refusal.typed)
            self.refusals_shown.add(control.name)
            named |= {"aria_invalid": "true", "aria_describedby": f"{own}-refusal"}
            below = element("small", inline(refusal.reason), id=f"{own}-refusal", role="alert")
        if control.widget == "flag":
            box = element("input", type="checkbox", checked=bool(control.value), **named)
            return element(
                "div", element("label", box + element("span", label), class_="tick") + below, class_="field flag"
            )
        field = element("label", label, for_=own) + entry(control, **named) + below
        return element("div", field, class_=f"field {control.widget}")

    def tick(self, control: str, item: str, text: str, checked: bool) -> Markup:
        box = element(
            "input", type="checkbox", id=self.identify(f"{control}={item}"), name=control, value=item, checked=checked
        )
        return element("label", box + inline(name(text)), class_="tick")


def entry(control: Control, **named: str | None) -> Markup:
    """The field itself, without its label."""
    value = str(control.value)
    if control.widget == "choice":
        return _select(tuple(control.choices), value, **named)
    if control.widget == "colour":
        return element("input", type="color", value=value, **named)
    if control.widget == "slider":
        stops = [each for each, _ in control.choices]
        place = stops.index(value) if value in stops else 0
        span = {
            "min": "0",
            "max": str(len(stops) - 1),
            "value": str(place),
            "aria_valuetext": control.choices[place][1],
        }
        return element("input", type="range", dir="ltr", data_stops=json.dumps(stops), **span, **named)
    # Spell-checking can send what is typed to the browser's maker, and autocomplete stores it.
    typing = {"placeholder": control.placeholder or None, "spellcheck": "false", "autocomplete": "off", **named}
    if control.widget == "lines":
        return element("textarea", "\n" + value, rows="4", dir="ltr", **typing)
    return element("input", type="text", value=value, dir="auto" if control.widget == "text" else "ltr", **typing)


def _select(choices: tuple[tuple[str, str], ...], value: str, **named: str | None) -> Markup:
    """A value that is in force shows even if it is not on offer, such as a column that this file lacks."""
    in_force = next((each for each in choices if each[0] == value), None)
    if in_force is None and value:
        in_force = (value, value)
        choices += (in_force,)
    whole = None
    if len(choices) > _LONG_LIST:  # js/select.js adds the rest once the list is used
        whole, choices = _unselected(choices), choices[:_FIRST_OPTIONS]
        choices += (in_force,) if in_force and in_force not in choices else ()
    chosen = f'<option value="{escape(value)}"'
    options = Markup(_unselected(choices).replace(chosen, f"{chosen} selected", 1))
    return element("select", options, **named, data_options=whole)


@lru_cache(32)  # a file can have many thousands of columns
def _unselected(choices: tuple[tuple[str, str], ...]) -> str:
    return "".join(f'<option value="{escape(each)}">{escape(printable(text))}</option>' for each, text in choices)


def _items(control: Control) -> list[str]:
    return [] if isinstance(control.value, bool) else list(control.value)
