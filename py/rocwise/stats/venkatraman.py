"""Permutation tests that two whole curves are the same: paired (Venkatraman & Begg, 1996) or not (Venkatraman, 2000).

Both compare the markers' errors at every threshold, and need untied ranks. Ties are therefore broken at random, which
leaves the expected curve as it is; and several times over, so that no one way of breaking them decides the result.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from rocwise.arrays import Bools, Counts, Floats, Indices
from rocwise.memo import Steps
from rocwise.problems import InputError
from rocwise.stats.curve import Curve, Ranking, Sample
from rocwise.stats.curve_statistics import slanted_heights
from rocwise.stats.random_bits import Bits, RandomRows
from rocwise.stats.resampling import BATCH_CELLS, Curves

if TYPE_CHECKING:
    from numpy.random import RandomState

MAX_PARTICIPANTS = 1_000_000
MOST_ONE_BY_ONE = 10_000  # in the unpaired test; more participants are permuted as counts
_BINS = 256  # a power of two, with an edge at each of the places
_SLICES = 1024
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
    if sum(each.curve.cases + each.curve.controls for each in (first, second)) > MOST_ONE_BY_ONE:
        return (yield from unpaired_test_of_counts(first, second, permutations, seed))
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
        order = np.lexsort((keys, np.concatenate([_pooled_scale(each, ~each, prevalence) for each in ordered])))
        is_case = np.concatenate(ordered)[order]

        def distance(in_first: Bools) -> Floats:
            held = (in_first, ~in_first)
            one, other = (Curves((own & is_case).astype(np.int64), (own & ~is_case).astype(np.int64)) for own in held)
            return _unpaired_distance(one, other, prevalence)

        def permuted(start: int, count: int) -> Floats:
            lots = shuffler.rows(start, count).astype(np.int64) * size + np.arange(size)
            in_first = np.empty(lots.shape, dtype=bool)
            for state, wanted in ((is_case, first.curve.cases), (~is_case, first.curve.controls)):
                own = lots[:, state]
                in_first[:, state] = own < np.partition(own, wanted, axis=1)[:, wanted, None]
            return distance(in_first)

        return float(distance(order[None] < sizes[0])[0]), permuted

    return (yield from _test(prepare, (first, second), size, permutations))


def unpaired_test_of_counts(first: Ranking, second: Ranking, permutations: int, seed: int) -> Steps[WholeCurveTest]:
    """The same test, at a cost that does not grow with the participants.

    The pooled scale is cut into narrow bins, and a permutation is how many of each bin go to the first group.
    """
    from numpy.random import RandomState  # unlike Generator's, its sequences are fixed across numpy's versions

    curves, random = (first.curve, second.curve), RandomState(seed)
    prevalence = sum(each.cases for each in curves) / sum(each.cases + each.controls for each in curves)

    def prepare(attempt: int) -> tuple[float, Permuted]:
        sliced = [_sliced(each, random) for each in curves]
        bins = np.concatenate([_pooled_scale(each[0], each[1], prevalence) for each in sliced]) * _BINS
        cases, controls = (
            np.bincount(bins.astype(np.intp).clip(max=_BINS - 1), counts, _BINS).astype(np.int64)
            for counts in np.concatenate(sliced, axis=1)
        )

        def permuted(start: int, count: int) -> Floats:
            one = Curves(
                _dealt(cases, first.curve.cases, count, random), _dealt(controls, first.curve.controls, count, random)
            )
            return _unpaired_distance(one, Curves(cases - one.cases_at, controls - one.controls_at), prevalence)

        one, other = (Curves(*each[:, None]) for each in sliced)
        return float(_unpaired_distance(one, other, prevalence)[0]), permuted

    return (yield from _test(prepare, (first, second), _BINS, permutations))


def _sliced(curve: Curve, random: "RandomState") -> Counts:
    """The cases and the controls at each level, with those of a crowded level spread at random over thin slices."""
    counts = np.stack([curve.cases_at, curve.controls_at])
    slices = np.ceil(counts.sum(axis=0) / (curve.cases + curve.controls) * _SLICES).astype(np.intp)
    sliced, ends = np.repeat(counts, slices, axis=1), np.cumsum(slices)
    for level in np.flatnonzero(slices > 1).tolist():
        evenly = np.full(slices[level], 1 / slices[level])
        spread = [random.multinomial(count, evenly) for count in counts[:, level].tolist()]
        sliced[:, ends[level] - slices[level] : ends[level]] = spread
    return sliced


def _dealt(bins: Counts, wanted: int, deals: int, random: "RandomState") -> Counts:
    """How many of `wanted` participants, drawn without replacement, come from each bin. It halves the bins in turn."""
    dealt = np.full((deals, 1), wanted, dtype=np.int32)
    while dealt.shape[1] < len(bins):
        left, right = bins.reshape(dealt.shape[1], 2, -1).sum(axis=2).astype(np.int32).T
        # numpy refuses to draw nobody, so one is drawn and not counted.
        from_left = random.hypergeometric(left, right + (dealt == 0), np.maximum(dealt, 1)) * (dealt > 0)
        dealt = np.stack([from_left, dealt - from_left], axis=2).reshape(deals, -1)
    return dealt.astype(np.int64)


def _unpaired_distance(one: Curves, other: Curves, prevalence: float) -> Floats:
    gaps = slanted_heights(one, prevalence, _PLACES) - slanted_heights(other, prevalence, _PLACES)
    mean_gap: Floats = 2 * prevalence * np.abs(gaps).mean(axis=1)
    return mean_gap


def _pooled_scale(cases: Bools | Counts, controls: Bools | Counts, prevalence: float) -> Floats:
    """At each rank, the share of participants who would rank before it at that prevalence."""
    shares = cases * (prevalence / cases.sum()) + controls * ((1 - prevalence) / controls.sum())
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
