"""Each curve's sensitivity at the false positive rates that the user types, read exactly off the empirical curve."""

from rocwise.analyses.section import Section
from rocwise.analyses.tpr_at_fpr import report, results

SECTION = Section(
    "dominance.heights",
    "curves",
    results.compute,
    report.blocks,
    applies=lambda analysis: bool(analysis.settings.at_fpr),
    settings=("at_fpr",),
)
