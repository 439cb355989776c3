"""Every numeric column ranked by its Mann–Whitney test, with its AUC and false discovery rate."""

from rocwise.analyses.screening import figure, report, results, sheet
from rocwise.analyses.section import Section

SECTION = Section(
    "screening",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("screening",),
    lead=lambda result, words: [figure.volcano(result, words)],
    sheets=lambda result, words: [sheet.every_marker(result, words)],
)
