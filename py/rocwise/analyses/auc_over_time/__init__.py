"""The time-dependent AUC through the whole of follow-up."""

from rocwise.analyses.auc_over_time import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "horizons.over_time", "curves", results.compute, report.blocks, methods=report.methods, designs=("survival",)
)
