"""Which sections can describe a study whose markers stand on different rows. The rest are refused by name."""

from rocwise.analyses.analysis import Analysis
from rocwise.i18n import Phrase
from rocwise.problems import Fix, InputError

LISTWISE = Fix("per_marker.fix.listwise", {"missing_rows": "listwise"})
PER_MARKER = Fix("per_marker.fix.per_marker", {"missing_rows": "per_marker"})

# Each takes a marker's sample from its ranking, and a pair's from `Study.complete`. tests/analyses/test_per_marker.py
# holds them to the results of each marker alone.
_OF_EACH_MARKER = (
    *("participants", "per_marker", "stard", "baseline", "dot_plot", "screening.selection"),
    *("area", "hypotheses", "binormal", "bands", "partial", "fixed_rates", "resampling.bootstrap", "dominance.heights"),
    *("cutoff", "validation", "validation.stability", "grey_zone", "strata", "post_test"),
    *("groups", "whole_curves.group_venkatraman", "calibration", "combination.fitted", "added_value", "adjusted"),
    *("working.distributions", "working.sweep", "working.roads", "working.transform"),
)
_OF_EACH_PAIR = ("comparison", "mcnemar", "margin", "dominance", "bands.difference_band", "whole_curves.venkatraman")
SERVED = frozenset((*_OF_EACH_MARKER, *_OF_EACH_PAIR))


def refusal(section: str, analysis: Analysis) -> InputError | None:
    if not analysis.study.has_own_rows:
        return None
    if section == "calibration" and analysis.settings.combine:  # which would fit the model
        section = "combination"
    if section in SERVED:
        return None
    return InputError("per_marker.refused", LISTWISE, analysis=Phrase(f"{section}.heading"))
