"""Comparison of one marker's areas in separate groups of rows."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.stats import delong
from rocwise.stats.auc import Auc
from rocwise.stats.comparison import Omnibus, differences, holm, omnibus
from rocwise.stats.curve import Ranking
from rocwise.stats.intervals import NO_INTERVAL, Interval
from rocwise.stats.student import critical_t_values, two_sided_t_p_values


class GroupDifference(NamedTuple):
    first: int
    second: int
    difference: float
    se: float
    ci: Interval
    t: float
    df: float
    p: float
    p_holm: float
    correlation: float


class GroupTests(NamedTuple):
    """Groups are numbered as they were given."""

    pairs: list[GroupDifference]
    overall: Omnibus | None  # from three groups on


def shared_subject_correlation(rankings: Sequence[Ranking], subjects: Sequence[Indices]) -> Floats:
    """The correlations of areas whose groups share subjects. `subjects` numbers each group's rows in common.

    A subject's placements move every area it has rows in, as in Obuchowski's (1997) covariance of two markers.
    """
    influences = [_influence(ranking) for ranking in rankings]
    count = max(int(each.max()) for each in subjects) + 1
    products = np.zeros((len(rankings), len(rankings)))
    for group, (own, influence) in enumerate(zip(subjects, influences, strict=True)):
        by_subject = np.bincount(own, influence, minlength=count)
        for other in range(group + 1):
            products[group, other] = products[other, group] = by_subject[subjects[other]] @ influences[other]
    scale = np.sqrt(np.outer(products.diagonal(), products.diagonal()))
    return np.divide(products, scale, out=np.eye(len(rankings)), where=scale > 0)


def _influence(ranking: Ranking) -> Floats:
    curve, sample = ranking.curve, ranking.sample
    of_cases = (delong.case_deviations(curve) / curve.cases)[ranking.levels]
    influence = np.where(sample.is_case, of_cases, (delong.control_deviations(curve) / curve.controls)[ranking.levels])
    return influence if sample.weights is None else influence * sample.weights


def compare_groups(areas: Sequence[Auc], sizes: Sequence[int], correlation: Floats, confidence: float) -> GroupTests:
    """`sizes` counts each group's subjects.

    An area with no estimated variance would pass for a known constant, so it is left out of the tests.
    """
    tested = [place for place, area in enumerate(areas) if area.se > 0]
    aucs, ses = [areas[place].auc for place in tested], np.array([areas[place].se for place in tested])
    covariance = correlation[tested][:, tested] * np.outer(ses, ses)
    pairs = [
        pair._replace(first=tested[pair.first], second=tested[pair.second])
        for pair in _welch_tests(aucs, covariance, [sizes[place] for place in tested], confidence)
    ]
    return GroupTests(pairs, _overall(aucs, covariance) if len(tested) > 2 else None)


def _welch_tests(
    aucs: Sequence[float], covariance: Floats, sizes: Sequence[int], confidence: float
) -> list[GroupDifference]:
    """Each difference over its standard error, on Welch's (1947) degrees of freedom, as in pROC's unpaired test."""
    pairs = differences(aucs, covariance, confidence)
    if not pairs:
        return []
    places = np.array([(pair.first, pair.second) for pair in pairs])
    variances = covariance.diagonal()[places]
    dfs = variances.sum(axis=1) ** 2 / (variances**2 / (np.array(sizes)[places] - 1)).sum(axis=1)
    p_values = two_sided_t_p_values([pair.z for pair in pairs], dfs).tolist()
    columns = zip(
        pairs, dfs.tolist(), critical_t_values(confidence, dfs).tolist(), p_values, holm(p_values), strict=True
    )
    tests = []
    for pair, df, critical, p, p_holm in columns:
        gap, se = pair.difference, pair.se
        ci = Interval(gap - critical * se, gap + critical * se) if se > 0 else NO_INTERVAL
        tests.append(GroupDifference(pair.first, pair.second, gap, se, ci, pair.z, df, p, p_holm, pair.correlation))
    return tests


def _overall(aucs: Sequence[float], covariance: Floats) -> Omnibus:
    """On the logit scale: on the raw one, a group that is high by luck gets a small variance and too much say."""
    slopes = np.array([1 / (auc * (1 - auc)) for auc in aucs])
    return omnibus([math.log(auc / (1 - auc)) for auc in aucs], covariance * np.outer(slopes, slopes))
