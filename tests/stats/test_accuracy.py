import math

import numpy as np
import pytest

from rocwise.stats.accuracy import ALL_MEASURES, MEASURES, accuracy, cells_at, measures
from rocwise.stats.intervals import clopper_pearson
from support.studies import ranking_of

RANKING = ranking_of([1] * 24 + [0] * 6, [1] * 14 + [0] * 56)
Z = 1.959963984540054


def chance_of(counts, trials, p):
    return sum(math.comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in counts)


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.9999])
@pytest.mark.parametrize("trials", [1, 5, 48])
def test_each_exact_limit_leaves_half_of_alpha_in_its_binomial_tail(trials, confidence):
    low, high = clopper_pearson(np.arange(trials + 1.0), np.full(trials + 1, float(trials)), confidence)
    tails = [chance_of(range(hits, trials + 1), trials, low[hits]) for hits in range(1, trials + 1)]
    tails += [chance_of(range(hits + 1), trials, high[hits]) for hits in range(trials)]
    assert tails == pytest.approx([(1 - confidence) / 2] * 2 * trials, rel=1e-8)
    assert (low[0], high[-1]) == (0, 1)


def test_the_two_by_two_table():
    found = accuracy(RANKING, 0.5)
    assert (found.tp, found.fp, found.fn, found.tn) == (24, 14, 6, 56)
    assert [getattr(found, each).value for each in MEASURES] == pytest.approx([0.8, 0.8, 24 / 38, 56 / 62, 4, 0.25])
    assert (found.j, found.correct, found.prevalence) == pytest.approx((0.6, 0.8, 0.3))
    assert chance_of(range(24, 39), 38, found.ppv.ci.low) == pytest.approx(0.025)
    assert chance_of(range(57), 62, found.npv.ci.high) == pytest.approx(0.025)


@pytest.mark.parametrize("prevalence", [0.01, 0.3, 0.9])
def test_predictive_values_by_bayes_rule_with_mercaldos_intervals(prevalence):
    found, se, sp = accuracy(RANKING, 0.5, prevalence=prevalence), 0.8, 0.8
    for estimate, odds, variance in (
        (found.ppv, se * prevalence / ((1 - sp) * (1 - prevalence)), (1 - se) / se / 30 + sp / (1 - sp) / 70),
        (found.npv, sp * (1 - prevalence) / ((1 - se) * prevalence), se / (1 - se) / 30 + (1 - sp) / sp / 70),
    ):
        expected = odds * np.exp(Z * math.sqrt(variance) * np.array([0, -1, 1]))
        assert (estimate.value, *estimate.ci) == pytest.approx(expected / (1 + expected), rel=1e-12)


def test_when_nobody_is_positive_the_positive_measures_are_undefined():
    found = accuracy(RANKING, 2)
    assert np.isnan([found.ppv.value, *found.ppv.ci, found.lr_positive.value, *found.lr_negative.ci]).all()
    assert (found.npv.value, found.lr_negative.value) == (0.7, 1)


def test_all_thresholds_at_once_equal_each_alone():
    ranking = ranking_of([4, 6, 8, 9, 10], [1, 2, 4, 5, 7])
    points = np.arange(len(ranking.curve.scores) + 1)
    table = measures(cells_at(ranking.curve, points), 0.9, 0.2)
    for point in points:
        alone = accuracy(ranking, ranking.curve.threshold(point), 0.9, 0.2)
        expected = [[value, *ci] for value, ci in (getattr(alone, each) for each in ALL_MEASURES)]
        if (ratio := alone.diagnostic_odds_ratio.value) in (0, np.inf):  # its finite limit is found for one table only
            expected[ALL_MEASURES.index("diagnostic_odds_ratio")][2 if ratio == 0 else 1] = np.nan
        np.testing.assert_allclose(table[:, :, point], expected, rtol=1e-9)
