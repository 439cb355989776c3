"""The model of the columns chosen for combining, or the reason why there is none."""

from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.equation import Equation, equation_of
from rocwise.analyses.common import own_rows
from rocwise.analyses.common.terms import Term, attempt, rankings, refusal, terms_of
from rocwise.problems import Fix, Incomplete
from rocwise.stats.combination import Combination, combination


class Fitted(NamedTuple):
    model: Combination
    terms: list[Term]
    equation: Equation


def fitted(whole: Analysis) -> Fitted:
    """On the training set alone, if there is one. Markers come first, in their own order."""
    if (refused := own_rows.refusal("combination", whole)) is not None:
        raise refused
    analysis = whole.training
    settings = analysis.settings
    if len(settings.combine) < 2:
        raise Incomplete("combination.too_few", Fix("combination.fix.stop", {"combine": None}))
    markers = [marker.name for marker in analysis.markers if marker.name in settings.combine]
    terms = terms_of(analysis, "combine", list(dict.fromkeys([*markers, *settings.combine])))
    model = analysis.memo.job(attempt, combination, rankings(terms), settings.confidence, settings.seed)
    if not isinstance(model, Combination):
        raise refusal(analysis, "combine", terms, model)
    return Fitted(model, terms, equation_of(model, terms))
