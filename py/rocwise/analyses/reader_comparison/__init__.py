"""Differences between modalities, and between an algorithm and the readers, with readers and subjects both random."""

from rocwise.analyses.reader_comparison import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "readers.comparison",
    "inference",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("readers",),
)

COMPONENTS = Section(
    "readers.components",
    "inference",
    results.components,
    report.components,
    applies=lambda analysis: len(analysis.readings.modalities) > 1,
    designs=("readers",),
    place="supplement",
)
