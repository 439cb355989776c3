"""The area under each empirical ROC curve (AUC), with DeLong's (1988) standard error, its interval and its test."""

from rocwise.analyses.auc import brief, figure, report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "area",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    lead=lambda result, words: [figure.roc_figure(result, words)],
    main_rows=brief.main_rows,
    place="supplement",
)
