"""A simultaneous confidence band for the difference of two ROC curves: where one's lead is more than noise."""

from rocwise.analyses.difference_band import report, results
from rocwise.analyses.section import Section, has_several_markers

SECTION = Section(
    f"bands.{results.KEY}",
    "curves",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
    optional=True,
)
