"""The partial AUC over a range of specificity or sensitivity, standardised as by McClish (1989)."""

from rocwise.analyses.partial_auc import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "partial",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.partial is not None,
    settings=("partial", "partial_over"),
)
