"""Harrell's C over the whole of follow-up."""

from rocwise.analyses.concordance import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "horizons.concordance",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("survival",),
)
