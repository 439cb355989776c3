import math

import numpy as np
import pytest

from rocwise.stats.auc import count_pairs
from rocwise.stats.histogram import bars
from rocwise.stats.transforms import TRANSFORMS, logarithm, logistic_curve, ranks, rescored, same_order
from support.studies import ranking_of

_chance = np.random.default_rng(9)
SAMPLES = {
    "tied": ([1, 2, 2, 5, 7], [-3, 0, 1, 2, 2, 4]),
    "separated": ([6, 7, 8], [1, 2, 3]),
    "constant": ([4, 4], [4, 4, 4]),
    "tiny": ([2e-12, 4e-12], [1e-12, 3e-12]),
    "infinite": ([2, math.inf], [-math.inf, 1, 3]),
    "whole": (_chance.integers(20, 130, 300), _chance.integers(0, 100, 400)),
    "large": (_chance.normal(1, 1, 4000), _chance.normal(0, 1, 4000)),
}
AWKWARD = {
    "huge": ([1.7e308, 1e308], [-1.7e308, 0]),
    "next door": ([1 + 2**-52, 1], [1, 1]),
    "subnormal": ([5e-324, 1e-323], [0, 0]),
    "all infinite": ([math.inf], [-math.inf]),
    "outlier": (range(5, 200), [*range(150), 1e9]),
}


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize("kind", TRANSFORMS)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_rising_transform_keeps_the_curve(sample, kind, direction):
    curve = ranking_of(*SAMPLES[sample], direction).curve
    new = rescored(curve, TRANSFORMS[kind](curve).scores)
    assert (new.tp.tolist(), new.fp.tolist()) == (curve.tp.tolist(), curve.fp.tolist())


def test_the_curve_is_really_made_afresh():
    cases, controls = map(np.array, SAMPLES["tied"])
    curve = ranking_of(cases, controls).curve
    new = rescored(curve, (curve.scores - 3) ** 2)
    assert count_pairs(new) == count_pairs(ranking_of((cases - 3) ** 2, (controls - 3) ** 2).curve)
    assert count_pairs(new) != count_pairs(curve)


def test_the_formulas():
    curve = ranking_of(*SAMPLES["tied"]).curve
    assert logarithm(curve).scores == pytest.approx([math.log(score + 4) for score in (7, 5, 4, 2, 1, 0, -3)])
    assert ranks(curve).scores.tolist() == [11, 10, 9, 6.5, 3.5, 2, 1]
    fitted = logistic_curve(curve)
    residuals = curve.cases_at - fitted.scores * (curve.cases_at + curve.controls_at)
    assert fitted.kind == "fitted"
    assert [residuals.sum(), residuals @ curve.scores] == pytest.approx([0, 0], abs=1e-9)  # the likelihood equations
    assert logistic_curve(ranking_of(*SAMPLES["separated"]).curve).kind == "standardised"


def test_markers_in_the_same_order():
    cases, controls = map(np.array, SAMPLES["tied"])
    rankings = [
        ranking_of(cases, controls),
        ranking_of(cases[::-1], controls),  # the same curve, from other participants
        ranking_of(-cases, -controls, "low"),
        ranking_of(-cases, -controls),
        ranking_of(np.exp(cases), np.exp(controls)),
    ]
    assert same_order(rankings) == [[0, 2, 4]]


@pytest.mark.parametrize("direction", ["high", "low"])
@pytest.mark.parametrize("sample", [*SAMPLES, *AWKWARD])
def test_the_bars_hold_everyone(sample, direction):
    cases, controls = (SAMPLES | AWKWARD)[sample]
    made = bars(ranking_of(cases, controls, direction).curve)
    assert np.isfinite([made.left, made.right]).all()
    assert (made.left < made.right).all()
    edges = [-math.inf, *made.left[1:], math.inf]
    for scores, shares in ((cases, made.cases), (controls, made.controls)):
        assert shares == pytest.approx(np.histogram(scores, edges)[0] / len(scores))


def test_a_far_score_does_not_squeeze_the_rest():
    made = bars(ranking_of(*AWKWARD["outlier"]).curve)
    assert made.holds_tails
    assert made.right[-1] < 250
