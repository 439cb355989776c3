"""The usual tests of whether two independent groups differ in a characteristic. Each returns a two-sided p value."""

import math

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.stats.distribution import Summary
from rocwise.stats.intervals import two_sided_p
from rocwise.stats.special import chdtrc
from rocwise.stats.student import two_sided_t_p

_LEAST_EXPECTED = 5  # Cochran's rule for the chi-square test
_MOST_TABLES = 1_000_000


def mann_whitney(first: Counts, second: Counts) -> float:
    """From each group's count at each rising value; corrected for ties, and not for continuity."""
    a, b = first.astype(float), second.astype(float)
    m, n, tied = a.sum(), b.sum(), a + b
    u = a @ (np.cumsum(b) - b / 2)
    variance = m * n / 12 * (m + n + 1 - (tied**3 - tied).sum() / ((m + n) * (m + n - 1)))
    return two_sided_p((u - m * n / 2) / math.sqrt(variance)) if np.count_nonzero(tied) > 1 else math.nan


def welch(first: Summary, second: Summary) -> float:
    """Welch's (1947) t test, which does not assume equal variances."""
    a, b = first.sd**2 / first.n, second.sd**2 / second.n
    if not a + b > 0:
        return math.nan
    df = (a + b) ** 2 / (a**2 / (first.n - 1) + b**2 / (second.n - 1))
    return two_sided_t_p((first.mean - second.mean) / math.sqrt(a + b), df)


def _expected(table: Counts) -> Floats:
    expected: Floats = np.outer(table.sum(axis=1) / table.sum(), table.sum(axis=0))
    return expected


def is_sparse(table: Counts) -> bool:
    return bool(_expected(table).min() < _LEAST_EXPECTED)


def chi_square(table: Counts) -> float:
    """Pearson's test, with no continuity correction. The table has a row per level and a column per group."""
    expected = _expected(table)
    return chdtrc(len(table) - 1, float((np.square(table - expected) / expected).sum()))


def fisher(table: Counts) -> float | None:
    """Fisher's exact test, as Freeman and Halton (1951) extend it to more rows. None if the tables are too many."""
    column = table[:, table.sum(axis=0).argmin()]
    members = int(column.sum())
    *others, (last_total, last_count) = sorted(zip(table.sum(axis=1).tolist(), column.tolist(), strict=True))
    if math.prod(min(total, members) + 1 for total, _ in others) > _MOST_TABLES:
        return None
    # Every way of filling the rows but the largest, which takes whoever is left.
    taken, weights, observed = np.zeros(1, dtype=np.int64), np.zeros(1), 0.0
    for total, count in others:
        ways = _log_ways(total, 0, min(total, members))
        taken, weights = np.add.outer(taken, np.arange(len(ways))).ravel(), np.add.outer(weights, ways).ravel()
        observed += ways[count]
    left = members - taken
    is_possible = (left >= 0) & (left <= last_total)
    left, fewest = left[is_possible], int(left[is_possible].min())
    ways = _log_ways(last_total, fewest, int(left.max()))
    weights, observed = weights[is_possible] + ways[left - fewest], observed + ways[last_count - fewest]
    chances = np.exp(weights - weights.max())
    return min(float(chances[weights <= observed + 1e-7].sum() / chances.sum()), 1.0)


def _log_ways(total: int, fewest: int, most: int) -> Floats:
    """The log of `total` choose k, less a constant, for each k from `fewest` to `most`."""
    chosen = np.arange(fewest + 1, most + 1, dtype=np.float64)
    return np.append(0.0, np.cumsum(np.log((total - chosen + 1) / chosen)))
