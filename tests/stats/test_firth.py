import math

import numpy as np
import pytest

from rocwise.stats import firth
from support.risks import finished

IS_CASE = np.arange(14) >= 7
DESIGN = np.array(
    [
        np.ones(14),
        [1, 2, 2.5, 3, 4, 4.5, 5, 5.5, 6, 7, 7.5, 9, 10, 12],
        [0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 1],
    ]
)
ONES, WEIGHTS = np.ones(14, dtype=np.int64), np.array([2, 1, 3, 1, 1, 2, 1, 1, 2, 1, 1, 3, 1, 2], dtype=np.int64)


# From R: glm(y ~ x + z, binomial, weights = w, method = "brglmFit", type = "AS_mean", epsilon = 1e-13), in brglm2.
@pytest.mark.parametrize(
    ("weights", "coefficients", "errors"),
    [
        (ONES, [-6.0063954650533, 1.1458907792960, -0.0877286440165], [3.399819395135, 0.648931712305, 1.779773401912]),
        (WEIGHTS, [-8.720847473485, 1.669515258193, -0.130651760757], [4.537647125280, 0.866108643178, 1.702860390212]),
    ],
)
def test_separated_groups_agree_with_brglm2(weights, coefficients, errors):
    found = finished(firth.fit(DESIGN, weights * IS_CASE, weights * ~IS_CASE))
    assert found.coefficients == pytest.approx(coefficients, rel=1e-7)
    assert np.sqrt(found.covariance.diagonal()) == pytest.approx(errors, rel=1e-7)


def test_a_table_with_an_empty_cell_gets_a_half_added_to_each():
    found = finished(firth.fit(np.array([[1.0, 1], [0, 1]]), np.array([3, 9]), np.array([12, 0])))
    assert found.coefficients[1] == pytest.approx(math.log(9.5 / 0.5 / (3.5 / 12.5)))


def test_the_profile_interval_and_test_agree_with_a_general_optimiser():
    optimize = pytest.importorskip("scipy.optimize")

    def loss(coefficients):
        linear = coefficients @ DESIGN
        information = (DESIGN / (2 + 2 * np.cosh(linear))) @ DESIGN.T
        return np.logaddexp(0, linear).sum() - linear @ IS_CASE - np.linalg.slogdet(information)[1] / 2

    counts = ONES * IS_CASE, ONES * ~IS_CASE
    found = finished(firth.fit(DESIGN, *counts))

    def deviance(slope):
        held = optimize.minimize(
            lambda free: loss(np.insert(free, 1, slope)), [-5 * slope, 0], method="Nelder-Mead", tol=1e-9
        )
        return 2 * (held.fun - loss(found.coefficients))

    limits = finished(firth.profile_interval(found, DESIGN, *counts, 1, 0.95, 0))
    assert list(map(deviance, limits)) == pytest.approx([3.841459] * 2, abs=1e-3)
    assert finished(firth.deviance(found, DESIGN, *counts, [1], 0.0, 0)) == pytest.approx(deviance(0.0), abs=1e-6)
