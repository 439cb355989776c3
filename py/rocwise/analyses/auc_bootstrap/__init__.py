"""The percentile bootstrap interval for each AUC (Efron & Tibshirani, 1993)."""

from rocwise.analyses.auc_bootstrap import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "resampling.bootstrap",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.bootstrap),
    settings=("bootstrap",),
)
