"""Calibration of predicted risks: intercept and slope (Cox, 1958), the Brier score, and the calibration plot."""

from rocwise.analyses.calibration import report, results
from rocwise.analyses.common.risks import has_risks
from rocwise.analyses.section import Section

SECTION = Section(
    "calibration",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_risks,
    settings=("probabilities",),
)
