"""The curve, point by point."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, Result, by_marker
from rocwise.arrays import Indices
from rocwise.data.study import Marker

_MOST_STEPS = 200
_MOST_NAMED = 40  # rows of data


class SweepStep(NamedTuple):
    point: int
    cases: int  # who join the positives here
    controls: int
    fpr: float
    sensitivity: float
    accuracy: float
    rows: tuple[int, ...] | None  # the file's numbers of those who join, in a small study


class Sweep(NamedTuple):
    marker: Marker
    steps: tuple[SweepStep, ...]

    def rows(self) -> list[Record]:
        keys, scores = ("cases", "controls", "fpr", "sensitivity", "accuracy"), self.marker.curve.scores
        return [
            {"score": scores.item(step.point - 1) if step.point else None} | {key: getattr(step, key) for key in keys}
            for step in self.steps
        ]


@dataclass(frozen=True)
class Sweeps(Result):
    markers: tuple[Sweep, ...]

    def record(self) -> Record:
        return by_marker("sweep", ((each.marker, each.rows()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        return {f"sweep_{each.marker.name}": each.rows() for each in self.markers}


def compute(analysis: Analysis) -> Sweeps:
    return Sweeps(tuple(sweep(analysis, marker, _evenly_spaced(marker)) for marker in analysis.markers))


def _evenly_spaced(marker: Marker) -> Indices:
    last = len(marker.curve.scores)
    return np.linspace(0, last, min(last + 1, _MOST_STEPS)).round().astype(np.intp)


def sweep(analysis: Analysis, marker: Marker, points: Indices) -> Sweep:
    study, curve = analysis.with_all(marker).study, marker.curve
    before = np.append(max(points[0] - 1, 0), points[:-1])
    tp, fp = curve.tp[points], curve.fp[points]
    correct = (tp + curve.controls - fp) / (curve.cases + curve.controls)
    columns = (points, tp - curve.tp[before], fp - curve.fp[before], fp / curve.controls, tp / curve.cases, correct)
    rows: list[tuple[int, ...] | None] = [None] * len(points)
    if len(study.sample.is_case) <= _MOST_NAMED and analysis.settings.cases_column is None:
        numbers = study.table.row_numbers(np.flatnonzero(study.kept))
        rows = [tuple(numbers[marker.ranking.levels == point - 1].tolist()) for point in points]
    return Sweep(marker, tuple(map(SweepStep._make, zip(*(each.tolist() for each in columns), rows, strict=True))))
