"""Settings declared once, which then serve as keywords, flags, controls and the saved analysis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from rocwise.document.figure_style import FigureStyle
from rocwise.document.font_metrics import FONTS
from rocwise.document.house_style import STYLES, house_style
from rocwise.i18n import LANGUAGES, Phrase, Translator
from rocwise.problems import InputError
from rocwise.settings.conditions import Condition, as_it_stands, holds, is_empty, spelled
from rocwise.settings.kinds import FLAG, TEXT, Kind, choice, is_blank, mapping, number, whole


class Option(NamedTuple):
    name: str
    kind: Kind
    default: Any
    topic: str
    needs: Sequence[Condition] = ()
    unless: Sequence[Condition] = ()

    @property
    def key(self) -> str:
        """In the catalogues, this entry holds `label` and `help`, and for a choice `choices` and perhaps `blank`."""
        return f"{self.topic}.options.{self.name}"

    def parse(self, raw: object) -> Any:
        return self.default if is_blank(raw) else self.kind.parse(raw, Phrase(f"{self.key}.label"))


def option(
    default: Any,
    kind: Kind,
    topic: str,
    *,
    needs: Sequence[Condition] = (),
    unless: Sequence[Condition] = (),
) -> Any:
    """A setting whose words are in the catalogue `topic`.

    It has an effect only when one of its `needs` holds, if it has any, and none of `unless` does.
    """
    declared = (kind, default, topic, needs, unless)
    return field(default_factory=lambda: default, metadata={"option": declared})


def options_of(owner: type) -> dict[str, Option]:
    return _declared(owner)


@cache
def _declared(owner: type) -> dict[str, Option]:
    return {each.name: Option(each.name, *each.metadata["option"]) for each in fields(owner)}


@dataclass(frozen=True, kw_only=True)
class Declared:
    """Values whose fields are all made with `option`."""

    def changed(self, changes: Mapping[str, object]) -> Self:
        """A copy with these raw values read and checked."""
        known = options_of(type(self))
        for name in changes:
            if name not in known:
                raise InputError("settings.unknown", setting=name)
        return replace(self, **{name: known[name].parse(raw) for name, raw in changes.items()})

    def told(self, keywords: Mapping[str, object]) -> Self:
        """As `changed`, for keywords and flags: one that would do nothing is refused, even at its default value.

        The page and a saved analysis use `changed`. There a setting can be left over from an earlier choice: it is
        hidden and does nothing until that choice is made again.
        """
        made = self.changed(keywords)
        for name, raw in keywords.items():
            if not (is_blank(raw) or made._asks_for_nothing(name) or made.uses(name)):
                raise made._refusal(options_of(type(self))[name])
        return made

    def uses(self, name: str, *, all_included: bool = False) -> bool:
        """Whether a setting has an effect beside the others; with `all_included`, if every section were included."""
        declared = options_of(type(self))[name]
        needs = declared.needs
        if all_included:
            needs = [{key: value for key, value in each.items() if key != "include"} for each in needs]
        is_met = not needs or any(holds(each, self) for each in needs)
        return is_met and not any(holds(each, self) for each in declared.unless)

    def _asks_for_nothing(self, name: str) -> bool:
        return is_empty(getattr(self, name))

    def _refusal(self, idle: Option) -> InputError:
        obstacle = next((each for each in idle.unless if holds(each, self)), None)
        conditions = idle.needs if obstacle is None else [as_it_stands(obstacle, self)]
        others = [" + ".join(spelled(*part) for part in each.items()) for each in conditions]
        if obstacle is not None:
            return InputError("idle.beside", setting=spelled(idle.name), other=others[0])
        return InputError("idle.needs", setting=spelled(idle.name), count=len(others), others="; ".join(others))

    def to_dict(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        kept = options_of(type(self)).values()
        return {each.name: getattr(self, each.name) for each in kept if getattr(self, each.name) != each.default}


@dataclass(frozen=True, kw_only=True)
class Options(Declared):
    """What every kind of report can be told."""

    language: str = option("en", choice(*LANGUAGES), "settings")
    style: str = option("apa", choice(*STYLES), "manuscript")
    figure_title: str | None = option(None, TEXT, "settings")
    labels: Mapping[str, str] = option({}, mapping(TEXT), "settings")
    greyscale: bool = option(False, FLAG, "settings")
    dpi: int = option(300, whole(72, 1200), "settings")
    figure_width: float | None = option(None, number(60, 250), "figures")
    figure_font: str = option("arial", choice(*FONTS), "figures")
    figure_font_size: float | None = option(None, number(6, 14), "figures")
    figure_grid: bool = option(False, FLAG, "figures")

    @property
    def figure_style(self) -> FigureStyle:
        words = self.translator
        return FigureStyle(
            self.figure_width,
            self.figure_font,
            self.figure_font_size,
            self.greyscale,
            self.figure_grid,
            words.rtl,
            words.style.leading_zero,
        )

    @property
    def translator(self) -> Translator:
        """What words this report."""
        return Translator(self.language, house_style(self.style, language=self.language))


AnyDeclared = TypeVar("AnyDeclared", bound=Declared)
AnyOptions = TypeVar("AnyOptions", bound=Options)


def own_settings(owner: type[Options]) -> list[str]:
    """The names of its settings, without those that every kind of report has."""
    return [name for name in options_of(owner) if name not in options_of(Options)]
