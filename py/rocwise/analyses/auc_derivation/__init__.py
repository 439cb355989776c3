"""The AUC worked out twice: by the trapezoidal rule, and by setting every case against every control (Bamber, 1975)."""

from rocwise.analyses.auc_derivation import report, results
from rocwise.analyses.section import Section

SECTION = Section("working.roads", "working", results.compute, report.blocks, optional=True)
