"""Who was in a time-to-event study, and how their follow-up ended."""

from rocwise.analyses.follow_up import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "follow_up",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("survival",),
    place=lambda analysis: "supplement" if analysis.study.exclusions else "neither",
)
