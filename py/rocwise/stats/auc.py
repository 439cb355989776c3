"""The area under one curve, with its standard errors, intervals and test."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.stats import delong
from rocwise.stats.auc_interval import Method, PublishedMethod, Uncertainty
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import NO_INTERVAL, Interval, critical_z, two_sided_p

SMALL_GROUP = 30


class Pairs(NamedTuple):
    """Every case set against every control."""

    wins: int
    ties: int
    losses: int

    @property
    def auc(self) -> float:
        return (2 * self.wins + self.ties) / (2 * sum(self))


class MannWhitney(NamedTuple):
    """Two-sided, by the normal approximation with no continuity correction."""

    p: float
    p_uncorrected: float  # for ties


class Auc(NamedTuple):
    auc: float
    pairs: Pairs
    se_delong: float
    se_hanley_mcneil: float
    se: float  # behind the intervals: DeLong's, or Obuchowski's with clusters
    ci: Interval  # the one to quote
    ci_method: Method
    ci_delong: Interval
    ci_logit: Interval
    ci_score: Interval
    z: float  # against .5, from the quoted interval
    p: float
    mann_whitney: MannWhitney | None  # it holds only for independent rows
    uncertainty: Uncertainty

    @property
    def gini(self) -> float:
        return 2 * self.auc - 1


def count_pairs(curve: Curve) -> Pairs:
    losses, ties = int(curve.cases_at @ curve.fp[:-1]), int(curve.cases_at @ curve.controls_at)
    return Pairs(curve.cases * curve.controls - ties - losses, ties, losses)


def area(ranking: Ranking, confidence: float = 0.95, interval: PublishedMethod | None = None) -> Auc:
    """`interval` replaces the default one. An area with no estimated variance always has the score interval."""
    curve, sample = ranking.curve, ranking.sample
    m, n = float(curve.cases), float(curve.controls)
    pairs = count_pairs(curve)
    auc = pairs.auc
    of_cases, of_controls = delong.placement_variances(curve)
    se = se_delong = math.sqrt(of_cases / (m - 1) + of_controls / (n - 1))
    se_hanley_mcneil = _hanley_mcneil_se(curve, auc, of_cases, of_controls)
    if sample.clusters is not None:
        se = math.sqrt(delong.covariance([ranking])[0, 0])
        # What follows depends on group sizes alone, so it takes the sizes that independent rows would need.
        m, n = (m * (se_delong / se) ** 2, n * (se_delong / se) ** 2) if se > 0 else sample.subjects
    pooled, balanced = _tie_factors(curve)
    uncertainty, critical = Uncertainty(auc, se, m, n, max(pooled, balanced)), critical_z(confidence)
    method: Method = "score" if se == 0 else interval or "outer"
    z = uncertainty.z(method, 0.5)
    return Auc(
        auc=auc,
        pairs=pairs,
        se_delong=se_delong,
        se_hanley_mcneil=se_hanley_mcneil,
        se=se,
        ci=uncertainty.interval(method, critical),
        ci_method=method,
        ci_delong=uncertainty.interval("delong", critical) if se > 0 else NO_INTERVAL,
        ci_logit=uncertainty.interval("logit", critical) if se > 0 else NO_INTERVAL,
        ci_score=uncertainty.interval("score", critical),
        z=z,
        p=two_sided_p(z),
        mann_whitney=_mann_whitney(uncertainty, pooled) if sample.clusters is None else None,
        uncertainty=uncertainty,
    )


def _tie_factors(curve: Curve) -> tuple[float, float]:
    """The share of a rank variance that ties leave: in the pooled sample, and with the two groups weighted equally.

    The first is 1 - Σ(t³ - t) / (N³ - N) over the groups of t tied scores. It is too small for an interval when a
    large group is mostly tied and a small one is not.
    """
    total = float(curve.cases + curve.controls)
    if len(curve.scores) == total:
        return 1.0, 1.0
    tied = np.add(curve.cases_at, curve.controls_at, dtype=float)
    cube = total * total * total
    pooled = (cube - _sum_of_cubes(tied)) / (cube - total)
    doubled_shares = np.divide(curve.cases_at, curve.cases, out=tied)
    doubled_shares += curve.controls_at / curve.controls
    return pooled, 1 - _sum_of_cubes(doubled_shares) / 8


def _sum_of_cubes(values: Floats) -> float:
    return float(np.einsum("i,i,i->", values, values, values))


def _mann_whitney(uncertainty: Uncertainty, tie_factor: float) -> MannWhitney:
    """At .5, Newcombe's variance is Mann and Whitney's (1947)."""
    z = uncertainty.z("score", 0.5)
    return MannWhitney(two_sided_p(z and z / math.sqrt(tie_factor)), two_sided_p(z))


def _hanley_mcneil_se(curve: Curve, auc: float, of_cases: float, of_controls: float) -> float:
    """Hanley and McNeil (1982), with Q1 and Q2 counted from the data: each is a placement's mean square, plus ties."""
    m, n = float(curve.cases), float(curve.controls)
    levels = np.flatnonzero(np.logical_and(curve.cases_at, curve.controls_at))
    cases, controls = curve.cases_at[levels].astype(float), curve.controls_at[levels].astype(float)
    tied = cases * controls
    q1_excess = of_controls + float(tied @ cases) / (12 * n * m * m)
    q2_excess = of_cases + float(tied @ controls) / (12 * m * n * n)
    return math.sqrt((auc * (1 - auc) + (m - 1) * q1_excess + (n - 1) * q2_excess) / (m * n))
