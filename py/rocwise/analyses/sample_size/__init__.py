"""Sample size and power for an ROC study (Obuchowski et al., 2004; Hanley & McNeil, 1982)."""

from rocwise.analyses.sample_size import report, results
from rocwise.analyses.section import Calculator
from rocwise.settings.sample_size import SampleSizeOptions

CALCULATOR = Calculator("plan", SampleSizeOptions, results.compute, report.blocks)
