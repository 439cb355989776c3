"""Curves from points: dominance and the convex hull from typed coordinates alone."""

from rocwise.analyses.curves_from_points import report, results
from rocwise.analyses.section import Calculator
from rocwise.settings.curves import CurveOptions

CALCULATOR = Calculator("curves", CurveOptions, results.compute, report.blocks)
