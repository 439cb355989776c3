"""What each marker adds to a base model of what is known already (Pencina et al., 2008; Pepe et al., 2013)."""

from rocwise.analyses.added_value import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "added_value",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=lambda analysis: bool(analysis.settings.base),
    settings=("base", "treat_at"),
)
