"""Several markers combined by logistic regression: coefficients, tests of nested models and cross-validation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats import logistic
from rocwise.stats.auc import area
from rocwise.stats.calibration import brier_score
from rocwise.stats.curve import Curve, Ranking, Sample, rank
from rocwise.stats.folds import held_out, merged, row_weights
from rocwise.stats.intervals import Estimate, Interval, logit_interval, normal_interval
from rocwise.stats.special import chdtrc, expit

MOST_FOLDS = 10
_REPEATS, _MOST_REPEATED = 5, 5000  # in a larger sample, the luck of one split no longer shows
_REDUNDANT = 1e-10  # the share of a marker's variance that the earlier ones leave unexplained


class Redundant(Exception):
    """A marker, by its place, is a linear function of the earlier ones listed."""

    def __init__(self, marker: int, others: list[int]) -> None:
        self.marker, self.others = marker, others


class Separated(Exception):
    """Some combination of the markers sorts cases from controls without overlap, so no finite estimate exists."""


class NestedTest(NamedTuple):
    """By likelihood ratio; with clusters, where that does not hold, by Wald's method with the sandwich variance."""

    chi2: float
    df: int
    p: float


class Term(NamedTuple):
    coefficient: float  # per unit of the marker
    se: float
    odds_ratio: Estimate  # per standard deviation
    inflation: float  # of its variance, by the other markers
    added: NestedTest  # the combination against the same without this marker
    beyond: NestedTest  # the combination against this marker alone


class Validation(NamedTuple):
    folds: int
    repeats: int
    auc: Estimate
    brier: float
    curve: Curve  # of the held-out scores of every repeat
    unstable: int  # training sets in which the fit had no finite estimate


class Combination(NamedTuple):
    intercept: float
    intercept_se: float
    terms: list[Term]
    overall: NestedTest
    validation: Validation
    apparent_auc: float
    apparent_brier: float
    apparent_curve: Curve


class Tested(NamedTuple):
    """A fitted combination in other participants."""

    ranking: Ranking  # of its log odds
    brier: float


def tested(intercept: float, coefficients: tuple[float, ...], rankings: tuple[Ranking, ...]) -> Tested:
    scores = np.full(len(rankings[0].levels), intercept)
    for coefficient, ranking in zip(coefficients, rankings, strict=True):
        scores += coefficient * ranking.curve.scores[ranking.levels]
    ranked = rank(scores, rankings[0].sample)
    return Tested(ranked, _brier(ranked.curve))


def combination(rankings: Sequence[Ranking], confidence: float, seed: int) -> Steps[Combination]:
    """The markers are finite, and none is constant."""
    rows, sample = merged(rankings)
    yield 0.02
    design, means, sds = _standardised(rankings, rows, row_weights(sample))
    inflation = yield from _variance_inflation(design, sample)
    model = yield from _fit(design, sample, row_weights(sample), 0.05)
    if not model.converged:
        raise Separated
    linear = _scores(model, design)
    if sample.clusters is not None:
        residuals = sample.is_case - expit(linear)
        model = model._replace(covariance=logistic.clustered_covariance(model, design, residuals, sample))
    markers, terms = list(range(1, len(design))), []
    for term in markers:
        done = 0.1 + 0.3 * term / len(design)
        added = yield from _test(model, design, sample, [term], done)
        beyond = yield from _test(model, design, sample, [other for other in markers if other != term], done)
        value, se, sd = float(model.coefficients[term]), math.sqrt(model.covariance[term, term]), float(sds[term - 1])
        ci = normal_interval(value, se, confidence)
        odds_ratio = Estimate(_exp(value), Interval(*map(_exp, ci)))
        terms.append(Term(value / sd, se / sd, odds_ratio, float(inflation[term - 1]), added, beyond))
    overall = yield from _test(model, design, sample, markers, 0.4)
    at_zero, apparent = np.concatenate([[1.0], -means / sds]), rank(linear, sample)
    intercept, variance = float(at_zero @ model.coefficients), at_zero @ model.covariance @ at_zero
    auc = area(apparent, confidence).auc
    yield 0.4
    validation = yield from _cross_validate(design, sample, model.coefficients, auc, confidence, seed)
    return Combination(
        intercept, math.sqrt(variance), terms, overall, validation, auc, _brier(apparent.curve), apparent.curve
    )


def _exp(power: float) -> float:
    return math.exp(power) if power < 700 else math.inf


def _standardised(rankings: Sequence[Ranking], rows: Indices, weights: Counts) -> tuple[Floats, Floats, Floats]:
    """The design, a constant first, with each marker's mean and standard deviation."""
    design, size = np.ones((len(rankings) + 1, len(rows))), float(weights.sum())
    means, sds = np.empty(len(rankings)), np.empty(len(rankings))
    for place, ranking in enumerate(rankings):
        scores = ranking.curve.scores
        unit = max(abs(scores[0]), abs(scores[-1]))  # so that squares neither overflow nor vanish
        values = scores[ranking.levels[rows]] / unit
        mean = values @ weights / size
        sd = math.sqrt(np.square(values - mean) @ weights / (size - 1))
        design[place + 1], means[place], sds[place] = (values - mean) / sd, mean * unit, sd * unit
    return design, means, sds


def _variance_inflation(design: Floats, sample: Sample) -> Steps[Floats]:
    weights, products = row_weights(sample), []
    for marker in design[1:]:
        products.append(design[1:] @ (marker * weights))
        yield 0.03
    correlation = np.array(products) / (sample.cases + sample.controls - 1)
    for place in range(1, len(correlation)):
        slopes = np.linalg.solve(correlation[:place, :place], correlation[:place, place])
        if correlation[place, place] - slopes @ correlation[:place, place] < _REDUNDANT:
            raise Redundant(place, np.flatnonzero(np.abs(slopes) > 1e-4).tolist())
    inflation: Floats = np.linalg.inv(correlation).diagonal()
    return inflation


def _fit(
    design: Floats, sample: Sample, weights: Counts, done: float, start: Floats | None = None
) -> Steps[logistic.Fit]:
    """A `start` from the whole sample only saves time where the estimate is unique; elsewhere it would leak."""
    cases, used = weights * sample.is_case, weights > 0
    if not used.all():
        design, cases, weights = design.compress(used, axis=1), cases[used], weights[used]
    if start is not None:
        model = yield from logistic.fit(design, cases, weights - cases, start @ design, done)
        if model.converged:
            return model._replace(coefficients=start + model.coefficients)
    return (yield from logistic.fit(design, cases, weights - cases, 0.0, done))


def _scores(model: logistic.Fit, design: Floats) -> Floats:
    """Term by term, since a matrix product may round identical rows differently, and so break their tie."""
    scores = np.zeros(design.shape[1])
    for coefficient, term in zip(model.coefficients, design, strict=True):
        scores += coefficient * term
    return scores


def _test(model: logistic.Fit, design: Floats, sample: Sample, dropped: list[int], done: float) -> Steps[NestedTest]:
    if sample.clusters is None:
        start = np.delete(model.coefficients, dropped) if len(dropped) == 1 else None
        smaller = yield from _fit(np.delete(design, dropped, axis=0), sample, row_weights(sample), done, start)
        chi2 = max(2 * (model.log_likelihood - smaller.log_likelihood), 0.0)
    else:
        values, covariance = model.coefficients[dropped], model.covariance[np.ix_(dropped, dropped)]
        if np.linalg.matrix_rank(covariance) < len(dropped):  # fewer subjects than terms
            return NestedTest(math.nan, len(dropped), math.nan)
        chi2 = float(values @ np.linalg.solve(covariance, values))
    return NestedTest(chi2, len(dropped), chdtrc(len(dropped), chi2))


def _cross_validate(
    design: Floats, sample: Sample, start: Floats, apparent_auc: float, confidence: float, seed: int
) -> Steps[Validation]:
    """Each repeat pools its held-out scores into one curve; the areas and their variances are averaged."""
    folds, weights = min(MOST_FOLDS, *sample.subjects), row_weights(sample)
    repeats = _REPEATS if sample.cases + sample.controls <= _MOST_REPEATED else 1
    rankings, unstable = [], 0
    for repeat in range(repeats):
        parts = []
        for fold, held in enumerate(held_out(sample, folds, seed, repeat)):
            done = 0.4 + 0.6 * (repeat + fold / folds) / repeats
            model = yield from _fit(design, sample, weights - held, done, start)
            rows, unstable = np.flatnonzero(held), unstable + (not model.converged)
            parts.append((rows, held[rows], _scores(model, design[:, rows])))
        rows, counts, scores = map(np.concatenate, zip(*parts, strict=True))
        clusters = None if sample.clusters is None else sample.clusters[rows]
        rankings.append(rank(scores, Sample(sample.is_case[rows], counts, clusters)))
        yield done
    areas = [area(ranking, confidence) for ranking in rankings]
    auc, se = sum(each.auc for each in areas) / repeats, math.sqrt(sum(each.se**2 for each in areas) / repeats)
    # DeLong's variance takes the scores as given, but each row also helped to fit the models that score the others.
    # That dependence grows with the optimism, to which each marker adds about one independent share.
    shared = (apparent_auc - auc) / math.sqrt(len(design) - 1)
    ci = logit_interval(auc, math.hypot(se, shared), confidence) if se > 0 else areas[0].ci_score
    curve = _pooled([ranking.curve for ranking in rankings])
    return Validation(folds, repeats, Estimate(auc, ci), _brier(curve), curve, unstable)


def _pooled(curves: list[Curve]) -> Curve:
    if len(curves) == 1:
        return curves[0]
    scores = np.concatenate([curve.scores for curve in curves])
    counts = np.concatenate([curve.cases_at for curve in curves] + [curve.controls_at for curve in curves])
    return rank(np.tile(scores, 2), Sample(np.arange(len(counts)) < len(scores), counts)).curve


def _brier(curve: Curve) -> float:
    return brier_score(expit(curve.scores), curve.cases_at, curve.controls_at)
