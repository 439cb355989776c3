"""Non-inferiority and equivalence of each marker's AUC to a comparator's, within a margin (Liu et al., 2006)."""

from rocwise.analyses.non_inferiority import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "margin",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.margin is not None,
    settings=("margin", "margin_test", "comparator"),
)
