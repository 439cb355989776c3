"""Logistic regression by Newton's method, which recognises separation instead of diverging."""

from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.memo import Steps
from rocwise.stats.curve import Sample

_MOST_ITERATIONS = 100
_MOST_HALVINGS = 40
_SETTLED = 1e-7  # the last step is still taken, which about squares this error
_SINGULAR = 1e-13
_OVERLAP = 1e-9  # groups that overlap by less than this share of a score's reach are separated
_LONGEST_STEP = 20.0
_PRODUCTS_AT_ONCE = 1 << 22
_ROWS_AT_ONCE = 1 << 17


class Fit(NamedTuple):
    """When it has not `converged`, the groups are separated or a term is redundant: only its ranking has meaning."""

    coefficients: Floats
    covariance: Floats
    log_likelihood: float
    converged: bool


class _Sums(NamedTuple):
    log_likelihood: float
    score: Floats
    information: Floats


def fit(design: Floats, cases: Counts, controls: Counts, offset: Floats | float = 0.0, done: float = 0.0) -> Steps[Fit]:
    """`design` is terms by rows, and every row holds some cases or controls. It yields `done` as it works."""
    coefficients, linear = np.zeros(len(design)), np.zeros(design.shape[1])
    has_cases, has_controls = np.flatnonzero(cases), np.flatnonzero(controls)

    def separates(scores: Floats) -> bool:
        """Whether the likelihood rises for ever in this direction (Albert & Anderson, 1984)."""
        overlap = max(-scores[has_cases].min(initial=0), scores[has_controls].max(initial=0))
        return bool(overlap < _OVERLAP * np.abs(scores).max())

    sums = yield from _sums(design, linear + offset, cases, controls, done)
    for _ in range(_MOST_ITERATIONS):
        covariance, is_regular = inverse(sums.information)
        step = covariance @ sums.score
        move = step @ design
        if np.all(np.abs(move) < _SETTLED * (1 + np.abs(linear))):
            return Fit(coefficients + step, covariance, sums.log_likelihood, is_regular)
        # An offset far out leaves almost no curvature, and so an absurdly long step.
        length, floor = 1 / max(np.abs(move).min() / _LONGEST_STEP, 1), sums.log_likelihood * (1 + 1e-12)
        for _ in range(_MOST_HALVINGS):
            sums = yield from _sums(design, linear + length * move + offset, cases, controls, done)
            if sums.log_likelihood >= floor:
                break
            length /= 2
        coefficients, linear = coefficients + length * step, linear + length * move
        if separates(move) or separates(linear):
            break
    return Fit(coefficients, np.full_like(covariance, np.nan), sums.log_likelihood, False)


def _sums(design: Floats, linear: Floats, cases: Counts, controls: Counts, done: float) -> Steps[_Sums]:
    terms = len(design)
    log_likelihood, score, information = 0.0, np.zeros(terms), np.zeros((terms, terms))
    batch = min(_PRODUCTS_AT_ONCE // terms**2, _ROWS_AT_ONCE)
    for start in range(0, len(linear), batch):
        rows = slice(start, start + batch)
        x, eta, is_up = design[:, rows], linear[rows], linear[rows] > 0
        # From the less likely outcome's odds, which keep their digits however sure the prediction is.
        odds = np.exp(-np.abs(eta))
        unlikely, total = odds / (1 + odds), cases[rows] + controls[rows]
        surprises = np.where(is_up, controls[rows], cases[rows])
        log_likelihood -= float(np.log1p(odds) @ total + np.abs(eta) @ surprises)
        score += x @ ((total * unlikely - surprises) * np.where(is_up, 1.0, -1.0))
        information += (x * (total * unlikely * (1 - unlikely))) @ x.T
        yield done
    return _Sums(log_likelihood, score, information)


def inverse(information: Floats) -> tuple[Floats, bool]:
    """A generalised inverse, and whether it is a true one."""
    scale = np.sqrt(np.maximum(information.diagonal(), 1e-290))
    values, axes = np.linalg.eigh(information / scale / scale[:, None])
    kept = values > _SINGULAR
    axes = axes[:, kept] / scale[:, None]
    return (axes / values[kept]) @ axes.T, bool(kept.all())


def clustered_covariance(model: Fit, design: Floats, residuals: Floats, sample: Sample) -> Floats:
    """The sandwich estimate (Liang & Zeger, 1986), with `design` and `residuals` on the sample's rows."""
    by_subject = model.covariance @ np.stack([sample.sum_by_cluster(term * residuals) for term in design])
    subjects = by_subject.shape[1]
    covariance: Floats = by_subject @ by_subject.T * subjects / (subjects - 1)
    return covariance
