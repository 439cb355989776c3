"""Each reader's AUC, and each modality's mean over readers (Obuchowski & Rockette, 1995; Hillis, 2007)."""

from rocwise.analyses.reader_study import figure, report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "readers",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    designs=("readers",),
    lead=lambda result, words: [figure.mean_curves(result, words)],
)

EACH_READER = Section(
    "readers.each",
    "summary",
    lambda analysis: results.ReaderCurves(SECTION.result(analysis)),
    lambda result, words: [figure.each_readers_curves(result.study, words)],
    designs=("readers",),
    place="supplement",
)
