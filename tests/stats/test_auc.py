"""Areas and their covariances, against every pair written out."""

import math
from statistics import NormalDist

import numpy as np
import pytest

import rocwise
from rocwise.stats import delong
from rocwise.stats.auc import area
from rocwise.stats.auc_interval import Uncertainty
from rocwise.stats.curve import Sample, rank
from support.studies import ranking_of, tied_scores

seeded = pytest.mark.parametrize("seed", range(6))


def outcomes(scores, is_case):
    """Cases by controls: 1 for a win, a half for a tie."""
    return (np.sign(scores[is_case][:, None] - scores[~is_case]) + 1) / 2


@seeded
def test_areas_and_delongs_covariances(seed, monkeypatch):
    monkeypatch.setattr(delong, "_CELLS_AT_ONCE", 20)  # several batches
    scores, is_case = tied_scores(seed, markers=3)
    pairs = np.stack([outcomes(each, is_case) for each in scores])
    expected = np.cov(pairs.mean(axis=2)) / sum(is_case) + np.cov(pairs.mean(axis=1)) / sum(~is_case)
    sample = Sample(is_case)
    rankings = [rank(scores[0], sample), rank(-scores[1], sample, "low"), rank(np.exp(scores[2]), sample)]
    assert delong.covariance(rankings) == pytest.approx(expected, rel=1e-12)
    for ranking, each, variance in zip(rankings, pairs, np.diag(expected), strict=True):
        found = area(ranking)
        assert found.pairs == tuple(np.count_nonzero(each == outcome) for outcome in (1, 0.5, 0))
        assert (found.auc, found.gini) == pytest.approx((each.mean(), 2 * each.mean() - 1), rel=1e-12)
        assert (found.se_delong**2, delong.variance(ranking.curve)) == pytest.approx((variance, variance), rel=1e-12)


@seeded
def test_hanley_and_mcneil_from_every_triple(seed):
    """Q1 is the chance that two cases both outrank a control, when ties are broken at random."""
    (scores,), is_case = tied_scores(seed)
    pairs = outcomes(scores, is_case)
    (m, n), auc = pairs.shape, pairs.mean()
    q1, q2 = (
        np.mean([np.where(np.outer(row, row) == 0.25, 1 / 3, np.outer(row, row)) for row in each])
        for each in (pairs.T, pairs)
    )
    expected = (auc * (1 - auc) + (m - 1) * (q1 - auc**2) + (n - 1) * (q2 - auc**2)) / (m * n)
    assert area(rank(scores, Sample(is_case))).se_hanley_mcneil ** 2 == pytest.approx(expected, rel=1e-10)


def test_the_symmetric_interval_is_clipped_and_follows_the_confidence():
    ranking = ranking_of([4, 6, 8, 9, 10], [1, 2, 3, 5, 7])
    assert area(ranking).ci_delong == pytest.approx((0.88 - 1.959964 * 0.113137, 1), abs=1e-6)
    assert area(ranking, 0.5).ci_delong == pytest.approx((0.88 - 0.0763098, 0.88 + 0.0763098), abs=1e-6)
    assert area(ranking_of([4, 6, 8, 9, 10], [1, 2, 3, 5, 7], "low")).ci_delong.low == 0


@pytest.mark.parametrize(("auc", "m", "n"), [(1, 5, 5), (0, 8, 40), (0.5, 10, 10), (0.93, 20, 100)])
@pytest.mark.parametrize("confidence", [0.9, 0.99])
def test_the_score_limits_solve_newcombes_equation(auc, m, n, confidence):
    low, high = Uncertainty(auc, 0, m, n, 1).interval("score", NormalDist().inv_cdf((1 + confidence) / 2))
    assert 0 <= low <= auc <= high <= 1 and high - low > 0.05
    for limit in (low, high):
        q1, q2, mean_size = limit / (2 - limit), 2 * limit**2 / (1 + limit), (m + n) / 2
        variance = (limit * (1 - limit) + (mean_size - 1) * (q1 + q2 - 2 * limit**2)) / (m * n)
        assert abs(limit - auc) == pytest.approx(NormalDist().inv_cdf((1 + confidence) / 2) * math.sqrt(variance))


@seeded
@pytest.mark.parametrize("method", [None, "delong", "logit", "score"])
def test_at_one_less_p_the_interval_just_reaches_a_half(seed, method):
    random = np.random.RandomState(seed)
    ranking = ranking_of(np.round(random.normal(0.3, 2, 20)), np.round(random.normal(0, 1, 150)))
    found = area(ranking, interval=method)
    assert area(ranking, 1 - found.p, method).ci[found.auc < 0.5] == pytest.approx(0.5, abs=1e-9)


@seeded
def test_the_default_interval_takes_the_outer_limits(seed):
    (scores,), is_case = tied_scores(seed)
    ranking, tied, total = rank(scores, Sample(is_case)), np.unique(scores, return_counts=True)[1], len(scores)
    shares = np.array([np.mean(scores[is_case] == x) + np.mean(scores[~is_case] == x) for x in set(scores)]) / 2
    factor = max(1 - (tied**3 - tied).sum() / (total**3 - total), 1 - (shares**3).sum())
    scaled_z = NormalDist().inv_cdf(0.975) * math.sqrt(factor)
    found, score = area(ranking), area(ranking, 2 * NormalDist().cdf(scaled_z) - 1).ci_score
    assert found.ci == pytest.approx((min(score.low, found.ci_logit.low), max(score.high, found.ci_logit.high)))


def test_heavy_ties_do_not_hide_a_difference(shared):
    path = shared / "inputs/traps/heavy-ties.csv"
    report = rocwise.analyze(path, state="y", markers={"score": "high"}, weight="n", bootstrap=0)
    (marker,) = report.to_dict()["markers"]
    assert marker["ci"][0] > 0.5 and marker["p"] < 0.01
    assert marker["mann_whitney"] == pytest.approx({"p": 0.00165, "p_uncorrected": 0.179}, rel=0.004)
