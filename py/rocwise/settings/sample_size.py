"""What a study that has no data yet is meant to show, and what it assumes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rocwise.document import numerals
from rocwise.document.text import Text, formula
from rocwise.i18n import Phrase
from rocwise.problems import Fix, InputError
from rocwise.settings.conditions import GIVEN
from rocwise.settings.kinds import Kind, choice, number, whole
from rocwise.settings.options import Options, option

MAX_GROUP = 10**7
_NARROWEST, _WIDEST = 0.001, 0.5

_TESTS = [{"goal": ("one", "paired", "independent")}]
_AREAS = [{"goal": ("one", "paired", "independent", "width")}]
_ESTIMATES = [{"goal": ("width", "accuracy")}]
_ACCURACY = [{"goal": "accuracy"}]
_A_SIZE = [{"cases": GIVEN}, {"controls": GIVEN}]
_BOTH_SIZES = [{"cases": GIVEN, "controls": GIVEN}]


def plus_or_minus(width: float) -> Text:
    """A whole width as it is usually quoted: 0.1 is ±5%."""
    return formula("±" + numerals.percent(width / 2)[0].text)


def _width(raw: object, label: Phrase) -> float:
    """From limit to limit. After ±, +- or +/- the number is half of that. A bare percentage is used both ways."""
    typed = str(raw).strip()
    if half := re.fullmatch(r"(?:±|\+\s*/?\s*[-−])(.+)", typed):
        return 2 * float(number(_NARROWEST / 2, _WIDEST / 2).parse(half[1], label))
    value: float = number(_NARROWEST, _WIDEST).parse(raw, label)
    if typed.endswith("%") and 2 * value <= _WIDEST:
        answers = Fix("plan.fix.half", {"width": 2 * value}), Fix("plan.fix.whole", {"width": value})
        raise InputError(
            "plan.which_width",
            *answers,
            typed=numerals.percent(value),
            half=plus_or_minus(2 * value),
            whole=plus_or_minus(value),
        )
    return value


def _no_labels(raw: object, _: Phrase) -> dict[str, str]:
    if raw:
        raise InputError("plan.no_labels")
    return {}


@dataclass(frozen=True, kw_only=True)
class SampleSizeOptions(Options):
    goal: Literal["one", "paired", "independent", "width", "accuracy"] = option(
        "one", choice("one", "paired", "independent", "width", "accuracy"), "plan"
    )
    auc: float = option(0.7, number(0.5, 0.999), "plan", needs=_AREAS)
    null_auc: float = option(0.5, number(0.5, 0.999), "plan", needs=[{"goal": "one"}])
    second_auc: float = option(0.8, number(0.5, 0.999), "plan", needs=[{"goal": ("paired", "independent")}])
    correlation: float = option(0.5, number(0, 0.99), "plan", needs=[{"goal": "paired"}])
    sensitivity: float | None = option(None, number(0.01, 0.999), "plan", needs=_ACCURACY)
    specificity: float | None = option(None, number(0.01, 0.999), "plan", needs=_ACCURACY)
    power: float = option(0.8, number(0.5, 0.999), "plan", needs=_TESTS, unless=_A_SIZE)
    width: float = option(0.1, Kind(_width, "number"), "plan", needs=_ESTIMATES, unless=_A_SIZE)
    alpha: float = option(0.05, number(0.000001, 0.25), "plan", needs=_TESTS)
    alternative: Literal["two-sided", "one-sided"] = option(
        "two-sided", choice("two-sided", "one-sided"), "plan", needs=_TESTS
    )
    confidence: float = option(0.95, number(0.5, 0.9999), "plan", needs=_ESTIMATES)
    ratio: float = option(
        1.0, number(0.001, 10_000), "plan", needs=_AREAS, unless=[*_BOTH_SIZES, {"prevalence": GIVEN}]
    )
    prevalence: float | None = option(None, number(0.0001, 0.999), "plan", unless=_BOTH_SIZES)
    cases: int | None = option(None, whole(5, MAX_GROUP), "plan")
    controls: int | None = option(None, whole(5, MAX_GROUP), "plan")
    variance: Literal["obuchowski", "hanley-mcneil"] = option(
        "obuchowski", choice("obuchowski", "hanley-mcneil"), "plan", needs=_AREAS
    )
    interval: Literal["exact", "normal"] = option("exact", choice("exact", "normal"), "plan", needs=_ACCURACY)
    labels: Mapping[str, str] = option({}, Kind(_no_labels, shape="mapping"), "settings")
