"""Rule-out and rule-in cut-offs, and the grey zone between them: two-graph ROC (Greiner et al., 1995)."""

from rocwise.analyses.grey_zone import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    results.KEY,
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: not all(marker.is_binary for marker in analysis.markers),
    optional=True,
    settings=("min_sensitivity", "min_specificity"),
)
