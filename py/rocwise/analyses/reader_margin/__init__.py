"""Non-inferiority and equivalence in a reader study, of a modality or of an algorithm (Chen et al., 2012)."""

from rocwise.analyses.reader_margin import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "readers.margin",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.margin is not None,
    settings=("margin", "margin_test"),
    designs=("readers",),
)
