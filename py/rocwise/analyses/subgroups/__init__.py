"""Each marker in each subgroup, and whether its AUC differs between them, by Welch's (1947) t."""

from rocwise.analyses.section import Section
from rocwise.analyses.subgroups import report, results

SECTION = Section(
    "groups",
    "groups",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.group is not None,
    settings=("group",),
)
