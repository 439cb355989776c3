"""The probability of the condition after each result, and Fagan's (1975) nomogram."""

from rocwise.analyses.post_test import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "post_test",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    optional=True,
    is_implied=lambda analysis: analysis.settings.pre_test is not None,
    settings=("pre_test",),
)
