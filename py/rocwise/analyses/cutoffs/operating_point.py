"""The accuracy at one threshold, as the library and the JSON give it."""

from dataclasses import asdict, dataclass

from rocwise.analyses.result import Record, estimates
from rocwise.stats.accuracy import ALL_MEASURES, CELLS
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.intervals import Interval


@dataclass(frozen=True)
class OperatingPoint:
    """A threshold with its 2x2 table.

    Each measure from `sensitivity` on has an interval, such as `sensitivity_ci`: a pair with a `low` and a `high`.
    """

    criterion: str
    """What chose it, such as "youden"; "fixed" for a threshold that was given; "binary" for a yes/no test."""
    threshold: float
    """A value is positive at or above it; for a "low" marker, at or below it."""
    tied_thresholds: tuple[float, ...]
    """The thresholds that are equally good, in rising order. `threshold` is the most sensitive of them."""
    tp: int
    """True positives."""
    fp: int
    """False positives."""
    fn: int
    """False negatives."""
    tn: int
    """True negatives."""
    j: float
    """Youden's index: sensitivity + specificity − 1."""
    prevalence: float
    """The prevalence at which the predictive values hold."""
    sensitivity: float
    """The proportion of cases who test positive."""
    sensitivity_ci: Interval
    specificity: float
    """The proportion of controls who test negative."""
    specificity_ci: Interval
    ppv: float
    """The positive predictive value."""
    ppv_ci: Interval
    npv: float
    """The negative predictive value."""
    npv_ci: Interval
    lr_positive: float
    """The likelihood ratio of a positive result."""
    lr_positive_ci: Interval
    lr_negative: float
    """The likelihood ratio of a negative result."""
    lr_negative_ci: Interval
    accuracy: float
    """The proportion classified correctly. Like kappa, it holds at the sample's own prevalence."""
    accuracy_ci: Interval
    diagnostic_odds_ratio: float
    """`lr_positive` divided by `lr_negative`."""
    diagnostic_odds_ratio_ci: Interval
    kappa: float
    """Cohen's kappa, between the test and the reference standard."""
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
