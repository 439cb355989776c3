"""The stability of a chosen cut-off: the share of bootstrap resamples in which each threshold wins."""

from rocwise.analyses.cutoff_stability import report, results
from rocwise.analyses.internal_validation.results import has_chosen_cutoff
from rocwise.analyses.section import Section

SECTION = Section(
    "validation.stability",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_chosen_cutoff,
    optional=True,
)
