"""The area under one curve, with its standard errors, intervals and test."""

import math
from typing import Literal, NamedTuple

import numpy as np

from rocwise.stats import delong
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import NO_INTERVAL, Interval, critical_z, logit_interval, normal_interval, two_sided_p

SMALL_GROUP = 30
HIGH_AREA = 0.9


class Pairs(NamedTuple):
    """Every case set against every control."""

    wins: int
    ties: int
    losses: int

    @property
    def auc(self) -> float:
        return (2 * self.wins + self.ties) / (2 * sum(self))


class Area(NamedTuple):
    auc: float
    pairs: Pairs
    se_delong: float
    se_hanley_mcneil: float
    se: float  # behind the intervals: DeLong's, or Obuchowski's with clusters
    ci_delong: Interval
    ci_logit: Interval
    ci_score: Interval
    ci_method: Literal["delong", "logit", "score"]  # which interval to quote
    z: float
    p: float

    @property
    def ci(self) -> Interval:
        return {"delong": self.ci_delong, "logit": self.ci_logit, "score": self.ci_score}[self.ci_method]

    @property
    def gini(self) -> float:
        return 2 * self.auc - 1


def count_pairs(curve: Curve) -> Pairs:
    losses, ties = int(curve.cases_at @ curve.fp[:-1]), int(curve.cases_at @ curve.controls_at)
    return Pairs(curve.cases * curve.controls - ties - losses, ties, losses)


def area(
    ranking: Ranking, confidence: float = 0.95, interval: Literal["delong", "logit", "score"] | None = None
) -> Area:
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
    z = (auc - 0.5) / math.sqrt((m + n + 1) / (12 * m * n))
    low, high = normal_interval(auc, se, confidence)
    # The symmetric interval covers too seldom near the ends and in small groups, and has no width without variance.
    is_skewed = max(auc, 1 - auc) >= HIGH_AREA or min(sample.subjects) < SMALL_GROUP
    return Area(
        auc=auc,
        pairs=pairs,
        se_delong=se_delong,
        se_hanley_mcneil=se_hanley_mcneil,
        se=se,
        ci_delong=Interval(max(low, 0.0), min(high, 1.0)) if se > 0 else NO_INTERVAL,
        ci_logit=logit_interval(auc, se, confidence) if se > 0 else NO_INTERVAL,
        ci_score=score_interval(auc, m, n, confidence),
        ci_method="score" if se == 0 else interval or ("logit" if is_skewed else "delong"),
        z=z,
        p=two_sided_p(z),
    )


def _hanley_mcneil_se(curve: Curve, auc: float, of_cases: float, of_controls: float) -> float:
    """Hanley and McNeil (1982), with Q1 and Q2 counted from the data: each is a placement's mean square, plus ties."""
    m, n = float(curve.cases), float(curve.controls)
    levels = np.flatnonzero(np.logical_and(curve.cases_at, curve.controls_at))
    cases, controls = curve.cases_at[levels].astype(float), curve.controls_at[levels].astype(float)
    tied = cases * controls
    q1_excess = of_controls + float(tied @ cases) / (12 * n * m * m)
    q2_excess = of_cases + float(tied @ controls) / (12 * m * n * n)
    return math.sqrt((auc * (1 - auc) + (m - 1) * q1_excess + (n - 1) * q2_excess) / (m * n))


def score_interval(auc: float, cases: float, controls: float, confidence: float) -> Interval:
    """Newcombe's (2006) method 5: the areas from which the observed one is within z of their own standard errors."""
    z, spare = critical_z(confidence), (cases + controls) / 2 - 1

    def limit(outside: float) -> float:
        inside = auc
        for _ in range(55):
            a = (inside + outside) / 2
            variance = a * (1 - a) * (1 + spare * ((1 - a) / (2 - a) + a / (1 + a))) / (cases * controls)
            inside, outside = (a, outside) if (a - auc) ** 2 <= z * z * variance else (inside, a)
        return inside

    return Interval(limit(0.0), limit(1.0))
