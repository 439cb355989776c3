import numpy as np
import pytest

from rocwise.stats.sorting import by_counting, by_radix, distinct, rising_order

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


@pytest.mark.parametrize(
    ("scores", "is_counted"),
    [
        (np.rint(NORMAL), True),
        (NORMAL.round(2), True),
        (np.where(NORMAL > 1, np.nan, 70 + NORMAL.round(1)), True),
        ((NORMAL / 1e4).round(6), True),
        (np.zeros(5000), True),
        (NORMAL.round(5), False),
        (np.append(NORMAL.round(1), [0.5, 0.1 + 0.2]), False),
        (np.append(np.rint(NORMAL), [0, np.inf]), False),
        (2.0**53 + 2 * np.rint(NORMAL), False),
        (np.full(5000, np.nan), False),
    ],
)
def test_every_row_keeps_its_very_score(scores, is_counted):
    assert (by_counting(scores) is not None) == is_counted
    values, places = distinct(scores)
    np.testing.assert_array_equal(values[places], scores)
    numbers = values[: np.count_nonzero(~np.isnan(values))]
    assert np.all(numbers[1:] > numbers[:-1])
