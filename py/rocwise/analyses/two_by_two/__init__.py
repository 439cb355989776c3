"""A test's accuracy from the four counts of its 2x2 table."""

from rocwise.analyses.section import Calculator
from rocwise.analyses.two_by_two import report, results
from rocwise.settings.two_by_two import TwoByTwoOptions

CALCULATOR = Calculator("two-by-two", TwoByTwoOptions, results.compute, report.blocks)
