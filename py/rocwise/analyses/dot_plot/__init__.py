"""Each marker's values by group, as dots over a box plot, with its cut-off."""

from rocwise.analyses.dot_plot import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "dot_plot",
    "summary",
    results.compute,
    report.blocks,
    applies=lambda analysis: bool(results.plotted(analysis)),
    optional=True,
    settings=("dot_plot_axis",),
)
