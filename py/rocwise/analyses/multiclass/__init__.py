"""Three or more outcomes: each pair, Hand and Till's (2001) M, and the volume under the ROC surface."""

from rocwise.analyses.multiclass import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "states",
    "groups",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.states or analysis.settings.state_scores),
)
