"""Paired comparison of AUCs by DeLong's (1988) test, with Holm's (1979) adjustment and an omnibus test."""

from rocwise.analyses.comparison import report, results
from rocwise.analyses.section import Section, has_several_markers

SECTION = Section(
    "comparison",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
)
