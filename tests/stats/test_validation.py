import numpy as np
import pytest

from rocwise.stats.curve import Sample, rank
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.validation import validate
from support.resampled import made_up, multiplicities, run
from support.studies import ranking_of
from tools.simulate.cutoffs import NORMAL, errors

YOUDEN = Criterion("youden")
CRITERIA = (
    YOUDEN,
    Criterion("corner"),
    Criterion("cost", cost_ratio=2.0),
    Criterion("sensitivity", 0.8),
    Criterion("specificity", 0.8),
)


def by_hand(scores, ranking, plan, criterion):
    """Builds each resample as a study of its own, and applies its cut-off to the rows left out."""
    is_case, direction, sign = ranking.sample.is_case, ranking.curve.direction, ranking.curve.sign
    winners, called_out, state_out, cells = [], [], [], []
    for times in multiplicities(plan):
        rows = np.repeat(np.arange(len(scores)), times.astype(np.intp))
        curve = rank(scores[rows], Sample(is_case[rows]), direction).curve
        threshold = curve.threshold(best_points(curve, criterion)[-1])
        winners.append(ranking.curve.point(threshold))
        called_out += list(sign * scores[times == 0] >= sign * threshold)
        state_out += list(is_case[times == 0])
        right = (sign * scores >= sign * threshold) == is_case
        cells.append([[(right * each)[rows].sum() for rows in (is_case, ~is_case)] for each in (times, 1)])
        cells[-1].append([times[is_case].sum(), times[~is_case].sum()])
    called, ill = np.array(called_out), np.array(state_out)
    in_bag, in_sample, drawn = np.mean(cells, axis=0)
    optimism = (in_bag / drawn - in_sample / [is_case.sum(), (~is_case).sum()]).clip(min=0)
    return sorted(winners), optimism, (called[ill].mean(), 1 - called[~ill].mean())


@pytest.mark.parametrize("design", [{}, {"tied": True}, {"clusters": 3}])
@pytest.mark.parametrize("direction", ["high", "low"])
def test_matches_choosing_the_cutoff_in_each_resample_by_hand(design, direction):
    scores, ranking = made_up(40, 50, shift=2, **design)
    scores = scores if direction == "high" else -scores
    ranking = rank(scores, ranking.sample, direction)
    plan = BootstrapSpec(ranking.sample, 60, 4)
    (found,) = run(validate(plan, (ranking,), CRITERIA))
    for criterion, validation in found.cutoffs.items():
        winners, optimism, out_of_bag = by_hand(scores, ranking, plan, criterion)
        assert validation.winners.tolist() == winners
        assert validation.out_of_bag == pytest.approx(out_of_bag)
        point = best_points(ranking.curve, criterion)[-1]
        apparent = np.array([ranking.curve.tpr[point], 1 - ranking.curve.fpr[point]])
        if criterion == YOUDEN:
            optimism *= (optimism.sum() + max(apparent.sum() - sum(out_of_bag), 0)) / 2 / optimism.sum()
        assert (validation.sensitivity, validation.specificity) == pytest.approx(apparent - optimism)


def test_every_platform_gets_the_same_figures():
    ranking = made_up(50, 150)[1]
    (found,) = run(validate(BootstrapSpec(ranking.sample, 2000, 2027), (ranking,), (YOUDEN,)))
    validation = found.cutoffs[YOUDEN]
    assert (*validation.out_of_bag, *found.area.estimate(0.95).ci) == (
        0.7156905714129185,
        0.6013543567259425,
        0.6283966666666666,
        0.7933499999999999,
    )


def test_other_markers_and_criteria_change_nothing():
    scores, ranking = made_up()
    other, plan = rank(scores**2, ranking.sample), BootstrapSpec(ranking.sample, 100, 1)
    alone = run(validate(plan, (ranking,), (YOUDEN,)))[0].cutoffs[YOUDEN]
    among = run(validate(plan, (other, ranking), CRITERIA[::-1]))[1].cutoffs[YOUDEN]
    assert (alone.winners.tolist(), alone.j) == (among.winners.tolist(), among.j)


def test_shares_won_sum_to_one_and_the_interval_holds_most():
    ranking = made_up(tied=True)[1]
    found = run(validate(BootstrapSpec(ranking.sample, 500, 1), (ranking,), (YOUDEN,)))[0].cutoffs[YOUDEN]
    (points, shares), (low, high) = found.wins, found.interval(0.8)
    thresholds = ranking.curve.thresholds(points)
    assert shares.sum() == pytest.approx(1)
    assert shares.tolist() == [found.share_won(point) for point in points]
    assert shares[(low < thresholds) & (thresholds < high)].sum() < 0.8
    assert shares[(low <= thresholds) & (thresholds <= high)].sum() >= 0.8


@pytest.mark.parametrize("huge", [np.inf, 1.7e308])
def test_extreme_scores_give_usable_cutoffs(huge):
    ranking = ranking_of([huge] * 5 + [1.0], [-huge] * 5 + [0.0])
    found = run(validate(BootstrapSpec(ranking.sample, 300, 1), (ranking,), (YOUDEN,)))[0].cutoffs[YOUDEN]
    assert set(found.winners.tolist()) <= {1, 2, 3}
    assert found.j > 0.7


def test_a_useless_marker_validates_near_zero():
    js = []
    for seed in range(30):
        ranking = made_up(50, 50, seed=seed, shift=0)[1]
        js.append(run(validate(BootstrapSpec(ranking.sample, 100, 1), (ranking,), (YOUDEN,)))[0].cutoffs[YOUDEN].j)
    assert abs(np.nanmean(js)) < 0.04


def test_the_range_of_cutoffs_leaves_out_resamples_that_have_none():
    ranking = ranking_of([1, 2, 2, 3, 3, 3, 1, 2], [1, 1, 2, 2, 3, 3, 3, 2])
    found = run(validate(BootstrapSpec(ranking.sample, 400, 1), (ranking,), (YOUDEN,)))[0].cutoffs[YOUDEN]
    assert found.share_without_cutoff > 0.025
    assert found.interval(0.95) == (1.5, 2.5)


def test_validated_rates_are_nearer_the_truth_than_apparent_or_out_of_bag_ones():
    random = np.random.RandomState(1)
    found = np.array([errors(NORMAL, 30, 90, YOUDEN, random) for _ in range(150)])
    apparent, validated, out_of_bag = np.square(found).sum(axis=(0, 2))
    assert validated < min(apparent, out_of_bag)
    assert abs(found[:, 1].sum(axis=1).mean()) < 0.02
