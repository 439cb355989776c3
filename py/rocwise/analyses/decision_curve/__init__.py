"""Decision curve analysis (Vickers & Elkin, 2006): the net benefit of acting on a predicted risk."""

from rocwise.analyses.common.risks import has_risks
from rocwise.analyses.decision_curve import report, results
from rocwise.analyses.section import Section

SECTION = Section(
    "decision",
    "risk",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_risks,
    settings=("risk_range",),
)
