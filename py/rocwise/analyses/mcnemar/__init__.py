"""Markers compared at their cut-offs: McNemar's (1947) test, and tests of predictive values and likelihood ratios."""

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
    is_implied=results.has_two_binary_tests,
)
