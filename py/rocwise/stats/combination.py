"""Several markers combined by logistic regression: coefficients, tests of nested models and cross-validation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.memo import Steps
from rocwise.stats import cross_validation, regression
from rocwise.stats.auc import Auc, area, count_pairs
from rocwise.stats.calibration import brier_score
from rocwise.stats.cross_validation import OutOfFold, Partition, out_of_fold, partitions
from rocwise.stats.curve import Curve, Ranking, rank
from rocwise.stats.folds import merged, row_weights
from rocwise.stats.intervals import Estimate, logit_interval, two_sided_p
from rocwise.stats.regression import Model, NestedTest
from rocwise.stats.special import expit, logit


class FittedTerm(NamedTuple):
    coefficient: float  # per unit of the marker
    se: float
    odds_ratio: Estimate  # per standard deviation
    odds_ratio_per_unit: Estimate
    inflation: float  # of its variance, by the other markers
    added: NestedTest  # the combination against the same without this marker
    beyond: NestedTest  # the combination against this marker alone


class Validation(NamedTuple):
    folds: int
    repeats: int
    auc: Estimate
    se: float
    brier: float
    unstable: int  # training sets in which maximum likelihood had no finite estimate
    partitions: list[Partition]
    held_out: list[OutOfFold]
    typical: int  # the repeat with the median AUC, which stands for all where each participant needs one risk


@dataclass(frozen=True, eq=False)
class Combination:
    intercept: float
    intercept_se: float
    terms: list[FittedTerm]
    overall: NestedTest
    validation: Validation
    apparent_auc: float
    apparent_brier: float
    apparent_curve: Curve
    model: Model
    patterns: Indices  # the row of the model's design for each row of the study

    @property
    def is_penalised(self) -> bool:
        return self.model.is_penalised


def combination(rankings: Sequence[Ranking], confidence: float, seed: int) -> Steps[Combination]:
    """The terms are finite. It raises `Redundant` or `Separated`."""
    rows, sample, patterns = merged(rankings)
    yield 0.02
    design, means, sds = regression.standardised(rankings, rows, row_weights(sample))
    inflation = yield from regression.variance_inflation(design, row_weights(sample))
    model = yield from regression.fit_model(design, sample, 0.05)
    markers, terms = list(range(1, len(design))), []
    for term in markers:
        done = 0.1 + 0.3 * term / len(design)
        added = yield from model.test([term], done)
        beyond = yield from model.test([other for other in markers if other != term], done)
        ci = yield from model.interval(term, confidence, done)
        value, sd = float(model.fit.coefficients[term]), float(sds[term - 1])
        ratios = regression.odds_ratio(value, ci), regression.odds_ratio(value, ci, 1 / sd)
        terms.append(FittedTerm(value / sd, model.se(term) / sd, *ratios, float(inflation[term - 1]), added, beyond))
    overall = yield from model.test(markers, 0.4)
    at_zero = np.concatenate([[1.0], -means / sds])
    constant = float(at_zero @ model.fit.coefficients), math.sqrt(at_zero @ model.fit.covariance @ at_zero)
    apparent = rank(model.scores, sample).curve
    auc = count_pairs(apparent).auc
    validation = yield from _cross_validate(model, auc, confidence, seed)
    return Combination(*constant, terms, overall, validation, auc, _brier(apparent), apparent, model, patterns)


def _cross_validate(model: Model, apparent_auc: float, confidence: float, seed: int) -> Steps[Validation]:
    """Each repeat pools its held-out scores into one curve; the areas and their variances are averaged."""
    dealt = partitions(model.sample, seed)
    held_out = yield from out_of_fold(model, dealt, 0.4, 1.0)
    areas, repeats = [area(each.ranking, confidence) for each in held_out], len(dealt)
    auc, se = sum(each.auc for each in areas) / repeats, math.sqrt(sum(each.se**2 for each in areas) / repeats)
    # The variance is enlarged as in `cross_validation.gain`.
    se = se and math.hypot(se, (apparent_auc - auc) / math.sqrt(len(model.design) - 1))
    ci = logit_interval(auc, se, confidence) if se > 0 else areas[0].ci_score
    brier = sum(_brier(each.ranking.curve) for each in held_out) / repeats
    unstable = sum(each.penalised for each in held_out)
    typical = sorted(range(repeats), key=lambda repeat: areas[repeat].auc)[repeats // 2]
    folds = len(dealt[0].folds)
    return Validation(folds, repeats, Estimate(auc, ci), se, brier, unstable, dealt, held_out, typical)


def out_of_fold_risks(found: Combination) -> Ranking:
    ranking = found.validation.held_out[found.validation.typical].ranking
    return rank(expit(ranking.curve.scores)[ranking.levels], ranking.sample)


def validated_area(found: Combination, confidence: float) -> Auc:
    """The cross-validated AUC in the form of any marker's, with the test against .5 that matches its interval."""
    validation = found.validation
    own, (auc, ci), se = (
        area(validation.held_out[validation.typical].ranking, confidence),
        validation.auc,
        validation.se,
    )
    z = float(logit(auc)) * auc * (1 - auc) / se if se > 0 else own.z
    return own._replace(auc=auc, se=se, se_hanley_mcneil=math.nan, ci=ci, z=z, p=two_sided_p(z), mann_whitney=None)


def gain_over(found: Combination, marker: Ranking, confidence: float) -> Estimate:
    """The cross-validated AUC less that of a marker on the same rows."""
    validation, alone = found.validation, count_pairs(marker.curve).auc
    pairs = [(rank(held_out_by_row(found, validation.typical), marker.sample), marker)]
    further = len(found.terms) - 1
    return cross_validation.gain(validation.auc.value - alone, found.apparent_auc - alone, pairs, further, confidence)


def held_out_by_row(found: Combination, repeat: int) -> Floats:
    """Each study row's out-of-fold log odds. Identical participants in different folds share their mean."""
    partition, ranking = found.validation.partitions[repeat], found.validation.held_out[repeat].ranking
    weights = row_weights(partition.sample)
    sums = np.bincount(partition.rows, ranking.curve.scores[ranking.levels] * weights)
    means: Floats = sums / np.bincount(partition.rows, weights)
    return means[found.patterns]


def _brier(curve: Curve) -> float:
    return brier_score(expit(curve.scores), curve.cases_at, curve.controls_at)
