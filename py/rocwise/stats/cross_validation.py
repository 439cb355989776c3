"""Repeated, stratified cross-validation of a logistic model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats import delong, regression
from rocwise.stats.auc import count_pairs
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.folds import held_out, row_weights
from rocwise.stats.intervals import NO_INTERVAL, Estimate, normal_interval
from rocwise.stats.regression import Model

MOST_FOLDS = 10
_REPEATS, _MOST_REPEATED = 5, 5000  # in a larger sample, the luck of one split no longer shows


class Partition(NamedTuple):
    """One repeat's folds. An entry is those of a row's participants in one fold, so a weighted row has several."""

    rows: Indices  # of each entry, fold by fold
    sample: Sample  # of the entries
    folds: list[slice]


class OutOfFold(NamedTuple):
    """One repeat of one model."""

    ranking: Ranking  # of each entry's log odds, by the model fitted without its fold
    coefficients: list[Floats]  # by fold
    penalised: int  # folds that took Firth's fit


def scheme(sample: Sample) -> tuple[int, int]:
    """The numbers of folds and of repeats."""
    return min(MOST_FOLDS, *sample.subjects), _REPEATS if sample.cases + sample.controls <= _MOST_REPEATED else 1


def partitions(sample: Sample, seed: int) -> list[Partition]:
    folds, repeats = scheme(sample)
    made = []
    for repeat in range(repeats):
        parts = [(rows := np.flatnonzero(held), held[rows]) for held in held_out(sample, folds, seed, repeat)]
        ends = np.cumsum([0, *(len(counts) for _, counts in parts)]).tolist()
        rows, counts = map(np.concatenate, zip(*parts, strict=True))
        entries = Sample(sample.is_case[rows], counts, None if sample.clusters is None else sample.clusters[rows])
        made.append(Partition(rows, entries, list(map(slice, ends[:-1], ends[1:]))))
    return made


def training_weights(sample: Sample, partition: Partition, fold: slice) -> Counts:
    weights = row_weights(sample).copy()
    weights[partition.rows[fold]] -= row_weights(partition.sample)[fold]
    return weights


def out_of_fold(model: Model, repeats: Sequence[Partition], first: float, last: float) -> Steps[list[OutOfFold]]:
    """Its progress runs from `first` to `last`."""
    found: list[OutOfFold] = []
    for partition in repeats:
        scores, coefficients, penalised = np.empty(len(partition.rows)), [], 0
        for place, fold in enumerate(partition.folds):
            done = first + (last - first) * (len(found) + place / len(partition.folds)) / len(repeats)
            weights = training_weights(model.sample, partition, fold)
            fit, is_penalised = yield from regression.fit(model.design, model.sample, weights, done, model.start)
            scores[fold] = regression.log_odds(fit.coefficients, model.design[:, partition.rows[fold]])
            coefficients.append(fit.coefficients)
            penalised += is_penalised
        found.append(OutOfFold(rank(scores, partition.sample), coefficients, penalised))
    return found


def within_folds_auc(ranking: Ranking, partition: Partition) -> float:
    """From pairs that one model scored. Pairs across folds break a categorical model's ties against it."""
    credit = total = 0.0
    for fold in partition.folds:
        entries = Sample(partition.sample.is_case[fold], row_weights(partition.sample)[fold])
        pairs = count_pairs(rank(ranking.levels[fold].astype(float), entries, "low").curve)
        credit, total = credit + pairs.wins + pairs.ties / 2, total + sum(pairs)
    return credit / total


def gain(
    value: float, apparent: float, pairs: Sequence[tuple[Ranking, Ranking]], terms: int, confidence: float
) -> Estimate:
    """A cross-validated difference in AUC, with an approximate interval. `pairs` holds both rankings of each repeat.

    DeLong's variance takes the scores as given, but each row also helped to fit the models that score the others.
    That dependence grows with the optimism, to which each of the further `terms` adds about one independent share.
    """
    contrast = np.array([1.0, -1.0])
    variance = max(sum(float(contrast @ delong.covariance(pair) @ contrast) for pair in pairs) / len(pairs), 0.0)
    se = math.sqrt(variance + (apparent - value) ** 2 / terms)
    return Estimate(value, normal_interval(value, se, confidence) if variance > 1e-15 else NO_INTERVAL)
