"""Paired comparison of the sensitivities, and of the specificities, of markers at their cut-offs."""

import math
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Bools
from rocwise.memo import Steps
from rocwise.stats.comparison import holm
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.intervals import Interval, normal_interval
from rocwise.stats.special import chdtrc

Measure: TypeAlias = Literal["sensitivity", "specificity"]
MEASURES: tuple[Measure, ...] = ("sensitivity", "specificity")


class PairedProportions(NamedTuple):
    only_first: int  # participants whom the first marker alone classifies correctly
    only_second: int
    difference: float
    ci: Interval
    p: float
    p_holm: float = math.nan


class CutoffPair(NamedTuple):
    first: int
    second: int
    sensitivity: PairedProportions
    specificity: PairedProportions


def compare_cutoffs(cutoffs: tuple[tuple[Ranking, int], ...], confidence: float) -> Steps[list[CutoffPair]]:
    """Every pair of markers, each given with its point on the curve. Holm's adjustment is within a measure."""
    everyone, pairs = cutoffs[0][0].sample, list(combinations(range(len(cutoffs)), 2))
    by_measure: list[list[PairedProportions]] = []
    for is_case in (True, False):
        rows = everyone.is_case == is_case
        sample, tests = everyone.subset(rows), list[PairedProportions]()
        is_right = [(ranking.levels[rows] < point) == is_case for ranking, point in cutoffs]
        for first, second in pairs:
            tests.append(paired_shares(is_right[first], is_right[second], sample, confidence))
            yield (len(by_measure) + len(tests) / len(pairs)) / 2
        adjusted = zip(tests, holm([test.p for test in tests]), strict=True)
        by_measure.append([test._replace(p_holm=p) for test, p in adjusted])
    return [CutoffPair(*pair, *tests) for pair, *tests in zip(pairs, *by_measure, strict=True)]


def paired_shares(first: Bools, second: Bools, sample: Sample, confidence: float) -> PairedProportions:
    """McNemar's (1947) test, exact; with clusters, Obuchowski's (1998).

    The interval is Bonett and Price's (2012), which adds one disagreement each way. With clusters its variance is
    summed by subject, and each added disagreement counts for as many rows as the real ones agree in.
    """
    only_first, only_second = sample.count(first & ~second), sample.count(second & ~first)
    net, discordant, total = only_first - only_second, only_first + only_second, sample.cases + sample.controls
    if sample.clusters is None:
        p, added = exact_p(only_first, only_second), 1.0
        centre = net / (total + 2)
        scatter = discordant - 2 * centre * net + centre**2 * total
    else:
        nets, sizes = sample.sum_by_cluster(first.astype(float) - second), sample.sum_by_cluster(np.ones(len(first)))
        squares, subjects = float(nets @ nets), len(nets)
        p = chdtrc(1, net**2 / squares * (subjects - 1) / subjects) if net else 1.0
        added = max(squares / discordant, 1.0) if discordant else total / subjects
        centre = net / (total + 2 * added)
        scatter = float(np.square(nets - centre * sizes).sum())
    se = math.sqrt(scatter + 2 * added**2 * (1 + centre**2)) / (total + 2 * added)
    low, high = normal_interval(centre, se, confidence)
    difference = net / total  # the centre is shrunk, so at a low confidence level the limits can miss it
    ci = Interval(max(min(low, difference), -1.0), min(max(high, difference), 1.0))
    return PairedProportions(only_first, only_second, difference, ci, p)


def exact_p(only_first: int, only_second: int) -> float:
    """Twice the smaller tail of the binomial at one half."""
    fewer, total = min(only_first, only_second), only_first + only_second
    if total - 2 * fewer <= 1:
        return 1.0
    log_largest = math.lgamma(total + 1) - math.lgamma(fewer + 1) - math.lgamma(total - fewer + 1) - total * math.log(2)
    # Terms more than ten standard deviations further out add nothing.
    counts = np.arange(fewer, max(fewer - 5 * math.isqrt(total) - 20, 0), -1, dtype=float)
    return min(2 * math.exp(log_largest) * (1 + float(np.cumprod(counts / (total - counts + 1)).sum())), 1.0)
