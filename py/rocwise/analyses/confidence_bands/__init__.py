"""Pointwise and simultaneous bootstrap confidence bands around each ROC curve."""

from rocwise.analyses.confidence_bands import report, results
from rocwise.analyses.section import Section

SECTION = Section(results.KEY, "curves", results.compute, report.blocks, methods=report.methods, optional=True)
