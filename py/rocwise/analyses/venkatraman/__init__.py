"""Permutation tests of whole ROC curves: paired (Venkatraman & Begg, 1996) and unpaired (Venkatraman, 2000)."""

from dataclasses import replace

from rocwise.analyses.section import Section, has_several_markers
from rocwise.analyses.venkatraman import report, results

BETWEEN_MARKERS = Section(
    "whole_curves.venkatraman",
    "curves",
    results.between_markers,
    report.blocks,
    report.findings,
    report.methods,
    applies=has_several_markers,
    optional=True,
)
BETWEEN_SUBGROUPS = replace(
    BETWEEN_MARKERS,
    name="whole_curves.group_venkatraman",
    part="groups",
    compute=results.between_subgroups,
    applies=lambda analysis: analysis.settings.group is not None,
)
