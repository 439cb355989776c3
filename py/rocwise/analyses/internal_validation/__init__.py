"""Internal validation of cut-offs chosen on the data, by the bootstrap's optimism (Harrell et al., 1996)."""

from rocwise.analyses.internal_validation import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "validation",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: results.is_needed(analysis) and results.validation_plan(analysis) is not None,
    place="supplement",
)
