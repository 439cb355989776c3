"""A logistic model of the outcome on standardised terms, with its tests and intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats import firth, logistic
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.folds import row_weights
from rocwise.stats.intervals import Estimate, Interval, normal_interval
from rocwise.stats.special import chdtrc, expit

_REDUNDANT = 1e-10  # the share of a term's variance that the earlier ones leave unexplained


class Redundant(Exception):
    """A term, by its place, is a linear function of the earlier ones listed; with none listed, it is constant."""

    def __init__(self, marker: int, others: list[int]) -> None:
        self.marker, self.others = marker, others


class Separated(Exception):
    """Clustered rows are sorted into cases and controls without overlap. Firth's fit has no robust variance."""


class NestedTest(NamedTuple):
    """By likelihood ratio; with clusters, where that does not hold, by Wald's method with the sandwich variance."""

    chi2: float
    df: int
    p: float


def standardised(rankings: Sequence[Ranking], rows: Indices, weights: Counts) -> tuple[Floats, Floats, Floats]:
    """The design, a constant first, with each term's mean and standard deviation."""
    design, size = np.ones((len(rankings) + 1, len(rows))), float(weights.sum())
    means, sds = np.empty(len(rankings)), np.empty(len(rankings))
    for place, ranking in enumerate(rankings):
        scores = ranking.curve.scores
        values = scores[ranking.levels[rows]]
        if np.ptp(values[weights > 0]) == 0:
            raise Redundant(place, [])
        unit = max(abs(scores[0]), abs(scores[-1]))  # so that squares neither overflow nor vanish
        values = values / unit
        mean = values @ weights / size
        sd = math.sqrt(np.square(values - mean) @ weights / (size - 1))
        design[place + 1], means[place], sds[place] = (values - mean) / sd, mean * unit, sd * unit
    return design, means, sds


def variance_inflation(design: Floats, weights: Counts) -> Steps[Floats]:
    """Of each term but the constant. The design was standardised with these weights."""
    products = []
    for term in design[1:]:
        products.append(design[1:] @ (term * weights))
        yield 0.03
    correlation = np.array(products) / (float(weights.sum()) - 1)
    for place in range(1, len(correlation)):
        slopes = np.linalg.solve(correlation[:place, :place], correlation[:place, place])
        if correlation[place, place] - slopes @ correlation[:place, place] < _REDUNDANT:
            raise Redundant(place, np.flatnonzero(np.abs(slopes) > 1e-4).tolist())
    inflation: Floats = np.linalg.inv(correlation).diagonal()
    return inflation


def log_odds(coefficients: Floats, design: Floats) -> Floats:
    """Term by term, since a matrix product may round identical rows differently, and so break their tie."""
    scores = np.zeros(design.shape[1])
    for coefficient, term in zip(coefficients, design, strict=True):
        scores += coefficient * term
    return scores


def fit(
    design: Floats, sample: Sample, weights: Counts, done: float, start: Floats | None = None
) -> Steps[tuple[logistic.Fit, bool]]:
    """By maximum likelihood or, where that has no finite estimate, by Firth's method; and whether it was Firth's.

    A `start` from the whole sample only saves time where the estimate is unique; elsewhere it would leak.
    """
    cases, used = weights * sample.is_case, weights > 0
    if not used.all():
        design, cases, weights = design.compress(used, axis=1), cases[used], weights[used]
    if start is not None:
        model = yield from logistic.fit(design, cases, weights - cases, start @ design, done)
        if model.converged:
            return model._replace(coefficients=start + model.coefficients), False
    model = yield from logistic.fit(design, cases, weights - cases, 0.0, done)
    if model.converged:
        return model, False
    # A training fold can lack a rare category. Its term then gets no weight.
    kept = _independent(design)
    model = yield from firth.fit(design[kept], cases, weights - cases, done)
    coefficients = np.zeros(len(design))
    coefficients[kept] = model.coefficients
    return model._replace(coefficients=coefficients), True


def _independent(design: Floats) -> list[int]:
    products, kept = design @ design.T, [0]
    for place in range(1, len(design)):
        shared = products[kept, place]
        explained = shared @ np.linalg.solve(products[np.ix_(kept, kept)], shared)
        if explained < products[place, place] * (1 - _REDUNDANT):
            kept.append(place)
    return kept


class Model(NamedTuple):
    """Fitted to a whole sample. With clusters, its covariance is the sandwich estimate."""

    design: Floats
    sample: Sample
    fit: logistic.Fit
    is_penalised: bool

    @property
    def scores(self) -> Floats:
        return log_odds(self.fit.coefficients, self.design)

    @property
    def start(self) -> Floats | None:
        """For fits to most of the same rows."""
        return None if self.is_penalised else self.fit.coefficients

    @property
    def _counts(self) -> tuple[Counts, Counts]:
        weights = row_weights(self.sample)
        return weights * self.sample.is_case, weights * ~self.sample.is_case

    def se(self, term: int) -> float:
        return math.sqrt(self.fit.covariance[term, term])

    def interval(self, term: int, confidence: float, done: float) -> Steps[Interval]:
        """Of a coefficient: Wald's, or for a penalised fit the profile interval."""
        if self.is_penalised:
            return (yield from firth.profile_interval(self.fit, self.design, *self._counts, term, confidence, done))
        return normal_interval(float(self.fit.coefficients[term]), self.se(term), confidence)

    def test(self, dropped: list[int], done: float) -> Steps[NestedTest]:
        """Of the model against the same without these terms."""
        coefficients, df = self.fit.coefficients, len(dropped)
        if self.is_penalised:
            chi2 = yield from firth.deviance(self.fit, self.design, *self._counts, dropped, 0.0, done)
        elif self.sample.clusters is None:
            start = np.delete(coefficients, dropped) if df == 1 else None
            design = np.delete(self.design, dropped, axis=0)
            smaller, _ = yield from fit(design, self.sample, row_weights(self.sample), done, start)
            chi2 = max(2 * (self.fit.log_likelihood - smaller.log_likelihood), 0.0)
        else:
            values, covariance = coefficients[dropped], self.fit.covariance[np.ix_(dropped, dropped)]
            if np.linalg.matrix_rank(covariance) < df:  # fewer subjects than terms
                return NestedTest(math.nan, df, math.nan)
            chi2 = float(values @ np.linalg.solve(covariance, values))
        return NestedTest(chi2, df, chdtrc(df, chi2))


def fit_model(design: Floats, sample: Sample, done: float) -> Steps[Model]:
    """No term of the design is redundant."""
    found, is_penalised = yield from fit(design, sample, row_weights(sample), done)
    if sample.clusters is not None:
        if is_penalised:
            raise Separated
        residuals = sample.is_case - expit(log_odds(found.coefficients, design))
        found = found._replace(covariance=logistic.clustered_covariance(found, design, residuals, sample))
    return Model(design, sample, found, is_penalised)


def odds_ratio(coefficient: float, ci: Interval, scale: float = 1.0) -> Estimate:
    """For a rise of `scale` in the term."""
    value, low, high = (math.exp(each * scale) if each * scale < 700 else math.inf for each in (coefficient, *ci))
    return Estimate(value, Interval(low, high))
