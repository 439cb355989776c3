"""Paired comparison of AUCs by DeLong's (1988) test, with Holm's (1979) adjustment and an omnibus test."""

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.brevity import FEW_MARKERS
from rocwise.analyses.comparison import report, results
from rocwise.analyses.section import Section, has_several_markers
from rocwise.settings.manuscript import Place


def _place(analysis: Analysis) -> Place:
    """Every pair of many markers is too long a table for the paper itself, and yes/no tests have McNemar's test."""
    is_long = len(analysis.markers) > FEW_MARKERS and analysis.settings.reference_marker is None
    return "supplement" if is_long or all(marker.is_binary for marker in analysis.markers) else "report"


SECTION = Section(
    "comparison",
    "summary",
    results.compute,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
    settings=("reference_marker",),
    place=_place,
)
