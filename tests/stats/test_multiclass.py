import math
from itertools import combinations

import numpy as np
import pytest

from rocwise.stats.curve import Sample, rank
from rocwise.stats.multiclass import ordered_states, scored_states
from rocwise.stats.special import expit, logit
from support.risks import delta_se, finished

RANDOM = np.random.default_rng(1)
STATES = np.arange(60) % 3
SCORES = np.round(STATES + 1.3 * RANDOM.normal(size=60))


def ordered(scores, states, weights=None, clusters=None, direction="high"):
    return finished(ordered_states(rank(scores, Sample(states > 0, weights, clusters), direction), states, 0.95))


def slow_volume(weights):
    x, y, z = np.ix_(*(SCORES[state == STATES] for state in range(3)))
    credit = (x < y) * (y < z) + ((x == y) * (y < z) + (x < y) * (y == z)) / 2 + (x == y) * (y == z) / 6
    return np.einsum("ijk,i,j,k", credit, *(weights[s == STATES] / weights[s == STATES].sum() for s in range(3)))


def slow_m(weights):
    credit = (np.sign(SCORES - SCORES[:, None]) + 1) / 2
    shares = [weights * (s == STATES) / weights[s == STATES].sum() for s in range(3)]
    return np.mean([low @ credit @ high for low, high in combinations(shares, 2)])


@pytest.mark.parametrize("clusters", [None, np.arange(60) // 4])
def test_volume_and_m_against_every_triple_and_pair(clusters):
    result = ordered(SCORES, STATES, None, clusters)
    for ours, slow in ((result.volume, slow_volume), (result.m, slow_m)):
        value = slow(np.ones(60))
        se = delta_se(slow, 60, clusters) * (math.sqrt(20 / 19) if clusters is None else 1)
        assert ours.value == pytest.approx(value)
        assert ours.ci == pytest.approx(expit(logit(value) + np.array([-1, 1]) * 1.959964 * se / value / (1 - value)))


def test_heavy_weights_and_a_falling_marker():
    weights = np.random.default_rng(2).integers(1, 10_000_000, 60, dtype=np.int64)
    result = ordered(-SCORES, STATES, weights, direction="low")
    assert (result.volume.value, result.m.value) == pytest.approx((slow_volume(weights), slow_m(weights)))


def test_a_constant_marker_is_chance_and_a_perfect_one_has_no_interval():
    constant, perfect = ordered(np.zeros(60), STATES), ordered(STATES + 0.0, STATES)
    assert (constant.volume.value, constant.m.value) == pytest.approx((1 / 6, 0.5))
    assert (perfect.volume.value, perfect.m.value) == (1, 1)
    assert all(math.isnan(each.ci.low) for each in (constant.volume, constant.m, perfect.volume, perfect.m))


def test_pairs_and_the_rest_agree_with_scikit_learn():
    auc = pytest.importorskip("sklearn.metrics").roc_auc_score
    states = np.arange(60) % 4
    result = ordered(SCORES, states)
    assert result.volume is None
    for higher, lower, area in result.pairs:
        rows = np.isin(states, [higher, lower])
        assert area.auc == pytest.approx(auc(states[rows] == higher, SCORES[rows]))
    expected = [auc(states != 0, SCORES), *(auc(states == state, SCORES) for state in (1, 2, 3))]
    assert [each.area.auc for each in result.against_rest] == pytest.approx(expected)


def test_class_probabilities_agree_with_scikit_learn():
    auc = pytest.importorskip("sklearn.metrics").roc_auc_score
    random = np.random.default_rng(3)
    states = random.choice(4, 200, p=[0.4, 0.3, 0.2, 0.1])
    odds = np.exp(random.normal(size=(200, 4)) + np.eye(4)[states])
    risks, sample = odds / odds.sum(axis=1, keepdims=True), Sample(states > 0)
    result = finished(scored_states([rank(each, sample) for each in risks.T], states, 0.95))
    assert result.m.value == pytest.approx(auc(states, risks, multi_class="ovo"))
    expected = auc(states, risks, multi_class="ovr", average=None)
    assert [each.area.auc for each in result.against_rest] == pytest.approx(expected)
