"""Training and validation sets: what is chosen on one part of the study, judged on another."""

from rocwise.analyses.section import Section
from rocwise.analyses.training_validation import report, results

SECTION = Section(
    "split",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.split is not None,
    settings=("split",),
)
