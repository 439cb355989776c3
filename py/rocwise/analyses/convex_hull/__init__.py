"""The ROC convex hull (Provost & Fawcett, 2001): which classifier costs least, at which costs and prevalences."""

from rocwise.analyses.convex_hull import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "hull",
    "curves",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    optional=True,
    settings=("prevalence", "cost_ratio"),
)
