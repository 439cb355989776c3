"""Which markers may be fitted models, between which DeLong's test is not valid (Demler et al., 2012)."""

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.risks import looks_like_risks
from rocwise.analyses.result import Result
from rocwise.data.study import Marker
from rocwise.problems import Notice


def compute(analysis: Analysis) -> Result:
    suspects = _suspects(analysis)
    return Result(
        notices=(Notice("combination.fitted.nested", markers=suspects, count=len(suspects)),) * bool(suspects)
    )


def _suspects(analysis: Analysis) -> list[str]:
    """The declared risks; and markers that look like risks, where there are two or more to compare."""
    declared = analysis.settings.probabilities
    found = [each for each in analysis.markers if each.name in declared or analysis.memo(_is_risk_like, each)]
    return [marker.label for marker in found] if declared or len(found) > 1 else []


def _is_risk_like(marker: Marker) -> bool:
    scores = marker.curve.scores
    return bool(0 <= scores[0] <= 1 and 0 <= scores[-1] <= 1) and looks_like_risks(scores)
