"""The distribution functions: against closed forms everywhere, and against scipy where it is installed."""

import math

import numpy as np
import pytest

from rocwise.stats import special
from rocwise.stats.student import critical_t, two_sided_t_p

SHARES = np.array([0, 1e-300, 1e-12, 5e-5, 0.025, 0.3, 0.5, 0.975, 1 - 1e-12, 1])
TAILS = [5e-5, 0.005, 0.025, 0.25, 0.5, 0.975, 0.99995]


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-10)


@pytest.mark.parametrize("p", TAILS)
def test_beta_quantiles_in_closed_form(p):
    sizes = 10.0 ** np.arange(8)
    assert_close(special.betaincinv(sizes, 1, p), p ** (1 / sizes))
    assert_close(special.betaincinv(1, sizes, p), -np.expm1(math.log1p(-p) / sizes))
    assert_close(special.betaincinv(0.5, 0.5, p), math.sin(math.pi * p / 2) ** 2)


def test_others_in_closed_form():
    assert_close(special.ndtr(special.ndtri(SHARES)), SHARES)
    assert_close(special.expit(special.logit(SHARES)), SHARES)
    assert_close(special.ndtri(0.975), 1.959963984540054)
    assert_close(special.chdtrc(1, 9), 2 * special.ndtr(-3))
    assert_close(special.chdtrc(2, 9), math.exp(-4.5))
    assert_close(critical_t(0.9, 1), math.tan(0.45 * math.pi))
    assert_close(two_sided_t_p(3, 2), 1 - 3 / math.sqrt(11))


@pytest.fixture
def scipy_special():
    return pytest.importorskip("scipy.special")


@pytest.mark.parametrize("p", TAILS)
@pytest.mark.parametrize("trials", [1, 2, 7.5, 30, 999, 10**4, 10**5, 10**6, 10**7])
def test_binomial_limits(scipy_special, trials, p):
    near_end = np.array([0.3, 1, 2, 3, 10, 50])
    hits = np.concatenate([near_end, trials + 1 - near_end, np.ceil(trials * np.linspace(0.002, 1, 25))])
    hits = hits[(hits > 0) & (hits < trials + 1)]
    assert_close(special.betaincinv(hits, trials - hits + 1, p), scipy_special.betaincinv(hits, trials - hits + 1, p))


@pytest.mark.parametrize(
    ("name", "values"),
    [("ndtr", np.linspace(-37, 9, 93)), ("expit", np.linspace(-700, 700, 57)), ("ndtri", SHARES), ("logit", SHARES)],
)
def test_normal_and_logistic(scipy_special, name, values):
    assert_close(getattr(special, name)(values), getattr(scipy_special, name)(values))


@pytest.mark.parametrize("df", [1, 2, 3, 4, 9, 50, 99])
def test_chi_square(scipy_special, df):
    values = [0, 1e-9, 0.5, 3.84, df, 5 * df, 1000, math.inf]
    assert_close([special.chdtrc(df, x) for x in values], scipy_special.chdtrc(df, values))


@pytest.mark.parametrize("df", [0.5, 1, 2, 3, 4.7, 25.2, 1000, 20_001, 1e7])
def test_students_t(scipy_special, df):
    assert_close(scipy_special.stdtr(df, critical_t(0.95, df)), 0.975)
    values = np.array([0, 0.7, 1.7, 2, 5, 30])
    assert_close([two_sided_t_p(-t, df) for t in values], 2 * scipy_special.stdtr(df, -values))


def test_students_t_at_odd_and_extreme_degrees_of_freedom():
    assert_close(two_sided_t_p(2, 3), 1 - 2 / math.pi * (math.atan(2 / math.sqrt(3)) + 2 * math.sqrt(3) / 7))
    assert_close(two_sided_t_p(1e8, 1), 2 / math.pi * math.atan(1e-8))
    assert_close(two_sided_t_p(2, math.inf), 2 * special.ndtr(-2))
    assert_close(critical_t(0.95, math.inf), special.ndtri(0.975))
    assert_close(two_sided_t_p(critical_t(0.99, 25.2), 25.2), 0.01)
    assert (two_sided_t_p(0, 7), two_sided_t_p(math.inf, 7)) == (1, 0)
    assert math.isnan(two_sided_t_p(math.nan, 7))


def test_a_thousand_hits_in_a_million(scipy_special):
    """At this very count scipy's own quantile is off by 1e-8, so its distribution function is the oracle."""
    assert_close(scipy_special.betainc(1000, 999_001, special.betaincinv(1000, 999_001, TAILS)), TAILS)
