"""The binormal curve, TPR = Φ(a + b Φ⁻¹(FPR)), by maximum likelihood on the ranks.

Dorfman and Alf's (1969) model for ratings. Continuous scores become ratings by merging runs of one class, which
loses nothing (Metz et al., 1998).
"""

import math
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.stats.auc import count_pairs
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import Estimate, Interval, normal_interval
from rocwise.stats.special import ndtr, ndtri

MAX_CATEGORIES = 200  # past this, neighbouring runs are pooled, so the fit costs the same at any size
_MAX_STEPS = 300
_VISIBLE_HOOK = 2.0  # a crossing of the chance line within this many deviates shows (Hillis & Berbaum, 2011)

Failure: TypeAlias = Literal["too_few_values", "degenerate", "no_convergence"]


class Binormal(NamedTuple):
    a: Estimate
    b: Estimate
    auc: Estimate
    se_a: float
    se_b: float
    se_auc: float
    categories: int

    def tpr(self, deviates: Floats) -> Floats:
        """The curve's height at the false positive rates whose normal deviates are given."""
        heights: Floats = ndtr(self.a.value + self.b.value * deviates)
        return heights

    @property
    def hook(self) -> float | None:
        """The false positive rate at which the curve visibly crosses the chance line."""
        a, slack = self.a.value, 1 - self.b.value
        return float(ndtr(a / slack)) if abs(a) < _VISIBLE_HOOK * abs(slack) else None


class _Group(NamedTuple):
    """One class's multinomial likelihood, as a function of its normal deviates at the boundaries."""

    counts: Floats
    deviates: Floats
    shares: Floats

    @property
    def log_likelihood(self) -> float:
        seen = self.counts > 0
        return float(self.counts[seen] @ np.log(self.shares[seen])) if np.all(self.shares[seen] > 0) else -math.inf

    @property
    def densities(self) -> Floats:
        return np.exp(-0.5 * self.deviates**2) / math.sqrt(2 * math.pi)

    def per_share(self, values: Floats) -> Floats:
        return np.divide(values, self.shares, out=np.zeros_like(values), where=self.counts > 0)

    def derivatives(self) -> tuple[Floats, Floats]:
        """The gradient and the observed information, which is tridiagonal."""
        density, first = self.densities, self.per_share(self.counts)
        second = self.per_share(first)
        gradient = -density * np.diff(first)
        beside = np.diag(-density[:-1] * density[1:] * second[1:-1], 1)
        return gradient, np.diag(self.deviates * gradient + density**2 * (second[:-1] + second[1:])) + beside + beside.T

    def influence(self, response: Floats) -> Floats:
        """What one member of each category adds to (a, b), given their response to the score of each deviate."""
        moved = self.per_share(np.diff(response * self.densities, prepend=0, append=0))
        centred: Floats = moved - (moved @ self.counts / self.counts.sum())[:, None]
        return centred


def fit(ranking: Ranking, confidence: float = 0.95) -> Binormal | Failure:
    curve = ranking.curve
    if len(curve.scores) < 3:
        return "too_few_values"
    points = _category_ends(curve)
    tp, fp = curve.tp[points].astype(float), curve.fp[points].astype(float)
    if _is_level(tp, fp) or _is_level(fp, tp):
        return "degenerate"
    counts = np.diff(tp), np.diff(fp)
    estimates = _start(count_pairs(curve).auc, tp, fp)
    groups = _groups(estimates, counts)
    for _ in range(_MAX_STEPS):
        gradient, information = _derivatives(estimates, groups)
        step = np.linalg.solve(information, gradient)
        if step @ gradient < 1e-16 * (tp[-1] + fp[-1]):
            return _summary(estimates, _covariance(ranking, points, estimates, groups, information), confidence)
        floor = sum(group.log_likelihood for group in groups) * (1 + 1e-13)
        while sum(group.log_likelihood for group in _groups(estimates + step, counts)) < floor:
            step /= 2
        estimates = estimates + step
        groups = _groups(estimates, counts)
    return "no_convergence"


def _category_ends(curve: Curve) -> Indices:
    """The curve's two ends and the points between its runs."""
    kind = np.sign(curve.cases_at).astype(np.int8) - np.sign(curve.controls_at).astype(np.int8)
    points = np.flatnonzero(np.concatenate([[True], (kind[1:] != kind[:-1]) | (kind[1:] == 0), [True]]))
    kept = np.linspace(0, len(points) - 1, min(len(points), MAX_CATEGORIES + 1))
    return points[np.rint(kept).astype(np.intp)]


def _is_level(along: Floats, across: Floats) -> bool:
    """Whether a flat or upright line fits every point, so that the likelihood has no maximum (Metz, 1989)."""
    inside = across[(along > 0) & (along < along[-1])]
    return len(inside) == 0 or bool(inside[0] == inside[-1])


def _start(auc: float, tp: Floats, fp: Floats) -> Floats:
    """a, b and the boundaries: equal spreads, and boundaries that give each category its pooled count."""
    a, grid = math.sqrt(2) * float(ndtri(min(max(auc, 1e-4), 1 - 1e-4))), np.linspace(-13, 13, 105)
    pooled = tp[-1] * ndtr(a + grid) + fp[-1] * ndtr(grid)
    return np.concatenate([[a, 1.0], np.interp((tp + fp)[1:-1], pooled, grid)])


def _groups(estimates: Floats, counts: tuple[Floats, Floats]) -> tuple[_Group, _Group]:
    of_cases, of_controls = estimates[0] + estimates[1] * estimates[2:], estimates[2:]
    return _Group(counts[0], of_cases, _shares(of_cases)), _Group(counts[1], of_controls, _shares(of_controls))


def _shares(deviates: Floats) -> Floats:
    # From the nearer tail, since 1 - Φ loses the digits of a far category.
    tails, is_upper = ndtr(-np.abs(deviates)), deviates > 0
    shares: Floats = np.diff(np.where(is_upper, -tails, tails), prepend=0, append=0)
    return shares + np.diff(is_upper.astype(float), prepend=0, append=1)


def _to_estimates(by_deviate: Floats, estimates: Floats) -> Floats:
    """The chain rule from the cases' deviates, along the first axis, to a, b and the boundaries."""
    return np.concatenate([[by_deviate.sum(axis=0)], [estimates[2:] @ by_deviate], estimates[1] * by_deviate])


def _derivatives(estimates: Floats, groups: tuple[_Group, _Group]) -> tuple[Floats, Floats]:
    (of_cases, case_information), (of_controls, control_information) = (group.derivatives() for group in groups)
    gradient = _to_estimates(of_cases, estimates)
    gradient[2:] += of_controls
    concave = _to_estimates(_to_estimates(case_information, estimates).T, estimates)
    concave[2:, 2:] += control_information
    observed = concave.copy()
    observed[1, 2:] -= of_cases
    observed[2:, 1] -= of_cases
    try:
        np.linalg.cholesky(observed)
    except np.linalg.LinAlgError:  # far from the maximum, only the concave part is sure to point uphill
        return gradient, concave
    return gradient, observed


def _covariance(
    ranking: Ranking, points: Indices, estimates: Floats, groups: tuple[_Group, _Group], information: Floats
) -> Floats:
    """Of a and b: the inverse information, or with clusters the sandwich around it (Liang & Zeger, 1986)."""
    response: Floats = np.linalg.solve(information, np.eye(len(estimates), 2)).T.astype(float)
    sample = ranking.sample
    if sample.clusters is None:
        return response[:, :2]
    of_cases = groups[0].influence(response[:, :1] + response[:, 1:2] * estimates[2:] + estimates[1] * response[:, 2:])
    of_controls = groups[1].influence(response[:, 2:])
    category = np.repeat(np.arange(len(points) - 1), np.diff(points))[ranking.levels]
    by_subject = np.stack(
        [
            sample.sum_by_cluster(np.where(sample.is_case, case[category], control[category]))
            for case, control in zip(of_cases, of_controls, strict=True)
        ]
    )
    # The usual K / (K - 1), times the variance of t on K - 1 degrees of freedom: the bare sandwich covers too seldom.
    subjects = min(sample.subjects)
    sandwich: Floats = by_subject @ by_subject.T * subjects / (subjects - 3)
    return sandwich


def _summary(estimates: Floats, covariance: Floats, confidence: float) -> Binormal:
    """The interval of b is symmetric on the log scale and that of the area on the probit scale."""
    (a, b), (se_a, se_b) = estimates[:2].tolist(), np.sqrt(np.diag(covariance)).tolist()
    spread = math.hypot(1, b)
    deviate, slopes = a / spread, np.array([1 / spread, -a * b / spread**3])
    se_deviate = math.sqrt(slopes @ covariance @ slopes)
    return Binormal(
        a=Estimate(a, normal_interval(a, se_a, confidence)),
        b=Estimate(b, Interval(*np.exp(normal_interval(math.log(b), se_b / b, confidence)).tolist())),
        auc=Estimate(float(ndtr(deviate)), Interval(*ndtr(normal_interval(deviate, se_deviate, confidence)).tolist())),
        se_a=se_a,
        se_b=se_b,
        se_auc=se_deviate * math.exp(-0.5 * deviate**2) / math.sqrt(2 * math.pi),
        categories=len(estimates) - 1,
    )
