"""ROC analysis ready for a journal, in English or Hebrew.

`roc` and `compare_aucs` work on arrays. `analyze` makes a whole report from a file or a DataFrame.
"""

from rocwise.analyses.cutoffs.operating_point import OperatingPoint
from rocwise.api.analysis import analyze, read_table
from rocwise.api.arrays import roc
from rocwise.api.calculators import compare_curves, plan_study, two_by_two
from rocwise.api.comparison import AucComparison, compare_aucs
from rocwise.api.report import Report
from rocwise.api.roc_curve import RocCurve
from rocwise.api.screening import ScreeningReport, screen
from rocwise.api.study_report import StudyReport
from rocwise.problems import InputError
from rocwise.version import __version__

__all__ = [
    "AucComparison",
    "InputError",
    "OperatingPoint",
    "Report",
    "RocCurve",
    "ScreeningReport",
    "StudyReport",
    "__version__",
    "analyze",
    "compare_aucs",
    "compare_curves",
    "plan_study",
    "read_table",
    "roc",
    "screen",
    "two_by_two",
]
