"""What the user is looking at. None of it changes the report, so none of it is a setting or is saved."""

from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.settings.designs import DESIGNS
from rocwise.settings.kinds import FLAG, MARKER, TEXT, choice, many, mapping, number, whole
from rocwise.settings.options import Declared, option


@dataclass(frozen=True, kw_only=True)
class ViewState(Declared):
    study_kind: str = option("binary", choice(*DESIGNS), "design")  # until the settings that define it are chosen
    focus: str | None = option(None, MARKER, "settings")
    rival: str | None = option(None, MARKER, "dominance")
    probes: Mapping[str, float] = option({}, mapping(number()), "settings")
    every_threshold: bool = option(False, FLAG, "settings")
    first_threshold_row: int = option(1, whole(1, 10**9), "settings")
    marker_search: str | None = option(None, TEXT, "screen")
    typed_counts: str | None = option(None, TEXT._replace(widget="lines"), "counts")
    set_aside: tuple[str, ...] = option((), many(TEXT), "curves")  # typed curves, as JSON, that an example replaced
    ranking_search: str | None = option(None, TEXT, "screening")  # in a screen's ranking
    ranking_order: str = option("rank", TEXT, "screening")
    ranking_start: int = option(0, whole(0, 10**9), "screening")
    best: int = option(5, whole(1, 100), "screening")
