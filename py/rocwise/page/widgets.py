"""Controls and buttons as HTML."""

import json
from collections.abc import Mapping
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from rocwise.document.blocks import Button
from rocwise.document.text import Text, name, printable
from rocwise.export.html_blocks import NOTHING, concat, element, inline
from rocwise.page.blocks import Control


def button(block: Button, **attributes: str | bool | None) -> Markup:
    return action(inline(block.label), block.changes, **attributes)


def action(content: Markup, changes: Mapping[str, object], **attributes: str | bool | None) -> Markup:
    return element("button", content, type="button", data_changes=json.dumps(changes), **attributes)


class Refusal(NamedTuple):
    """What was typed into a control, and why it was not taken."""

    name: str
    typed: str
    reason: Text


class Widgets:
    """Gives each control an id that lasts from one screen to the next, so that it keeps the keyboard's focus."""

    def __init__(self, refusal: Refusal | None = None) -> None:
        self.refusal, self.is_refusal_shown = refusal, False
        self._uses: dict[str, int] = {}

    def identify(self, name: str) -> str:
        self._uses[name] = self._uses.get(name, 0) + 1
        return f"c{crc32(name.encode(errors='replace')):x}-{self._uses[name]}"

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
        if self.refusal is not None and self.refusal.name == control.name:
            control, self.is_refusal_shown = control._replace(value=self.refusal.typed), True
            named |= {"aria_invalid": "true", "aria_describedby": f"{own}-refusal"}
            below = element("small", inline(self.refusal.reason), id=f"{own}-refusal", role="alert")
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
        choices = (
            element("option", printable(text), value=each, selected=each == value) for each, text in control.choices
        )
        return element("select", concat(choices), **named)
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
    return element("input", type="text", value=value, dir="ltr" if control.widget == "number" else "auto", **typing)


def _items(control: Control) -> list[str]:
    return [] if isinstance(control.value, bool) else list(control.value)
