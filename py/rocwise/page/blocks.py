"""The blocks that only a screen can hold."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from rocwise.document.blocks import Button, ByMarker, Figure, Group, Printed
from rocwise.document.text import Text


class Control(NamedTuple):
    """`name` is a setting, or `setting:key` for one entry of a mapping."""

    name: str
    widget: Literal["number", "colour", "text", "formula", "lines", "flag", "choice", "checklist", "slider"]
    label: Text
    value: str | bool | Sequence[str]
    choices: Sequence[tuple[str, str]] = ()  # value and label; for a slider, its stops in order
    help: Text = ()
    placeholder: str = ""


class Command(NamedTuple):
    """A button that JavaScript answers: by its `command`, or by downloading the `export`."""

    label: Text
    command: str | None = None
    export: str | None = None


class Controls(NamedTuple):
    items: Sequence[Control | Button | Command]


class Progress(NamedTuple):
    """Stands for results that are still being computed."""

    done: float


class Proof(Figure):
    """A figure shown as it will be printed, and not fitted to the screen."""


class Card(NamedTuple):
    """One marker's answer at a glance."""

    style: int
    title: Text
    headline: Text
    detail: Text
    blocks: "Sequence[ScreenBlock]"
    guide: str = "area"


ScreenBlock: TypeAlias = "Printed | ByMarker | Controls | Progress | Card | Group[ScreenBlock]"
