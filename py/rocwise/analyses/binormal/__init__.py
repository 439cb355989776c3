"""The smooth binormal ROC curve, fitted by maximum likelihood (Dorfman & Alf, 1969; Metz et al., 1998)."""

from rocwise.analyses.binormal import report, results
from rocwise.analyses.section import Section

SECTION = Section("binormal", "curves", results.compute, report.blocks, report.findings, report.methods, optional=True)
