"""Firth's (1993) penalised logistic regression, whose estimates are finite even when the groups are separated.

Tests and intervals come from the penalised likelihood (Heinze & Schemper, 2002), since Wald's are unreliable there.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.memo import Steps
from rocwise.stats.intervals import Interval, critical_z
from rocwise.stats.logistic import Fit, inverse

_MOST_ITERATIONS = 300
_MOST_HALVINGS = 30
_LONGEST_STEP = 5.0
_FLATTEST = 1e-12
_MOST_SCALED = 10.0
_SETTLED = 1e-18  # about twice the penalised log likelihood that is still to be gained
_MOST_FOR_NEWTON = 4_000_000  # rows times terms squared


class _Point(NamedTuple):
    log_likelihood: float  # with the penalty, half the log determinant of the information
    score: Floats
    curvature: Floats
    covariance: Floats
    is_regular: bool


def fit(
    design: Floats,
    cases: Counts,
    controls: Counts,
    done: float = 0.0,
    start: Floats | None = None,
    fixed: Sequence[int] = (),
) -> Steps[Fit]:
    """`design` is terms by rows. The `fixed` terms keep their values in `start`, but still count in the penalty."""
    coefficients = np.zeros(len(design)) if start is None else start
    free = np.delete(np.arange(len(design)), list(fixed))
    point = _evaluate(design, coefficients, cases, controls)
    for _ in range(_MOST_ITERATIONS):
        step = np.zeros(len(design))
        # Where the penalised likelihood is not concave, the curvature's size still gives a step uphill.
        sizes, axes = np.linalg.eigh(point.curvature[np.ix_(free, free)])
        sizes = np.maximum(np.abs(sizes), _FLATTEST * np.abs(sizes).max() + 1e-290)
        step[free] = axes @ (point.score[free] @ axes / sizes)
        if step @ point.score < _SETTLED:
            break
        step /= max(np.abs(step).max() / (_LONGEST_STEP + np.abs(coefficients).max()), 1)
        floor = point.log_likelihood - 1e-13 * (1 + abs(point.log_likelihood))
        for _ in range(_MOST_HALVINGS):
            trial = _evaluate(design, coefficients + step, cases, controls)
            yield done
            if trial.log_likelihood >= floor:
                break
            step /= 2
        else:
            break
        coefficients, point = coefficients + step, trial
    return Fit(coefficients, point.covariance, point.log_likelihood, point.is_regular)


def _evaluate(design: Floats, coefficients: Floats, cases: Counts, controls: Counts) -> _Point:
    linear, total = coefficients @ design, cases + controls
    odds = np.exp(-np.abs(linear))
    risks = np.where(linear > 0, 1, odds) / (1 + odds)
    variances, skews = odds / (1 + odds) ** 2, 1 - 2 * risks
    information = (design * (total * variances)) @ design.T
    covariance, is_regular = inverse(information)
    solved = covariance @ design
    leverages = total * variances * (solved * design).sum(axis=0)
    log_likelihood = -float(np.log1p(odds) @ total + np.abs(linear) @ np.where(linear > 0, controls, cases))
    penalty = np.linalg.slogdet(information)[1] / 2 if is_regular else -math.inf
    score = design @ (cases - total * risks + leverages * skews / 2)
    if is_regular and design.size * len(design) <= _MOST_FOR_NEWTON:  # the exact curvature converges far sooner
        slopes = np.stack([(solved * (term * total * variances * skews)) @ design.T for term in design])
        curvature = information - (design * (leverages * (1 - 6 * variances) / 2)) @ design.T
        curvature += np.einsum("jab,kba->jk", slopes, slopes) / 2
    else:
        curvature = information + (design * (leverages * variances)) @ design.T
    return _Point(log_likelihood + float(penalty), score, curvature, covariance, is_regular)


def deviance(
    model: Fit, design: Floats, cases: Counts, controls: Counts, terms: Sequence[int], value: float, done: float
) -> Steps[float]:
    """Twice the penalised log likelihood that is lost by holding these terms at a value."""
    best, held_terms, estimate = -math.inf, list(terms), model.coefficients
    # The penalised likelihood can have several peaks, so it is climbed from two guesses: the estimate scaled, which
    # keeps a separating plane where it is, and the peak of the normal approximation.
    scale = max(value / estimate[terms[0]], 0.0) if estimate[terms[0]] else 0.0
    gap = np.linalg.solve(model.covariance[np.ix_(held_terms, held_terms)], value - estimate[held_terms])
    for start in (estimate * min(scale, _MOST_SCALED), estimate + model.covariance[:, held_terms] @ gap):
        start[held_terms] = value
        held = yield from fit(design, cases, controls, done, start, terms)
        best = max(best, held.log_likelihood)
    return max(2 * (model.log_likelihood - best), 0.0)


def profile_interval(
    model: Fit, design: Floats, cases: Counts, controls: Counts, term: int, confidence: float, done: float
) -> Steps[Interval]:
    """The values of a coefficient that the penalised likelihood-ratio test does not reject."""
    critical, estimate, limits = critical_z(confidence), float(model.coefficients[term]), []
    for sign in (-1, 1):
        # The root of the deviance is nearly linear in the distance, so secants find it in a few steps.
        near, near_gap, far, far_gap = 0.0, -critical, math.inf, math.inf
        distance = critical * math.sqrt(model.covariance[term, term])
        for _ in range(60):
            lost = yield from deviance(model, design, cases, controls, [term], estimate + sign * distance, done)
            gap = math.sqrt(lost) - critical
            if abs(gap) < 1e-6 or far - near < 1e-5 * distance:
                break
            if gap < 0:
                near, near_gap, far_gap = distance, gap, far_gap / (1 + (near_gap < 0 and gap / near_gap > 0.3))
            else:
                far, far_gap, near_gap = distance, gap, near_gap / (1 + (gap / far_gap > 0.3))
            if math.isinf(far_gap):
                distance = min(2 * distance, (near + far) / 2)
            else:
                distance = near + (far - near) * near_gap / (near_gap - far_gap)
        limits.append(estimate + sign * distance)
    return Interval(*limits)
