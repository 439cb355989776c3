"""What the manuscript calls things, and what it holds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from rocwise.document.house_style import house_style
from rocwise.i18n import Phrase, Translator
from rocwise.problems import InputError
from rocwise.settings.conditions import GIVEN
from rocwise.settings.figures import FigureOptions
from rocwise.settings.kinds import COLUMN, MARKER, TEXT, Kind, choice, many, mapping, whole
from rocwise.settings.options import option

Place: TypeAlias = Literal["report", "supplement", "neither"]
Description: TypeAlias = Literal["median", "mean", "counts"]


def _two_names(raw: Any, label: Phrase) -> tuple[str, ...]:
    """The cases' name and the controls'. A blank one is taken from the data."""
    names = list(raw) if isinstance(raw, list | tuple) else [raw]
    if len(names) == 1:
        names = re.split(";" if ";" in str(names[0]) else ",", str(names[0]))
    names = [str(each or "").strip() for each in names]
    if not any(names):
        return ()
    if len(names) != 2 or names[0] == names[1]:
        raise InputError("manuscript.not_two_names", setting=label)
    return tuple(names)


@dataclass(frozen=True, kw_only=True)
class ManuscriptOptions(FigureOptions):
    decimals: int | None = option(None, whole(2, 4), "manuscript")
    group_names: tuple[str, ...] = option((), Kind(_two_names, shape="many", holds_lists=True), "manuscript")
    units: Mapping[str, str] = option({}, mapping(TEXT), "manuscript")
    contents: Mapping[str, Place] = option({}, mapping(choice(*get_args(Place))), "manuscript")
    reference_marker: str | None = option(None, MARKER, "comparison")
    baseline: tuple[str, ...] = option((), many(COLUMN), "baseline")
    baseline_as: Mapping[str, Description] = option(
        {}, mapping(choice(*get_args(Description))), "baseline", needs=[{"baseline": GIVEN}]
    )

    @property
    def translator(self) -> Translator:
        style = house_style(self.style, self.decimals, self.language)
        return Translator(self.language, style, self.group_names or ("", ""))
