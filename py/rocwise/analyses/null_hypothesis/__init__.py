"""Tests of each AUC against a null-hypothesis value other than .5, and one-sided tests."""

from rocwise.analyses.null_hypothesis import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "hypotheses",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.null_auc is not None or analysis.settings.alternative != "two-sided",
    settings=("null_auc", "alternative"),
)
