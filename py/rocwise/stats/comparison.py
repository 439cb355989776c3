"""Paired comparison of areas (DeLong et al., 1988)."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.stats.delong import NEGLIGIBLE
from rocwise.stats.intervals import NO_INTERVAL, Interval, normal_interval, two_sided_p
from rocwise.stats.special import chdtrc


class Difference(NamedTuple):
    first: int
    second: int
    difference: float
    se: float
    ci: Interval
    z: float
    p: float
    p_holm: float
    correlation: float


class Omnibus(NamedTuple):
    chi2: float
    df: int
    p: float


def differences(areas: Sequence[float], covariance: Floats, confidence: float) -> list[Difference]:
    """Every pair, first minus second. For independent groups the covariance matrix is diagonal."""
    rows = [_difference(i, j, areas, covariance, confidence) for i, j in combinations(range(len(areas)), 2)]
    return [row._replace(p_holm=p) for row, p in zip(rows, holm([row.p for row in rows]), strict=True)]


def against(reference: int, pairs: Sequence[Difference]) -> list[Difference]:
    """Each other area minus the reference's. Holm's adjustment counts only these comparisons."""
    rows = [_reversed(pair) for pair in pairs if pair.first == reference]
    rows = sorted(rows + [pair for pair in pairs if pair.second == reference])
    return [row._replace(p_holm=p) for row, p in zip(rows, holm([row.p for row in rows]), strict=True)]


def _reversed(pair: Difference) -> Difference:
    ci = Interval(-pair.ci.high, -pair.ci.low)
    return pair._replace(first=pair.second, second=pair.first, difference=-pair.difference, ci=ci, z=-pair.z)


def _difference(i: int, j: int, areas: Sequence[float], covariance: Floats, confidence: float) -> Difference:
    first, second, shared = float(covariance[i, i]), float(covariance[j, j]), float(covariance[i, j])
    difference, variance = areas[i] - areas[j], first + second - 2 * shared
    if variance > NEGLIGIBLE * (first + second):
        se = math.sqrt(variance)
        z, ci = difference / se, normal_interval(difference, se, confidence)
    else:
        se, z, ci = 0.0, 0.0 if difference == 0 else math.nan, NO_INTERVAL
    correlation = min(max(shared / math.sqrt(first * second), -1.0), 1.0) if min(first, second) > 0 else math.nan
    return Difference(i, j, difference, se, ci, z, two_sided_p(z), math.nan, correlation)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's (1979) step-down adjustment. Undefined values stay so, and are not counted."""
    defined = sorted((p, place) for place, p in enumerate(p_values) if not math.isnan(p))
    adjusted, largest = [math.nan] * len(p_values), 0.0
    for done, (p, place) in enumerate(defined):
        adjusted[place] = largest = max(largest, min(p * (len(defined) - done), 1.0))
    return adjusted


def omnibus(areas: Sequence[float], covariance: Floats) -> Omnibus:
    """That all areas are equal. The degrees of freedom are the rank, so a duplicate marker adds none."""
    contrast = np.hstack([np.ones((len(areas) - 1, 1)), -np.eye(len(areas) - 1)])
    variances, axes = np.linalg.eigh(contrast @ covariance @ contrast.T)
    gaps = axes.T @ contrast @ np.asarray(areas)
    varies = variances > NEGLIGIBLE * np.trace(covariance)
    df = int(np.count_nonzero(varies))
    if np.any(np.abs(gaps[~varies]) > 1e-6):  # a difference with no variance cannot be tested
        return Omnibus(math.nan, df, math.nan)
    chi2 = float(np.sum(gaps[varies] ** 2 / variances[varies]))
    return Omnibus(chi2, df, chdtrc(df, chi2))
