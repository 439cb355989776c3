"""What was chosen or fitted in one cohort, judged in another: the rest of a split, a second file, or new data."""

from rocwise.analyses.section import Section
from rocwise.analyses.training_validation import report, results

SECTION = Section(
    "split",
    "cutoffs",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.split is not None,
    settings=("split",),
)

EXTERNAL = Section(
    "cohorts",
    "risk",
    results.external,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: analysis.settings.validate_on is not None or analysis.settings.frozen is not None,
    main_rows=report.main_rows,
)
