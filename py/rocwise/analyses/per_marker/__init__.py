"""How many participants each marker and each pair has, where each marker is analysed on its own rows."""

from rocwise.analyses.per_marker import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "per_marker",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    applies=lambda analysis: analysis.study.has_own_rows,
    place="supplement",
)
