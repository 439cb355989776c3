"""Seeded, stratified folds for cross-validation."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Indices
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.random_bits import RandomRows

_MOST_SHUFFLED = 1_000_000  # participants in one group
_FIRST_STREAM = 1 << 16  # clear of the bootstrap's streams


class Merged(NamedTuple):
    rows: Indices  # for each pattern, a row of the sample that has it
    sample: Sample
    patterns: Indices  # for each row of the sample, its pattern


def merged(rankings: Sequence[Ranking]) -> Merged:
    """One row for each pattern of state and scores, weighted by its participants.

    The patterns are in order of their values, so the folds depend neither on the order of the file's rows nor on
    whether identical participants were given one weighted row. Clustered rows stay as they are.
    """
    sample = rankings[0].sample
    if sample.clusters is not None:
        return Merged(np.arange(len(sample.is_case)), sample, np.arange(len(sample.is_case)))
    patterns = sample.is_case.astype(np.int64)
    for ranking in rankings:
        keys = patterns * len(ranking.curve.scores) - ranking.curve.sign * ranking.levels
        distinct, numbers = np.unique(keys, return_inverse=True)
        patterns = numbers.astype(np.int64)
        if len(distinct) == len(patterns):
            break
    rows = np.empty(len(distinct), dtype=np.intp)
    rows[numbers] = np.arange(len(numbers))
    return Merged(rows, Sample(sample.is_case[rows], np.bincount(numbers, sample.weights).astype(np.int64)), numbers)


def row_weights(sample: Sample) -> Counts:
    return np.ones(len(sample.is_case), dtype=np.int64) if sample.weights is None else sample.weights


def held_out(sample: Sample, folds: int, seed: int, repeat: int) -> Iterator[Counts]:
    """For each fold, how many of each row's participants it holds."""
    weights = row_weights(sample)
    if sample.clusters is not None:
        has_case, has_control = (sample.sum_by_cluster(rows) > 0 for rows in (sample.is_case, ~sample.is_case))
        # Subjects with both states are dealt between the others, so each state's subjects are dealt in one run.
        fold_of = _dealt(has_control.astype(np.int8) - has_case, folds, seed, repeat)[sample.clusters]
        return (weights * (fold_of == fold) for fold in range(folds))
    # In a huge group, each row gives every fold an equal part of its bulk, and only the rest is shuffled.
    group_sizes = np.where(sample.is_case, float(sample.cases), float(sample.controls))
    even = (weights * np.maximum(1 - _MOST_SHUFFLED / group_sizes, 0) // folds).astype(np.int64)
    owners = np.repeat(np.arange(len(weights)), (weights - even * folds).astype(np.intp))
    fold_of = _dealt(sample.is_case[owners].astype(np.int8), folds, seed, repeat)
    return (even + np.bincount(owners[fold_of == fold], minlength=len(weights)) for fold in range(folds))


def _dealt(strata: Indices, folds: int, seed: int, repeat: int) -> Indices:
    """Each unit's fold: the units are shuffled within their strata, and dealt round like cards."""
    bits = RandomRows(seed, len(strata), _FIRST_STREAM + repeat).rows(0, 1)[0]
    # Stratum, random bits and place make a key without ties, so every platform's sort gives the same order.
    keys = strata.astype(np.int64) << 60 | bits.astype(np.int64) << 28 | np.arange(len(strata), dtype=np.int64)
    fold_of = np.empty(len(strata), dtype=np.int8)
    fold_of[np.argsort(keys)] = np.arange(len(strata)) % folds
    return fold_of
