"""Who was analysed, and who was excluded and why."""

from rocwise.analyses.participants import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "participants",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("binary", "screening"),
    place=lambda analysis: "supplement" if analysis.study.exclusions else "neither",
)
