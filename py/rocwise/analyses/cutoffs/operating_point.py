"""The accuracy at one threshold, as the library and the JSON give it."""

from dataclasses import asdict, dataclass

from rocwise.analyses.result import Record, estimates
from rocwise.stats.accuracy import ALL_MEASURES, CELLS
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.intervals import Interval


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold with its 2x2 table. A value is positive at or above it; for a `low` marker, at or below it."""

    criterion: str
    """What chose it, such as "youden"; "fixed" for a threshold that was given; "binary" for a yes/no test."""
    threshold: float
    tied_thresholds: tuple[float, ...]
    """Equal optima, rising. `threshold` is the most sensitive of them."""
    tp: int
    fp: int
    fn: int
    tn: int
    j: float
    """Youden's index: sensitivity + specificity − 1."""
    prevalence: float
    """That at which the predictive values hold."""
    sensitivity: float
    sensitivity_ci: Interval
    specificity: float
    specificity_ci: Interval
    ppv: float
    ppv_ci: Interval
    npv: float
    npv_ci: Interval
    lr_positive: float
    lr_positive_ci: Interval
    lr_negative: float
    lr_negative_ci: Interval
    accuracy: float
    """The proportion classified correctly. Like kappa, it holds at the sample's own prevalence."""
    accuracy_ci: Interval
    diagnostic_odds_ratio: float
    diagnostic_odds_ratio_ci: Interval
    kappa: float
    kappa_ci: Interval

    def __repr__(self) -> str:
        rates = f"sensitivity={self.sensitivity:.3f}, specificity={self.specificity:.3f}"
        return f"OperatingPoint(threshold={self.threshold:.6g}, {rates})"


def operating_point(cutoff: Cutoff) -> OperatingPoint:
    accuracy, unchosen = cutoff.accuracy, "binary" if cutoff.is_binary else "fixed"
    return OperatingPoint(
        unchosen if cutoff.criterion is None else cutoff.criterion.kind,
        accuracy.threshold,
        cutoff.tied_thresholds or (accuracy.threshold,),
        **{key: getattr(accuracy, key) for key in (*CELLS, "j", "prevalence")},
        **estimates(accuracy, *ALL_MEASURES),
    )


def cutoff_record(cutoff: Cutoff | None) -> Record | None:
    return None if cutoff is None else asdict(operating_point(cutoff))
