"""The reports that need no data."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Unpack

from rocwise.analyses import curves_from_points, sample_size
from rocwise.analyses.curves_from_points.results import CurvesFromPoints
from rocwise.analyses.sample_size.results import SampleSize
from rocwise.analyses.section import AnyResult, Calculator
from rocwise.analyses.two_by_two import CALCULATOR as TWO_BY_TWO
from rocwise.analyses.two_by_two.results import TwoByTwo
from rocwise.api.analysis import settled
from rocwise.api.keywords import CurveKeywords, PlanKeywords, TwoByTwoKeywords
from rocwise.api.report import CalculatorReport
from rocwise.api.signatures import with_keywords
from rocwise.settings.kinds import is_blank


@with_keywords(CurveKeywords)
def compare_curves(
    curves: Mapping[str, str | Iterable[Iterable[Any]]],
    *,
    saved: str | os.PathLike[str] | None = None,
    **keywords: Unpack[CurveKeywords],
) -> CalculatorReport[CurvesFromPoints]:
    """Which curve dominates and where curves cross, from each one's (false positive rate, sensitivity) points.

    >>> compare_curves({"A": [(0.4, 0.7)], "B": "(0.4, 0.5) (0.7, 0.9)"}).result.pairs[0].leads.crossings
    [Fraction(16, 25)]
    """
    # A blank would stand for the default, which is an example.
    return run_calculator(
        curves_from_points.CALCULATOR, saved, {**keywords, "curves": {} if is_blank(curves) else curves}
    )


@with_keywords(TwoByTwoKeywords)
def two_by_two(
    *, saved: str | os.PathLike[str] | None = None, **keywords: Unpack[TwoByTwoKeywords]
) -> CalculatorReport[TwoByTwo]:
    """A test's accuracy from the four counts of its 2x2 table, with a Fagan nomogram.

    >>> round(two_by_two(tp=26, fp=14, fn=15, tn=58, prevalence=0.1).result.measures.ppv, 2)
    0.27
    """
    return run_calculator(TWO_BY_TWO, saved, keywords)


@with_keywords(PlanKeywords)
def plan_study(
    *, saved: str | os.PathLike[str] | None = None, **keywords: Unpack[PlanKeywords]
) -> CalculatorReport[SampleSize]:
    """The sample size that a study needs or, given `cases`, the power or precision that it will have.

    >>> plan_study(goal="paired", auc=0.75, second_auc=0.85, correlation=0.6, power=0.9, ratio=2).result.planned.cases
    137
    """
    return run_calculator(sample_size.CALCULATOR, saved, keywords)


def run_calculator(
    calculator: Calculator[Any, AnyResult], saved: str | os.PathLike[str] | None, keywords: Mapping[str, object]
) -> CalculatorReport[AnyResult]:
    options = settled(calculator.options(), saved, keywords)
    return CalculatorReport(calculator, options, calculator.compute(options))
