"""The baseline table's tests, against scipy and against tables worked out elsewhere."""

import itertools
import math

import numpy as np
import pytest

from rocwise.stats import two_groups
from rocwise.stats.distribution import summary


def by_value(first, second):
    values = np.unique([*first, *second])
    return values, *(np.array([np.count_nonzero(group == value) for value in values]) for group in (first, second))


def skewed_and_tied(seed):
    random = np.random.RandomState(seed)
    return (random.lognormal(shift, 1, random.randint(4, 60)).round(seed % 2) for shift in (0.4, 0))


@pytest.mark.parametrize("seed", range(8))
def test_quantities_against_scipy(seed):
    stats = pytest.importorskip("scipy.stats")
    first, second = skewed_and_tied(seed)
    values, a, b = by_value(first, second)
    ranked = stats.mannwhitneyu(first, second, use_continuity=False, method="asymptotic")
    assert two_groups.mann_whitney(a, b) == pytest.approx(ranked.pvalue, rel=1e-9)
    welch = stats.ttest_ind(first, second, equal_var=False)
    assert two_groups.welch(summary(values, a), summary(values, b)) == pytest.approx(welch.pvalue, rel=1e-8)


@pytest.mark.parametrize("seed", range(8))
def test_counts_against_scipy(seed):
    stats = pytest.importorskip("scipy.stats")
    table = np.random.RandomState(seed).randint(1, 10 ** (1 + seed % 3), size=(2 + seed % 4, 2))
    assert two_groups.chi_square(table) == pytest.approx(stats.chi2_contingency(table, correction=False).pvalue)
    assert two_groups.fisher(table[:2]) == pytest.approx(stats.fisher_exact(table[:2]).pvalue, rel=1e-7)


def test_fishers_tea_taster():
    assert two_groups.fisher(np.array([[3, 1], [1, 3]])) == pytest.approx(34 / 70)


@pytest.mark.parametrize(
    "table", [[[3, 1], [0, 4], [2, 2]], [[1, 6], [4, 0], [0, 2], [3, 3]], [[0, 5], [0, 3], [4, 0]]]
)
def test_more_rows_against_counting_every_table(table):
    totals, first = [sum(row) for row in table], [row[0] for row in table]
    columns = (each for each in itertools.product(*(range(total + 1) for total in totals)) if sum(each) == sum(first))
    ways = [math.prod(map(math.comb, totals, column)) for column in columns]
    observed = math.prod(map(math.comb, totals, first))
    expected = sum(each for each in ways if each <= observed) / sum(ways)
    assert two_groups.fisher(np.array(table)) == pytest.approx(expected)


def test_fisher_is_quick_with_huge_counts_and_gives_up_on_too_many_tables():
    assert two_groups.fisher(np.array([[2, 0], [3 * 10**9, 3 * 10**9]], dtype=np.int64)) == pytest.approx(0.5)
    assert two_groups.fisher(np.array([[1, 1], *[[40, 40]] * 6])) is None
