"""The covariate-adjusted ROC curve (Janes & Pepe, 2009): each case against controls with the same covariates."""

from rocwise.analyses.adjusted import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "adjusted",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.covariates),
    settings=("covariates",),
)
