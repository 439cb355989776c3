import math

import numpy as np
import pytest

from rocwise.stats.curve import Sample, rank
from rocwise.stats.precision_recall import average_precision, bootstrap_interval, with_interval
from rocwise.stats.resampling import BootstrapSpec, resample
from support.risks import delta_se, finished, risk_study
from support.studies import ranking_of


def slow_average(scores, is_case, weights, prevalence=None):
    if prevalence is not None:
        shares = prevalence / weights[is_case].sum(), (1 - prevalence) / weights[~is_case].sum()
        weights = weights * np.where(is_case, *shares)
    called = scores >= scores[is_case & (weights > 0)][:, None]
    return np.average(called @ (weights * is_case) / (called @ weights), weights=weights[is_case & (weights > 0)])


def test_worked_example():
    assert average_precision(ranking_of([9, 7, 7], [8, 7, 1]).curve) == pytest.approx((1 + 3 / 5 + 3 / 5) / 3)


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize("prevalence", [None, 0.02])
def test_agrees_with_scikit_learn(direction, prevalence):
    metrics = pytest.importorskip("sklearn.metrics")
    data = risk_study(1)
    is_case, counts = data["state"] == 1, np.random.default_rng(1).integers(1, 9, 300, dtype=np.int64)
    weights = counts.astype(float)
    if prevalence:
        weights *= np.where(is_case, prevalence / counts[is_case].sum(), (1 - prevalence) / counts[~is_case].sum())
    for scores in (data["a"], data["b"]):
        expected = metrics.average_precision_score(
            is_case, scores if direction == "high" else -scores, sample_weight=weights
        )
        curve = rank(scores, Sample(is_case, counts), direction).curve
        assert average_precision(curve, prevalence) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("clusters", [None, np.arange(90) // 3])
@pytest.mark.parametrize("prevalence", [None, 0.1])
def test_standard_error_is_the_delta_method(prevalence, clusters):
    data = risk_study(2, 90)
    scores, is_case = data["b"], data["state"] == 1
    result = with_interval(rank(scores, Sample(is_case, None, clusters)), prevalence, 0.95)
    assert result.value == pytest.approx(slow_average(scores, is_case, np.ones(90), prevalence))
    assert result.se == pytest.approx(delta_se(lambda w: slow_average(scores, is_case, w, prevalence), 90, clusters))


@pytest.mark.parametrize("prevalence", [None, 0.03])
def test_interval_covers_the_true_value(prevalence):
    random, is_case = np.random.default_rng(3), np.arange(500_000) < 100_000
    truth = average_precision(rank(random.normal(size=500_000) + is_case, Sample(is_case)).curve, prevalence)
    covered = 0
    for _ in range(600):
        is_case = random.random(250) < 0.2
        low, high = with_interval(rank(random.normal(size=250) + is_case, Sample(is_case)), prevalence, 0.95).ci
        covered += low < truth < high
    assert 0.93 < covered / 600 < 0.98


def test_at_the_samples_prevalence_the_interval_is_boyds():
    ranking = ranking_of([9, 7, 7], [8, 7, 1])
    value = (1 + 3 / 5 + 3 / 5) / 3
    logits = math.log(value / (1 - value)) + np.array([-1, 1]) * 1.959964 / math.sqrt(3 * value * (1 - value))
    assert with_interval(ranking, None, 0.95).ci == pytest.approx(1 / (1 + np.exp(-logits)), abs=1e-6)


def test_bootstrap_matches_a_loop_over_the_same_resamples():
    data = risk_study(4, 60)
    ranking = rank(data["b"], Sample(data["state"] == 1))
    plan = BootstrapSpec(ranking.sample, 80, 5)
    (drawn,) = finished(resample(plan, [lambda batch: batch.multiplicities]))
    values = [slow_average(data["b"], ranking.sample.is_case, weights) for weights in drawn]
    assert finished(bootstrap_interval(ranking, plan, 0.9)) == pytest.approx(np.quantile(values, [0.05, 0.95]))


def test_separation_and_a_constant_marker():
    perfect = with_interval(ranking_of([math.inf, 8, 7], [1, 2, -math.inf]), None, 0.95)
    assert perfect.value == 1
    assert math.isnan(perfect.ci.low)
    assert math.isnan(with_interval(ranking_of([1, 1], [1, 1, 1]), 0.03, 0.95).ci.low)
    assert average_precision(ranking_of([1], [1, 1, 1]).curve) == 0.25
    assert average_precision(ranking_of([1], [1, 1, 1]).curve, 0.03) == pytest.approx(0.03)
