"""How the AUC is made, step by step, on a few typed rows that can be worked by hand."""

from rocwise.analyses.section import Calculator
from rocwise.analyses.worked_example import report, results
from rocwise.settings.curves import WorkingOptions

CALCULATOR = Calculator("working", WorkingOptions, results.compute, report.blocks)
