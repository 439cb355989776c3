"""Settings of the analyses that resample."""

from dataclasses import dataclass
from typing import Literal

from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import CELL, FLAG, choice, many, number, span
from rocwise.settings.options import Options, option

ABOUT_THE_SPLIT = ("training", "evaluation", "evaluate_rest", "blank_split")
_WITH_SPLIT = ({"split": GIVEN},)


@dataclass(frozen=True, kw_only=True)
class ResamplingOptions(Options):
    training: str | None = option(None, CELL, "split", needs=_WITH_SPLIT)
    evaluation: tuple[str, ...] = option((), many(CELL), "split", needs=_WITH_SPLIT)
    evaluate_rest: bool = option(False, FLAG, "split", needs=_WITH_SPLIT, unless=[{"evaluation": GIVEN}])
    blank_split: Literal["training", "validation", "neither"] | None = option(
        None, choice("training", "validation", "neither"), "split", needs=_WITH_SPLIT
    )
    partial: tuple[float, float] | None = option(None, span(0, 1), "partial")
    partial_over: Literal["specificity", "sensitivity"] = option(
        "specificity", choice("specificity", "sensitivity"), "partial", needs=[{"partial": GIVEN}]
    )
    at_specificity: float | None = option(None, number(0.01, 1), "fixed_rates")
    at_sensitivity: float | None = option(None, number(0.01, 1), "fixed_rates")
