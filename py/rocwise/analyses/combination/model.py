"""The model of the markers chosen for combining, or the reason why there is none."""

import math
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.data.study import Marker
from rocwise.memo import Steps
from rocwise.problems import Fix, Incomplete, InputError
from rocwise.stats.auc import area
from rocwise.stats.combination import Combination, Redundant, Separated, combination, tested
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import Estimate

MAX_CELLS = 20_000_000  # rows times markers, which keeps the fits within the page's memory
_STOP = Fix("combination.fix.stop", {"combine": None})


class Performance(NamedTuple):
    """The figures to quote: from the validation set if there is one, else from cross-validation."""

    auc: Estimate
    brier: float
    curve: Curve


def combined_markers(analysis: Analysis) -> tuple[Marker, ...]:
    return tuple(sorted(map(analysis.marker, analysis.settings.combine), key=lambda marker: marker.index))


def _attempt(rankings: tuple[Ranking, ...], confidence: float, seed: int) -> Steps[Combination | Redundant | Separated]:
    """A refusal is kept like a result, so that it can be worded with the labels of the moment."""
    try:
        return (yield from combination(list(rankings), confidence, seed))
    except (Redundant, Separated) as refusal:
        return refusal.with_traceback(None)


def performance(analysis: Analysis) -> Performance:
    model, settings = combined(analysis), analysis.settings
    if analysis.split is None:
        return Performance(model.validation.auc, model.validation.brier, model.validation.curve)
    rankings = tuple(marker.ranking for marker in combined_markers(analysis.evaluation))
    found = analysis.memo(tested, model.intercept, tuple(term.coefficient for term in model.terms), rankings)
    auc = analysis.memo(area, found.ranking, settings.confidence, settings.interval)
    return Performance(Estimate(auc.auc, auc.ci), found.brier, found.ranking.curve)


def combined(whole: Analysis) -> Combination:
    """Fitted on the training set alone, if there is one."""
    analysis = whole.training
    markers, settings = combined_markers(analysis), analysis.settings

    def refusal(code: str, marker: Marker, **values: object) -> InputError:
        without = Fix("combination.fix.leave_out", {"combine": [each.name for each in markers if each != marker]})
        return InputError(f"combination.{code}", without, marker=marker.label, **values)

    if len(markers) < 2:
        raise Incomplete("combination.too_few", _STOP)
    if len(markers) * len(analysis.study.sample.is_case) > MAX_CELLS:
        raise InputError("combination.too_large", most=MAX_CELLS)
    for marker in markers:
        scores = whole.markers[marker.index].curve.scores
        if not (math.isfinite(scores[0]) and math.isfinite(scores[-1])):
            raise refusal("infinite", marker)
        if len(marker.curve.scores) == 1:
            raise refusal("constant", marker)
    result = analysis.memo.job(
        _attempt, tuple(marker.ranking for marker in markers), settings.confidence, settings.seed
    )
    if isinstance(result, Redundant):
        others = [markers[place].label for place in result.others]
        raise refusal("redundant", markers[result.marker], others=others)
    if isinstance(result, Separated):
        for marker in markers:
            if 0 in (analysis.area(marker).pairs.wins, analysis.area(marker).pairs.losses):
                raise refusal("separated_by", marker)
        raise InputError("combination.separated", _STOP)
    return result
