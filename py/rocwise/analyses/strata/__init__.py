"""Interval likelihood ratios: one for each band of a marker's values (Simel et al., 1991)."""

from rocwise.analyses.section import Section
from rocwise.analyses.strata import report, results

SECTION = Section(
    "strata",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.strata),
    settings=("strata",),
)
