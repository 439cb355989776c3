"""Markers combined by logistic regression, judged by cross-validation or in a validation set."""

from rocwise.analyses.combination import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "combination",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.combine) and analysis.settings.frozen is None,
    settings=("combine",),
    main_rows=lambda result, words: [report.main_row(result.performance, words)],
)
