"""Time-dependent ROC curves and AUCs at the user's horizons, and their paired comparisons."""

from rocwise.analyses.section import Section, has_several_markers
from rocwise.analyses.time_dependent import comparisons, figure, report, results

SECTION = Section(
    "horizons",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("survival",),
    lead=lambda result, words: [figure.roc_figure(result, words)],
)
COMPARISONS = Section(
    "horizons.compared",
    "inference",
    results.compare,
    comparisons.blocks,
    comparisons.findings,
    comparisons.methods,
    applies=has_several_markers,
    designs=("survival",),
)
