"""Harrell's C (Harrell et al., 1982), with the infinitesimal jackknife's variance, in O(n log n)."""

import numpy as np

from rocwise.arrays import Bools, Counts, Indices
from rocwise.stats.curve import running_total
from rocwise.stats.follow_up import FollowUp, Ranked
from rocwise.stats.time_dependent import Influenced

_HALF = 32  # two sums of weights, each under 2**31, share one 64-bit integer
_LOW_HALF = 2**_HALF - 1


def concordance(follow_up: FollowUp, marker: Ranked) -> Influenced:
    """An event pairs with every later time, and with censoring at its own. Competing events count as censoring."""
    # An event pairs with just the rows of a later stage.
    stages = 2 * np.cumsum(follow_up.events > 0, dtype=np.int32)[follow_up.steps] - follow_up.is_event
    count = int(stages.max()) + 1
    order = np.argsort(marker.levels.astype(np.int64) * count + stages)
    stages, levels, is_event = stages[order], marker.levels[order], follow_up.is_event[order]
    weights = follow_up.weights[order].astype(np.int64)
    # Each sum below counts the events in its high half and everyone in its low half.
    both = weights + (weights * is_event << _HALF)
    ahead = running_total(both)
    starts_level = np.append(True, levels[1:] != levels[:-1])
    level_start, level_end = _run_ends(starts_level, ahead)
    cell_start, cell_end = _run_ends(starts_level | np.append(True, stages[1:] != stages[:-1]), ahead)
    ahead_earlier, ahead_same_stage, up_to_stage = _sums_ahead(stages, both, count)
    earlier, later = up_to_stage[stages], up_to_stage[-1] - up_to_stage[stages + 1]

    # Twice each row's concordant pairs plus its tied ones: with the earlier events, and as an event with later rows.
    as_later = 2 * ahead_earlier - (cell_start - level_start)
    ahead_later = ahead[:-1] - ahead_earlier - ahead_same_stage
    as_event = 2 * (later - ahead_later) - (level_end - cell_end)
    scores = ((as_later >> _HALF) + is_event * (as_event & _LOW_HALF)) / 2
    pairs = ((earlier >> _HALF) + is_event * (later & _LOW_HALF)).astype(float)

    twice_all = float(pairs @ weights)
    if not twice_all:
        return Influenced(np.nan, follow_up.by_unit(np.zeros(len(order))))
    value = float(scores @ weights) / twice_all
    influence = np.empty(len(order))
    influence[order] = (scores - value * pairs) * (2 / twice_all)
    return Influenced(value, follow_up.by_unit(influence))


def _run_ends(starts_run: Bools, totals: Counts) -> tuple[Counts, Counts]:
    """The running total where each row's run starts, and where it ends."""
    edges, runs = totals[np.flatnonzero(np.append(starts_run, True))], np.cumsum(starts_run)
    return edges[runs - 1], edges[runs]


def _sums_ahead(keys: Indices, weights: Counts, count: int) -> tuple[Counts, Counts, Counts]:
    """For each row, the weight of the rows ahead of it with a lower key, and with the same key.

    Lastly, for each key from 0 to `count`, the weight of all the rows with a lower one.

    This is a wavelet matrix. Each pass moves the rows with a 0 in one bit of the key in front of
    those with a 1, and keeps their order. So rows that share the higher bits always form a run, in their first order.
    """
    size = len(keys)
    tagged = keys.astype(np.int64) << _HALF | np.arange(size)
    lower, counting = np.zeros(size, dtype=np.int64), np.arange(size)
    # Where each run starts, its bits so far, and the weight that its rows have gathered from other runs.
    starts, run_keys, excess = np.zeros(1, dtype=np.intp), np.zeros(1, dtype=np.intp), np.zeros(1, dtype=np.int64)
    for bit in reversed(range(count.bit_length())):
        is_one = (tagged & (1 << _HALF + bit)) != 0
        zeros, ones = np.flatnonzero(~is_one), np.flatnonzero(is_one)
        moved = np.concatenate([zeros, ones])
        tagged, weights, lower = tagged[moved], weights[moved], lower[moved]
        of_zeros = running_total(weights[: len(zeros)])
        lower[len(zeros) :] += of_zeros[ones - counting[: len(ones)]]
        zeros_ahead = np.searchsorted(zeros, starts)
        starts = np.concatenate([zeros_ahead, len(zeros) + starts - zeros_ahead])
        run_keys = np.concatenate([run_keys, run_keys + (1 << bit)])
        excess = np.concatenate([excess, excess + of_zeros[zeros_ahead]])
    edges, totals = np.append(starts, size), running_total(weights)
    lengths, rows = np.diff(edges), tagged & _LOW_HALF
    with_lower, with_same, by_key = np.empty_like(lower), np.empty_like(lower), np.empty_like(excess)
    with_lower[rows] = lower - np.repeat(excess, lengths)
    with_same[rows] = totals[:-1] - np.repeat(totals[starts], lengths)
    by_key[run_keys] = np.diff(totals[edges])
    return with_lower, with_same, running_total(by_key)
