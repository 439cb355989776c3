"""McNemar's test of sensitivities and of specificities, and every pair of markers compared at their cut-offs."""

import math
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Bools
from rocwise.memo import Steps
from rocwise.stats.accuracy import MEASURES
from rocwise.stats.comparison import holm
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.intervals import Interval, normal_interval, two_sided_p
from rocwise.stats.paired_accuracy import PairedLikelihoodRatios, PairedPredictiveValues, paired_table


class PairedProportions(NamedTuple):
    only_first: int  # participants whom the first marker alone classifies correctly
    only_second: int
    difference: float
    ci: Interval
    p: float
    chi_square: float  # without a continuity correction, as most programs print it
    p_chi_square: float
    p_holm: float = math.nan


PairedTest: TypeAlias = PairedProportions | PairedPredictiveValues | PairedLikelihoodRatios


class CutoffPair(NamedTuple):
    first: int
    second: int
    tests: dict[str, PairedTest]  # by measure


def compare_cutoffs(cutoffs: tuple[tuple[Ranking, int], ...], confidence: float) -> Steps[list[CutoffPair]]:
    """Every pair of markers, each given with its point on the curve. Holm's adjustment is within a measure."""
    sample, pairs = cutoffs[0][0].sample, list(combinations(range(len(cutoffs)), 2))
    is_positive = [ranking.levels < point for ranking, point in cutoffs]
    cases, controls = sample.subset(sample.is_case), sample.subset(~sample.is_case)
    found_cases = [each[sample.is_case] for each in is_positive]
    cleared_controls = [~each[~sample.is_case] for each in is_positive]
    found: list[CutoffPair] = []
    for first, second in pairs:
        table = paired_table(is_positive[first], is_positive[second], sample)
        tests: dict[str, PairedTest] = {
            "sensitivity": paired_shares(found_cases[first], found_cases[second], cases, confidence),
            "specificity": paired_shares(cleared_controls[first], cleared_controls[second], controls, confidence),
            "ppv": table.predictive_values(confidence, positive=True),
            "npv": table.predictive_values(confidence, positive=False),
            "lr_positive": table.likelihood_ratios(confidence, positive=True),
            "lr_negative": table.likelihood_ratios(confidence, positive=False),
        }
        found.append(CutoffPair(first, second, tests))
        yield len(found) / len(pairs)
    return with_holm(found)


def with_holm(pairs: list[CutoffPair]) -> list[CutoffPair]:
    adjusted = {measure: holm([pair.tests[measure].p for pair in pairs]) for measure in MEASURES}
    return [
        pair._replace(tests={key: test._replace(p_holm=adjusted[key][place]) for key, test in pair.tests.items()})
        for place, pair in enumerate(pairs)
    ]


def paired_shares(first: Bools, second: Bools, sample: Sample, confidence: float) -> PairedProportions:
    """McNemar's (1947) test, exact; with clusters, Obuchowski's (1998).

    The interval is Bonett and Price's (2012), which adds one disagreement each way. With clusters its variance is
    summed by subject, and each added disagreement counts for as many rows as the real ones agree in.
    """
    only_first, only_second = sample.count(first & ~second), sample.count(second & ~first)
    net, discordant, total = only_first - only_second, only_first + only_second, sample.cases + sample.controls
    if sample.clusters is None:
        p, added = exact_p(only_first, only_second), 1.0
        chi_square = net**2 / discordant if net else 0.0
        centre = net / (total + 2)
        scatter = discordant - 2 * centre * net + centre**2 * total
    else:
        nets, sizes = sample.sum_by_cluster(first.astype(float) - second), sample.sum_by_cluster(np.ones(len(first)))
        squares, subjects = float(nets @ nets), len(nets)
        chi_square = net**2 / squares * (subjects - 1) / subjects if net else 0.0
        p = two_sided_p(math.sqrt(chi_square))
        added = max(squares / discordant, 1.0) if discordant else total / subjects
        centre = net / (total + 2 * added)
        scatter = float(np.square(nets - centre * sizes).sum())
    se = math.sqrt(scatter + 2 * added**2 * (1 + centre**2)) / (total + 2 * added)
    low, high = normal_interval(centre, se, confidence)
    difference = net / total  # the centre is shrunk, so at a low confidence level the limits can miss it
    ci = Interval(max(min(low, difference), -1.0), min(max(high, difference), 1.0))
    return PairedProportions(only_first, only_second, difference, ci, p, chi_square, two_sided_p(math.sqrt(chi_square)))


def exact_p(only_first: int, only_second: int) -> float:
    """Twice the smaller tail of the binomial at one half."""
    fewer, total = min(only_first, only_second), only_first + only_second
    if total - 2 * fewer <= 1:
        return 1.0
    log_largest = math.lgamma(total + 1) - math.lgamma(fewer + 1) - math.lgamma(total - fewer + 1) - total * math.log(2)
    # Terms more than ten standard deviations further out add nothing.
    counts = np.arange(fewer, max(fewer - 5 * math.isqrt(total) - 20, 0), -1, dtype=float)
    return min(2 * math.exp(log_largest) * (1 + float(np.cumprod(counts / (total - counts + 1)).sum())), 1.0)
