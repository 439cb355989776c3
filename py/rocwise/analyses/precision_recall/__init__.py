"""Precision–recall curves, and the step-wise average precision with its interval (Boyd et al., 2013)."""

from rocwise.analyses.precision_recall import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "precision",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    optional=True,
    settings=("prevalence",),
)
