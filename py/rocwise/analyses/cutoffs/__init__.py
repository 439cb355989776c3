"""Each marker's cut-off, by Youden's (1950) index or another criterion, and its diagnostic accuracy there."""

from rocwise.analyses.cutoffs import report, results, sheet
from rocwise.analyses.section import Section

SECTION = Section(
    "cutoff",
    "summary",
    results.compute,
    report.blocks,
    methods=report.methods,
    sheets=lambda result, words: [sheet.threshold_sheet(table, words) for table in result.threshold_tables],
    place="supplement",
)
