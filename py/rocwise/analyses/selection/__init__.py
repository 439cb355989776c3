"""What a report must say of markers that were picked from a screen of the same participants."""

from rocwise.analyses.section import Section
from rocwise.analyses.selection import report, results

SECTION = Section(
    "screening.selection",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.selected_from is not None,
)
