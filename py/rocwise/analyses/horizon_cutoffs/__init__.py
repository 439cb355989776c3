"""Each marker's cut-off at one horizon, and the course of the two groups that it makes."""

from rocwise.analyses.horizon_cutoffs import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "horizon_cutoffs",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    settings=("criterion", "thresholds"),
    designs=("survival",),
)
