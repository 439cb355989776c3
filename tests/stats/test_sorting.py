import numpy as np
import pytest

from rocwise.stats.sorting import by_radix, rising_order

NORMAL = np.random.RandomState(1).normal(size=5000)
AWKWARD = [0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan, 1e308, -1e308, 5e-324, 1.0, 1 + 2e-16, 1e-50, -1e-50]


@pytest.mark.parametrize("sort", [by_radix, rising_order])
@pytest.mark.parametrize(
    "values", [NORMAL, np.rint(NORMAL), 1e9 + NORMAL, np.array(AWKWARD * 3), NORMAL[:0], NORMAL[::-3]]
)
def test_the_order_sorts(sort, values):
    order = sort(values)
    np.testing.assert_array_equal(values[order], np.sort(values))
    assert sorted(order) == list(range(len(values)))
