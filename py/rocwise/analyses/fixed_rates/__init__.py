"""Sensitivity at a fixed specificity, and specificity at a fixed sensitivity, with bootstrap intervals."""

from rocwise.analyses.fixed_rates import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "fixed_rates",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(results.rates_asked_for(analysis)),
    settings=("at_specificity", "at_sensitivity"),
)
