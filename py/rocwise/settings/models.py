"""Settings for risk models and the STARD pack."""

from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import CELL, MARKER, PROPORTION, TEXT, many, mapping, span, whole
from rocwise.settings.options import Options, option


@dataclass(frozen=True, kw_only=True)
class ModelOptions(Options):
    probabilities: tuple[str, ...] = option((), many(MARKER), "calibration")
    percentages: tuple[str, ...] = option((), many(MARKER), "calibration", needs=[{"probabilities": GIVEN}])
    risk_range: tuple[float, float] | None = option(
        None, span(0, 0.99), "decision", needs=[{"probabilities": GIVEN}, {"combine": GIVEN}]
    )
    treat_at: float | None = option(None, PROPORTION, "added_value", needs=[{"base": GIVEN}])
    state_scores: Mapping[str, str] = option({}, mapping(CELL), "states")
    screened: int | None = option(None, whole(1, 10**10), "stard", needs=[{"include": "stard"}])
    ineligible_reasons: str | None = option(None, TEXT, "stard", needs=[{"screened": GIVEN}])
    eligible: int | None = option(None, whole(1, 10**10), "stard", needs=[{"include": "stard"}])
    unenrolled_reasons: str | None = option(None, TEXT, "stard", needs=[{"eligible": GIVEN}])
