"""Undo and redo. A step keeps the choices whole, so every setting is covered without knowing of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.page.history import File
from rocwise.page.refusals import Refused
from rocwise.settings import Settings
from rocwise.settings.designs import Design
from rocwise.settings.options import Options

_MOST_STEPS = 500
_MOST_BYTES = 100_000_000  # of files that only earlier steps still hold


class Choices(NamedTuple):
    settings: Settings
    calculators: Mapping[str, Options]
    kind: str  # of study
    refused: tuple[Refused, ...]
    file: File | None
    example: tuple[str, Design] | None  # its language and kind

    def are_like(self, other: "Choices") -> bool:
        """A calculator that was only opened changes nothing; the order of the markers does."""

        def compared(choices: Choices) -> tuple[object, ...]:
            calculators = {name: each.to_dict() | {"language": ""} for name, each in choices.calculators.items()}
            changed = {name: each for name, each in calculators.items() if len(each) > 1}
            return choices._replace(calculators={}, file=None), changed, list(choices.settings.markers)

        return self.file is other.file and compared(self) == compared(other)


class Step(NamedTuple):
    choices: Choices
    language: str  # of the interface
    view: str  # with the tab, where the change was made
    tab: str


@dataclass
class Undo:
    past: list[Step] = field(default_factory=list)
    future: list[Step] = field(default_factory=list)
    _action: int = 0

    def record(self, before: Step, action: int) -> None:
        """Changes made by one numbered action, such as typing in a field, are a single step."""
        self.future.clear()
        if not action or action != self._action or not self.past:
            self.past.append(before)
        self._action = action
        del self.past[:-_MOST_STEPS]
        while self._bytes_held(before.choices.file) > _MOST_BYTES:
            del self.past[0]

    def travel(self, now: Choices, language: str, *, is_back: bool) -> Step | None:
        source, other = (self.past, self.future) if is_back else (self.future, self.past)
        if not source:
            return None
        step, self._action = source.pop(), 0
        other.append(step._replace(choices=now, language=language))
        return step

    def _bytes_held(self, newest: File | None) -> int:
        files = {id(file): file for step in self.past if (file := step.choices.file) and file is not newest}
        return sum(len(file.data) for file in files.values())
