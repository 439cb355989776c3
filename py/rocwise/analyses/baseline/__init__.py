"""The table of baseline characteristics: any columns by group, with the usual tests."""

from rocwise.analyses.baseline import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "baseline",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.baseline),
    settings=("baseline", "baseline_as"),
)
