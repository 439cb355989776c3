"""Which sections can describe a study whose markers stand on different rows. The rest are refused by name."""

from rocwise.analyses.analysis import Analysis
from rocwise.i18n import Phrase
from rocwise.problems import Fix, InputError

LISTWISE = Fix("per_marker.fix.listwise", {"missing_rows": "listwise"})
PER_MARKER = Fix("per_marker.fix.per_marker", {"missing_rows": "per_marker"})

# Each takes a marker's sample from its ranking, and a pair's from `Study.complete`. tests/analyses/test_per_marker.py
# holds them to the results of each marker alone.
SERVED = frozenset(
    (
        *("participants", "per_marker", "stard", "area", "cutoff", "binormal", "calibration", "combination.fitted"),
        *(
            "validation",
            "validation.stability",
            "resampling.bootstrap",
            "comparison",
            "mcnemar",
            "hypotheses",
            "groups",
        ),
        *(
            "baseline",
            "dot_plot",
            "strata",
            "post_test",
            "screening.selection",
            "working.distributions",
            "working.roads",
            "working.transform",
        ),
    )
)


def refusal(section: str, analysis: Analysis) -> InputError | None:
    if not analysis.study.has_own_rows:
        return None
    if section == "calibration" and analysis.settings.combine:  # which would fit the model
        section = "combination"
    if section in SERVED:
        return None
    return InputError("per_marker.refused", LISTWISE, analysis=Phrase(f"{section}.heading"))
