import numpy as np
import pytest

from rocwise.stats.auc import area
from rocwise.stats.bootstrapped import bootstrap, observed, paired_differences
from rocwise.stats.curve import rank
from rocwise.stats.curve_statistic_intervals import partial_differences, partial_estimate, rate_estimate
from rocwise.stats.curve_statistics import PartialArea, RateAt, whole_area
from rocwise.stats.delong import covariance
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.student import critical_t, two_sided_t_p
from support.resampled import made_up, run
from support.studies import ranking_of


@pytest.mark.parametrize("tied", [False, True])
@pytest.mark.parametrize(("low", "high"), [(0.8, 1), (0, 1), (0.33, 0.71), (0, 0.05)])
def test_partial_areas_match_numerical_integration(tied, low, high):
    ranking = made_up(tied=tied)[1]
    curve, middles = ranking.curve, low + (high - low) * (np.arange(200_000) + 0.5) / 200_000
    over_specificity = np.interp(1 - middles, curve.fpr, curve.tpr).mean() * (high - low)
    over_sensitivity = np.interp(middles, curve.tpr, 1 - curve.fpr).mean() * (high - low)
    assert observed(PartialArea("specificity", low, high), ranking) == pytest.approx(over_specificity, abs=1e-5)
    assert observed(PartialArea("sensitivity", low, high), ranking) == pytest.approx(over_sensitivity, abs=1e-5)


def test_the_whole_range_gives_the_auc_even_with_a_billion_participants():
    ranking = made_up(tied=True, weights=3 * 10**7)[1]
    assert observed(whole_area, ranking) == pytest.approx(area(ranking).auc, rel=1e-14)
    assert observed(PartialArea("sensitivity", 0, 1), ranking) == pytest.approx(area(ranking).auc, rel=1e-14)


def test_standardizing_matches_scikit_learn():
    metrics = pytest.importorskip("sklearn.metrics")
    (scores, ranking), reading = made_up(tied=True), PartialArea("specificity", 0.75, 1)
    expected = metrics.roc_auc_score(ranking.sample.is_case, scores, max_fpr=0.25)
    assert reading.standardized(observed(reading, ranking)) == pytest.approx(expected, rel=1e-12)


def test_a_fixed_rate_on_a_vertical_jump_takes_its_top():
    ranking = ranking_of([20, 9.5, 9.4, 9.3, 0], range(1, 11))  # 1 - .9 is just under .1 in floating point
    assert observed(RateAt("specificity", 0.9), ranking) == 0.8
    assert observed(RateAt("specificity", 1.0), ranking) == 0.2
    assert observed(RateAt("sensitivity", 0.8), ranking) == 0.9


def test_a_fixed_rate_within_a_tie_is_interpolated():
    assert observed(RateAt("specificity", 0.75), ranking_of([2, 1], [1, 0])) == 0.75


@pytest.mark.parametrize("design", [{}, {"weights": 10**5}, {"clusters": 3}])
def test_the_bootstrap_error_of_a_difference_is_near_delongs(design):
    scores, first = made_up(80, 120, **design)
    second = rank(scores + made_up(80, 120, seed=1)[0], first.sample)
    (pair,) = paired_differences(
        run(bootstrap(BootstrapSpec(first.sample, 2000, 1), (first, second), whole_area)), 0.95
    )
    assert pair.se**2 == pytest.approx(np.array([1, -1]) @ covariance([first, second]) @ [1, -1], rel=0.15)


def test_a_marker_does_not_differ_from_its_copy():
    scores, first = made_up()
    reading, plan = PartialArea("specificity", 0.8, 1), BootstrapSpec(first.sample, 50, 1)
    pairs = paired_differences(run(bootstrap(plan, (first, rank(np.exp(scores), first.sample)), reading)), 0.95)
    (pair,) = partial_differences(pairs, reading, first.sample, 0.95)
    assert (pair.difference, pair.z, pair.p) == (0, 0, 1)


def test_separation_gives_no_interval_of_zero_width():
    ranking = ranking_of(range(50, 100), range(50))
    plan, partial, rate = (
        BootstrapSpec(ranking.sample, 50, 1),
        PartialArea("specificity", 0.8, 1),
        RateAt("specificity", 0.8),
    )
    (areas,), (rates,) = (run(bootstrap(plan, (ranking,), reading)) for reading in (partial, rate))
    assert np.isnan(partial_estimate(areas, partial, ranking.sample, 0.95).ci).all()
    assert rate_estimate(rates, rate, ranking.sample, 0.95).ci == pytest.approx((0.9289, 1), abs=1e-4)


def test_a_specificity_beyond_the_controls_has_no_lower_limit():
    ranking, reading = made_up(50, 50)[1], RateAt("specificity", 0.99)
    (found,) = run(bootstrap(BootstrapSpec(ranking.sample, 50, 1), (ranking,), reading))
    assert rate_estimate(found, reading, ranking.sample, 0.95).ci.low == 0


@pytest.mark.parametrize(("df", "t"), [(2, 4.302653), (10, 2.228139), (120, 1.979930), (10**8, 1.959964)])
def test_students_t_matches_its_table(df, t):
    assert critical_t(0.95, df) == pytest.approx(t, abs=1e-6)
    assert two_sided_t_p(-t, df) == pytest.approx(0.05, abs=2e-5)
