"""Settings of the further tests and models of the curve."""

from dataclasses import dataclass
from typing import Literal

from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import MARKER, PROPORTION, choice, number, whole
from rocwise.settings.options import Options, option


@dataclass(frozen=True, kw_only=True)
class InferenceOptions(Options):
    interval: Literal["delong", "logit", "score"] | None = option(None, choice("delong", "logit", "score"), "area")
    null_auc: float | None = option(None, PROPORTION, "hypotheses")
    alternative: Literal["two-sided", "greater", "less"] = option(
        "two-sided", choice("two-sided", "greater", "less"), "hypotheses"
    )
    margin: float | None = option(None, number(0, 0.5, ends=False), "margin")
    margin_test: Literal["non-inferiority", "equivalence"] = option(
        "non-inferiority", choice("non-inferiority", "equivalence"), "margin", needs=[{"margin": GIVEN}]
    )
    comparator: str | None = option(None, MARKER, "margin", needs=[{"margin": GIVEN}])
    selected_from: int | None = option(None, whole(1, 10**9), "screening")
