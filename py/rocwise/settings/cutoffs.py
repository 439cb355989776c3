"""Settings of the areas, the cut-offs and the report's contents."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import MARKER, PROPORTION, TEXT, choice, many, mapping, number, whole
from rocwise.settings.options import Options, option


@dataclass(frozen=True, kw_only=True)
class CutoffOptions(Options):
    confidence: float = option(0.95, number(0.5, 0.9999), "settings")
    prevalence: float | None = option(None, PROPORTION, "settings")
    thresholds: Mapping[str, float] = option({}, mapping(number()), "settings")
    post_hoc: tuple[str, ...] = option((), many(MARKER), "cutoff", needs=[{"thresholds": GIVEN}])
    confirmed_thresholds: Mapping[str, float] = option({}, mapping(number()), "cutoff", needs=[{"thresholds": GIVEN}])
    criterion: Literal["youden", "corner", "cost", "sensitivity", "specificity"] = option(
        "youden", choice("youden", "corner", "cost", "sensitivity", "specificity"), "settings"
    )
    cost_ratio: float = option(1.0, number(0.001, 1000), "settings", needs=[{"criterion": "cost"}, {"include": "hull"}])
    min_sensitivity: float = option(
        0.9, number(0.01, 1), "settings", needs=[{"criterion": "sensitivity"}, {"include": "grey_zone"}]
    )
    min_specificity: float = option(
        0.9, number(0.01, 1), "settings", needs=[{"criterion": "specificity"}, {"include": "grey_zone"}]
    )
    bootstrap: int | None = option(None, whole(0, 100_000), "settings")
    seed: int = option(2027, whole(0, 2**32 - 1), "settings")
    include: tuple[str, ...] = option((), many(TEXT), "settings")
