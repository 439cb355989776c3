"""One threshold, seen at once among each group's scores, on the ROC curve and in the 2x2 table."""

from rocwise.analyses.distributions import report, results
from rocwise.analyses.section import Section

SECTION = Section("working.distributions", "working", results.compute, report.blocks, optional=True)
