"""ROC dominance: which marker's curve is higher at each false positive rate, and where the curves cross."""

from rocwise.analyses.dominance import report, results
from rocwise.analyses.section import Section, has_several_markers

SECTION = Section(
    "dominance",
    "curves",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
    optional=True,
)
