"""The area as a sum of trapezoids, and as the proportion of pairs in the right order."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.dominance.results import NamedCurve, named_curve
from rocwise.analyses.result import Record, Result, by_marker
from rocwise.data.study import Marker
from rocwise.stats.auc import Pairs, count_pairs


class Derivation(NamedTuple):
    marker: Marker
    curve: NamedCurve
    pairs: Pairs

    @property
    def by_pairs(self) -> Fraction:
        return Fraction(2 * self.pairs.wins + self.pairs.ties, 2 * sum(self.pairs))

    def record(self) -> Record:
        return {**self.pairs._asdict(), "by_trapezoids": str(self.curve.line.area), "by_pairs": str(self.by_pairs)}

    def tables(self) -> dict[str, list[Record]]:
        pairs = [{**self.pairs._asdict(), "auc": self.pairs.auc}]
        return {**trapezoid_rows(self.curve), f"pairs_{self.marker.name}": pairs}


@dataclass(frozen=True)
class Derivations(Result):
    markers: tuple[Derivation, ...]

    def record(self) -> Record:
        return by_marker("roads", ((each.marker, each.record()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        return {key: rows for each in self.markers for key, rows in each.tables().items()}


def compute(analysis: Analysis) -> Derivations:
    return Derivations(tuple(derivation(analysis, marker) for marker in analysis.markers))


def derivation(analysis: Analysis, marker: Marker) -> Derivation:
    return Derivation(marker, named_curve(analysis, marker), analysis.memo(count_pairs, marker.curve))


def trapezoid_rows(curve: NamedCurve) -> dict[str, list[Record]]:
    x, low, high = curve.line.knots
    rates, left, right = x / curve.line.width, high[:-1] / curve.line.height, low[1:] / curve.line.height
    columns = (rates[:-1], rates[1:], left, right, np.diff(rates) * (left + right) / 2)
    rows = zip(*(column.tolist() for column in columns), strict=True)
    keys = ("start", "end", "left", "right", "area")
    return {f"trapezoids_{curve.name}": [dict(zip(keys, row, strict=True)) for row in rows]}
