"""A rising transform changes the scores and leaves the ROC curve where it was."""

from rocwise.analyses.monotone_transform import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "working.transform",
    "working",
    results.compute,
    report.blocks,
    applies=lambda analysis: analysis.settings.transform is not None,
    settings=("transform",),
)
