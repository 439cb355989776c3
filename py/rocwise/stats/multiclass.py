"""More than two states: areas between them, Hand and Till's (2001) M, and the volume under the ROC surface."""

import math
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.stats import delong
from rocwise.stats.auc import Auc, area
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.influence import NEGLIGIBLE_SE, row_se
from rocwise.stats.intervals import NO_INTERVAL, Estimate, logit_interval


class Contrast(NamedTuple):
    """One state set against another. None stands for all the other states."""

    higher: int | None  # the side that should score nearer the positive end
    lower: int | None
    area: Auc


class StateAreas(NamedTuple):
    against_rest: list[Contrast]
    pairs: list[Contrast]
    m: Estimate
    volume: Estimate | None  # for three ordered states


def ordered_states(
    ranking: Ranking, states: Indices, confidence: float, interval: PublishedMethod | None = None
) -> Steps[StateAreas]:
    """One marker, which should rise with each row's state, numbered from 0."""
    count = int(states.max()) + 1
    against_rest = [(None, 0), *((state, None) for state in range(1, count))]
    pairs = [(higher, lower) for lower, higher in combinations(range(count), 2)]
    areas = yield from _areas([ranking] * count, states, against_rest, pairs, confidence, interval)
    return areas._replace(volume=volume(ranking, states, confidence)) if count == 3 else areas


def scored_states(
    rankings: Sequence[Ranking], states: Indices, confidence: float, interval: PublishedMethod | None = None
) -> Steps[StateAreas]:
    """States in no order, each with a score of its own, such as a classifier's probability of it."""
    numbers = range(len(rankings))
    return _areas(
        rankings, states, [(state, None) for state in numbers], list(permutations(numbers, 2)), confidence, interval
    )


def between(ranking: Ranking, states: Indices, higher: int | None, lower: int | None) -> Ranking:
    """The two-state study that a contrast makes."""
    is_case = states != lower if higher is None else states == higher
    rows = np.ones(len(states), dtype=bool) if higher is None or lower is None else is_case | (states == lower)
    return ranking.subset(rows, Sample(is_case, ranking.sample.weights, ranking.sample.clusters).subset(rows))


def _areas(
    rankings: Sequence[Ranking],
    states: Indices,
    against_rest: Sequence[tuple[int | None, int | None]],
    pairs: Sequence[tuple[int, ...]],
    confidence: float,
    interval: PublishedMethod | None,
) -> Steps[StateAreas]:
    """`rankings` holds each state's score."""
    contrasts, influence = [], np.zeros(len(states))
    for done, (higher, lower) in enumerate([*against_rest, *pairs]):
        two = between(rankings[higher or 0], states, higher, lower)
        contrasts.append(Contrast(higher, lower, area(two, confidence, interval)))
        if done >= len(against_rest):
            curve, is_case = two.curve, two.sample.is_case
            influence[states == higher] += delong.case_deviations(curve)[two.levels[is_case]]
            influence[states == lower] += delong.control_deviations(curve)[two.levels[~is_case]]
        yield done / (len(against_rest) + len(pairs))
    paired = contrasts[len(against_rest) :]
    m = math.fsum(contrast.area.auc for contrast in paired) / len(pairs)
    estimate = _estimate(m, influence / len(pairs), states, rankings[0].sample, confidence)
    return StateAreas(contrasts[: len(against_rest)], paired, estimate, None)


def volume(ranking: Ranking, states: Indices, confidence: float) -> Estimate:
    """The chance that three participants, one from each state, score in order (Nakas & Yiannoutsos, 2004).

    A tie between two of them counts a half, and between all three a sixth. It takes running sums over the levels.
    """
    levels, length = ranking.levels, len(ranking.curve.scores)
    counts = np.bincount(3 * levels + states, ranking.sample.weights, minlength=3 * length).reshape(length, 3).T
    low, middle, high = counts / counts.sum(axis=1, keepdims=True)
    below, above = _before(low[::-1])[::-1], _before(high)  # levels run from the highest score down
    of_middle = above * below + (above * low + high * below) / 2 + high * low / 6
    of_low = _before(middle * (above + high / 2)) + middle * (above / 2 + high / 6)
    of_high = _before((middle * (below + low / 2))[::-1])[::-1] + middle * (below / 2 + low / 6)
    value = min(float(middle @ of_middle), 1.0)
    deviations = np.stack([of_low, of_middle, of_high])[states, levels] - value
    return _estimate(value, deviations, states, ranking.sample, confidence)


def state_sizes(states: Indices, sample: Sample) -> Counts:
    return np.bincount(states, sample.weights).astype(np.int64)


def _before(values: Floats) -> Floats:
    return np.concatenate([[0.0], np.cumsum(values[:-1])])


def _estimate(value: float, deviations: Floats, states: Indices, sample: Sample, confidence: float) -> Estimate:
    """From each row's placement less the value, as DeLong's variance is for two states."""
    sizes = state_sizes(states, sample).astype(float)
    divisors = np.sqrt(sizes * (sizes - 1)) if sample.clusters is None else sizes
    se = row_se(deviations / divisors[states], sample)
    return Estimate(value, logit_interval(value, se, confidence) if se > NEGLIGIBLE_SE else NO_INTERVAL)
