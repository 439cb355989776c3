"""The comparison of two AUCs, as the library gives it."""

from dataclasses import dataclass

import numpy as np

from rocwise.api.roc_curve import RocCurve
from rocwise.data.study.study import MIN_GROUP, shortfall
from rocwise.problems import InputError
from rocwise.stats import delong
from rocwise.stats.auc import count_pairs
from rocwise.stats.comparison import Difference, differences
from rocwise.stats.curve import Ranking
from rocwise.stats.intervals import Interval
from rocwise.stats.subgroups import compare_groups


@dataclass(frozen=True, repr=False)
class AucComparison:
    """What `compare_aucs` returns, and what `report.comparisons` holds."""

    difference: float
    """The first AUC minus the second."""
    se: float
    """The standard error of the difference."""
    ci: Interval
    """The confidence interval of the difference."""
    statistic: float
    """DeLong's z for paired curves, and Welch's t for unpaired ones."""
    df: float | None
    """Welch's degrees of freedom; None for paired curves."""
    p: float
    """The two-sided p value."""
    p_holm: float
    """Adjusted for every pair in a report; the same as `p` for a single comparison."""
    n: int
    """The number of participants compared."""

    @classmethod
    def of_paired(cls, pair: Difference, n: int) -> "AucComparison":
        return cls(pair.difference, pair.se, pair.ci, pair.z, None, pair.p, pair.p_holm, n)

    def __repr__(self) -> str:
        low, high = self.ci
        difference = f"difference {self.difference:.3f}, CI [{low:.3f}, {high:.3f}]"
        return f"<AucComparison: {difference}, p = {self.p:.3g}, n = {self.n}>"


def compare_aucs(first: RocCurve, second: RocCurve, *, paired: bool = True) -> AucComparison:
    """Compare two AUCs, at the first curve's confidence level.

    Paired curves are of the same participants in the same order. They take DeLong's (1988) test, on the rows where
    both have a value. Unpaired curves are of different participants, and take Welch's t, as pROC does.
    """
    confidence = first._analysis.settings.confidence
    if not paired:
        return _unpaired(first, second, confidence)
    rankings = _on_shared_rows(first, second)
    aucs = [count_pairs(ranking.curve).auc for ranking in rankings]
    (pair,) = differences(aucs, delong.covariance(rankings), confidence)
    return AucComparison.of_paired(pair, rankings[0].curve.cases + rankings[0].curve.controls)


def _on_shared_rows(*curves: RocCurve) -> list[Ranking]:
    one, other = studies = [curve._analysis.study for curve in curves]
    if len(one.kept) != len(other.kept):
        raise InputError("comparison.not_paired")
    if not np.array_equal(one.kept, other.kept):
        one, other = studies = [study.subset((one.kept & other.kept)[study.kept]) for study in studies]
    parts = ([getattr(study.sample, part) for study in studies] for part in ("is_case", "weights", "clusters"))
    if not all(np.array_equal(*both) for both in parts):
        raise InputError("comparison.not_paired")
    if shortfall(one.sample):
        cases, controls = one.sample.subjects
        raise InputError(
            "study.too_few", cases=cases, controls=controls, least=MIN_GROUP, excluded=int((~one.kept).sum())
        )
    return [study.marker(curve.name).ranking for study, curve in zip(studies, curves, strict=True)]


def _unpaired(first: RocCurve, second: RocCurve, confidence: float) -> AucComparison:
    samples = [curve._analysis.study.sample for curve in (first, second)]
    sizes = [each.cases + each.controls if each.clusters is None else int(each.clusters.max()) + 1 for each in samples]
    tests = compare_groups([first._area, second._area], sizes, np.eye(2), confidence).pairs
    if not tests:
        raise InputError("comparison.no_variance", first=first.label, second=second.label)
    (test,), n = tests, sum(each.cases + each.controls for each in samples)
    return AucComparison(test.difference, test.se, test.ci, test.t, test.df, test.p, test.p, n)
