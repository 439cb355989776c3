"""The empirical ROC curve: how many cases and controls stand at each distinct score."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from rocwise.arrays import Bools, Counts, Floats, Indices, thinned
from rocwise.stats.sorting import Distinct, distinct

Direction: TypeAlias = Literal["high", "low"]

_NOISE = 8 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Sample:
    """The participants: whether each row is a case, its frequency weight, and its subject."""

    is_case: Bools
    weights: Counts | None = None  # how many participants each row stands for
    clusters: Indices | None = None  # each row's subject, numbered from 0 without gaps

    @cached_property
    def cases(self) -> int:
        return self.count(self.is_case)

    @cached_property
    def controls(self) -> int:
        return self.count(~self.is_case)

    def count(self, rows: Bools) -> int:
        return int(np.count_nonzero(rows) if self.weights is None else self.weights[rows].sum())

    def sum_by_cluster(self, values: Floats | Bools) -> Floats:
        assert self.clusters is not None
        return np.bincount(self.clusters, values if self.weights is None else values * self.weights).astype(float)

    @cached_property
    def subjects(self) -> tuple[int, int]:
        """How many independent subjects give cases, and how many give controls."""
        if self.clusters is None:
            return self.cases, self.controls
        with_cases, with_controls = self.sum_by_cluster(self.is_case), self.sum_by_cluster(~self.is_case)
        return int(np.count_nonzero(with_cases)), int(np.count_nonzero(with_controls))

    def subset(self, rows: Bools) -> "Sample":
        return Sample(
            self.is_case[rows],
            None if self.weights is None else self.weights[rows],
            None if self.clusters is None else np.unique(self.clusters[rows], return_inverse=True)[1],
        )


class Tallies:
    """Cases and controls at each level, along the last axis, and so the true and false positives at each point."""

    cases_at: Counts
    controls_at: Counts

    @cached_property
    def tp(self) -> Counts:
        return running_total(self.cases_at)

    @cached_property
    def fp(self) -> Counts:
        return running_total(self.controls_at)


@dataclass(frozen=True, eq=False)
class Curve(Tallies):
    """Levels run from the most positive score to the least. Point `i` calls the first `i` levels positive."""

    scores: Floats
    cases_at: Counts
    controls_at: Counts
    direction: Direction = "high"

    @cached_property
    def cases(self) -> int:
        return int(self.tp[-1])

    @cached_property
    def controls(self) -> int:
        return int(self.fp[-1])

    @property
    def tpr(self) -> Floats:
        return self.tp / self.cases

    @property
    def fpr(self) -> Floats:
        return self.fp / self.controls

    @property
    def sign(self) -> int:
        return 1 if self.direction == "high" else -1

    @cached_property
    def is_whole(self) -> bool:
        """Whether every score is a whole number. The first few settle it for most markers."""
        parts = (self.scores[:50], self.scores)
        return all(np.all(part == np.floor(part)) and np.all(np.abs(part) < 1e15) for part in parts)

    @cached_property
    def has_rounding_noise(self) -> bool:
        """Whether two scores differ only as 0.1 + 0.2 differs from 0.3."""
        with np.errstate(over="ignore", invalid="ignore"):
            return bool(np.any(np.abs(np.diff(self.scores)) < _NOISE * np.abs(self.scores[1:]).clip(max=1e308)))

    def thinned_points(self, most: int = 600) -> Indices:
        """At most this many points, evenly spread along the curve."""
        return thinned(self.tp * self.controls + self.fp * self.cases, most)

    def thresholds(self, points: Indices) -> Floats:
        """Midpoints of neighbouring scores; infinite at the curve's two ends."""
        last = len(self.scores)
        positive = self.sign * self.scores[np.maximum(points - 1, 0)]
        negative = self.sign * self.scores[np.minimum(points, last - 1)]
        with np.errstate(invalid="ignore"):
            middle = positive / 2 + negative / 2  # halved first, so that it cannot overflow
        # A midpoint that rounds onto the negative score would call that score positive.
        middle = np.where(middle > negative, middle, positive)
        found: Floats = self.sign * np.where(points == 0, np.inf, np.where(points == last, -np.inf, middle)) + 0.0
        return found

    def threshold(self, point: int) -> float:
        return float(self.thresholds(np.array([point]))[0])

    def falls_at(self, point: int, threshold: float) -> bool:
        """Whether `point(threshold)` is this point."""
        value, scores = self.sign * threshold, self.scores
        reaches_last_positive = point == 0 or self.sign * scores.item(point - 1) >= value
        return bool(reaches_last_positive and (point == len(scores) or self.sign * scores.item(point) < value))

    def point(self, threshold: float) -> int:
        """Where a threshold falls: positive is at or above it, or at or below it for a `low` marker."""
        # By bisection, since searchsorted would copy a million falling scores to reverse them.
        sign = self.sign
        return bisect_right(self.scores, -sign * threshold, key=lambda score: -sign * score)


@dataclass(frozen=True, eq=False)
class Ranking:
    """A marker's curve, and the level on it of each row of the sample."""

    curve: Curve
    levels: Indices
    sample: Sample

    def subset(self, rows: Bools, sample: Sample) -> "Ranking":
        """The ranking of some rows, whose sample is given, without sorting again."""
        return _tally(self.curve.scores, self.levels[rows], sample, self.curve.direction)


def running_total(counts: Counts) -> Counts:
    """Cumulative sums along the last axis, from a leading zero."""
    totals = np.zeros((*counts.shape[:-1], counts.shape[-1] + 1), dtype=np.int64)
    np.cumsum(counts, axis=-1, out=totals[..., 1:])
    return totals


def rank(scores: Floats | Distinct, sample: Sample, direction: Direction = "high") -> Ranking:
    values, places = scores if isinstance(scores, Distinct) else distinct(scores)
    if direction == "high":
        values, places = values[::-1], len(values) - 1 - places
    return _tally(values, places, sample, direction)


def _tally(scores: Floats, levels: Indices, sample: Sample, direction: Direction) -> Ranking:
    """The levels that hold no row are dropped."""
    cells = 2 * levels + sample.is_case
    counts = np.bincount(cells, minlength=2 * len(scores))
    is_held = np.logical_or(counts[::2], counts[1::2])
    if sample.weights is not None:
        counts = np.bincount(cells, sample.weights, minlength=len(counts))
    held = slice(None) if is_held.all() else np.flatnonzero(is_held)
    if not isinstance(held, slice):
        levels = (np.cumsum(is_held, dtype=np.int32) - 1)[levels]
    cases_at, controls_at = counts[1::2][held].astype(np.int64), counts[::2][held].astype(np.int64)
    return Ranking(Curve(np.ascontiguousarray(scores[held]), cases_at, controls_at, direction), levels, sample)
