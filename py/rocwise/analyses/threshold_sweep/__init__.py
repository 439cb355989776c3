"""The threshold swept through the scores: who joins the positives at each, and the point that this gives."""

from rocwise.analyses.section import Section
from rocwise.analyses.threshold_sweep import report, results

SECTION = Section("working.sweep", "working", results.compute, report.blocks, optional=True)
