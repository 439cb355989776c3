"""Permutation tests that two whole curves are the same: paired (Venkatraman & Begg, 1996) or not (Venkatraman, 2000).

Both compare the markers' errors at every threshold, and need untied ranks. Ties are therefore broken at random, which
leaves the expected curve as it is; and several times over, so that no one way of breaking them decides the result.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Bools, Floats, Indices
from rocwise.memo import Steps
from rocwise.problems import InputError
from rocwise.stats.curve import Ranking, Sample
from rocwise.stats.curve_statistics import slanted_heights
from rocwise.stats.random_bits import Bits, RandomRows
from rocwise.stats.resampling import BATCH_CELLS, Curves

MAX_PARTICIPANTS = 1_000_000
_TIE_BREAKS = 25
_PLACES = (np.arange(64) + 0.5) / 64
_ROUNDING = 1e-9

# Takes the start and size of a batch of permutations, and gives their statistics.
Permuted: TypeAlias = Callable[[int, int], Floats]


class WholeCurveTest(NamedTuple):
    distance: float  # the mean gap between the two error rates, over all thresholds
    p: float


def paired_test(first: Ranking, second: Ranking, permutations: int, seed: int) -> Steps[WholeCurveTest]:
    """Each participant's two ranks are exchanged or not; with clusters, all of a subject's together."""
    sample = first.sample
    rows = _participants(sample)
    is_case, size = sample.is_case[rows], len(rows)
    subjects = np.arange(size) if sample.clusters is None else sample.clusters[rows]
    breaker, coins = RandomRows(seed, size, 1), RandomRows(seed, 2 * (size // 32 + 1), 2)

    def prepare(attempt: int) -> tuple[float, Permuted]:
        # One order breaks the ties of both markers, so a marker never differs from its copy.
        keys = breaker.rows(attempt, 1)[0]
        holders = np.stack([_untied(each.levels[rows], keys) for each in (first, second)])
        states, owners = is_case[holders].view(np.int8), subjects[holders]

        def permuted(start: int, count: int) -> Floats:
            flips = np.unpackbits(coins.rows(start, count).view(np.uint8), axis=1).view(bool)
            moved = flips[:, owners[0]], flips[:, owners[1]]
            return _paired_distance(*_exchanged(states, moved, flips[:, -size:]))

        return float(_paired_distance(states[:1], states[1:])[0]), permuted

    return (yield from _test(prepare, (first, second), size, permutations))


def _exchanged(states: Indices, moved: tuple[Bools, Bools], goes_first: Bools) -> Iterator[Indices]:
    """The states in each marker's new order. Where two participants now share a rank, a coin orders them."""
    ahead = states[0] ^ ((states[0] ^ states[1]) & goes_first.view(np.int8))
    slots = np.stack([ahead, ahead ^ states[0] ^ states[1]], axis=-1).ravel()
    differ = (~moved[0] ^ moved[1]) & goes_first
    in_first = np.stack([~moved[0] ^ differ, moved[1] ^ differ], axis=-1).ravel()
    return (slots[np.flatnonzero(held)].reshape(goes_first.shape) for held in (in_first, ~in_first))


def _paired_distance(first: Indices, second: Indices) -> Floats:
    """Each case that one marker finds before the other saves it two errors."""
    ahead = np.cumsum(first - second, axis=1, dtype=np.int32)
    distance: Floats = 2 * np.abs(ahead).sum(axis=1, dtype=np.int64) / first.shape[1] ** 2
    return distance


def unpaired_test(first: Ranking, second: Ranking, permutations: int, seed: int) -> Steps[WholeCurveTest]:
    """Ranks are put on one scale, at the pooled prevalence; then participants of the same state change groups."""
    groups = [(each, _participants(each.sample)) for each in (first, second)]
    sizes = [len(rows) for _, rows in groups]
    size, prevalence = sum(sizes), (first.curve.cases + second.curve.cases) / sum(sizes)
    breaker, shuffler = RandomRows(seed, size, 1), RandomRows(seed, size, 2)

    def prepare(attempt: int) -> tuple[float, Permuted]:
        keys = breaker.rows(attempt, 1)[0]
        ordered = [
            each.sample.is_case[rows][_untied(each.levels[rows], own)]
            for (each, rows), own in zip(groups, np.split(keys, sizes[:1]), strict=True)
        ]
        order = np.lexsort((keys, np.concatenate([_pooled_scale(each, prevalence) for each in ordered])))
        is_case = np.concatenate(ordered)[order]

        def distance(in_first: Bools) -> Floats:
            one, other = (
                slanted_heights(
                    Curves((held & is_case).astype(np.int64), (held & ~is_case).astype(np.int64)), prevalence, _PLACES
                )
                for held in (in_first, ~in_first)
            )
            mean_gap: Floats = 2 * prevalence * np.abs(one - other).mean(axis=1)
            return mean_gap

        def permuted(start: int, count: int) -> Floats:
            lots = shuffler.rows(start, count).astype(np.int64) * size + np.arange(size)
            in_first = np.empty(lots.shape, dtype=bool)
            for state, wanted in ((is_case, first.curve.cases), (~is_case, first.curve.controls)):
                own = lots[:, state]
                in_first[:, state] = own < np.partition(own, wanted, axis=1)[:, wanted, None]
            return distance(in_first)

        return float(distance(order[None] < sizes[0])[0]), permuted

    return (yield from _test(prepare, (first, second), size, permutations))


def _pooled_scale(is_case: Bools, prevalence: float) -> Floats:
    """For participants in order of rank, the share who would rank before each at that prevalence."""
    cases = np.count_nonzero(is_case)
    shares = np.where(is_case, prevalence / cases, (1 - prevalence) / (len(is_case) - cases))
    before: Floats = np.cumsum(shares) - shares / 2
    return before


def _test(
    prepare: Callable[[int], tuple[float, Permuted]], rankings: tuple[Ranking, Ranking], size: int, permutations: int
) -> Steps[WholeCurveTest]:
    has_ties = any(len(each.curve.scores) < each.curve.cases + each.curve.controls for each in rankings)
    attempts, batch = min(_TIE_BREAKS, permutations) if has_ties else 1, max(BATCH_CELLS // size, 1)
    total, as_large = 0.0, 0
    for attempt in range(attempts):
        distance, permuted = prepare(attempt)
        total += distance
        stop = (attempt + 1) * permutations // attempts
        for start in range(attempt * permutations // attempts, stop, batch):
            count = min(batch, stop - start)
            as_large += int(np.count_nonzero(permuted(start, count) >= distance * (1 - _ROUNDING)))
            yield (start + count) / permutations
    return WholeCurveTest(total / attempts, (as_large + 1) / (permutations + 1))


def _participants(sample: Sample) -> Indices:
    """Each participant's row."""
    if sample.cases + sample.controls > MAX_PARTICIPANTS:
        raise InputError("whole_curves.too_many", most=MAX_PARTICIPANTS)
    rows = np.arange(len(sample.is_case))
    return rows if sample.weights is None else np.repeat(rows, sample.weights.astype(np.intp))


def _untied(levels: Indices, keys: Bits) -> Indices:
    """The participants from the most positive to the least."""
    return np.argsort(levels.astype(np.int64) << 32 | keys, kind="stable")
