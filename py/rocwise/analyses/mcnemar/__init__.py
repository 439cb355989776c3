"""McNemar's (1947) test of the differences in sensitivity and specificity between markers at their cut-offs."""

from rocwise.analyses.mcnemar import report, results
from rocwise.analyses.section import Section, has_several_markers

SECTION = Section(
    "mcnemar",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
    optional=True,
)
