"""Which of the file's rows and columns make up the study."""

from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.settings.kinds import CELL, COLUMN, FLAG, choice, many, mapping
from rocwise.settings.options import Options, option
from rocwise.stats.curve import Direction


@dataclass(frozen=True, kw_only=True)
class StudyOptions(Options):
    state: str | None = option(None, COLUMN, "settings")
    positive: tuple[str, ...] = option((), many(CELL), "settings")
    negative: tuple[str, ...] = option((), many(CELL), "settings")
    excluded: tuple[str, ...] = option((), many(CELL), "settings")
    empty_is_negative: bool = option(False, FLAG, "settings")
    states: tuple[str, ...] = option((), many(CELL), "settings")
    markers: Mapping[str, Direction] = option({}, mapping(choice("high", "low")), "settings")
    cases_column: str | None = option(None, COLUMN, "settings")
    controls_column: str | None = option(None, COLUMN, "settings")
    weight: str | None = option(None, COLUMN, "settings")
    unweighted: bool = option(False, FLAG, "settings")
    missing: Mapping[str, tuple[str, ...]] = option({}, mapping(many(CELL)), "settings")
    text_as_missing: tuple[str, ...] = option((), many(COLUMN), "settings")
    limits: Mapping[str, str] = option({}, mapping(choice("tie", "value", "missing")), "settings")
    levels: Mapping[str, tuple[str, ...]] = option({}, mapping(many(CELL)), "settings")
    group: str | None = option(None, COLUMN, "settings")
    cluster: str | None = option(None, COLUMN, "settings")
    split: str | None = option(None, COLUMN, "settings")
