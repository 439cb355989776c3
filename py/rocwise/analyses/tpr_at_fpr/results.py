"""Sensitivity at stated false positive rates."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.dominance.results import NamedCurve, named_curve
from rocwise.analyses.result import Record, Result
from rocwise.spelling import read_exact


@dataclass(frozen=True)
class TprAtFpr(Result):
    curves: tuple[NamedCurve, ...]
    rates: tuple[Fraction, ...]

    def of(self, curve: NamedCurve) -> list[tuple[Fraction, Fraction]]:
        """At each rate, the foot and the top of the curve, which differ at a vertical jump."""
        return [curve.line.heights(rate) for rate in self.rates]

    def rows(self, curve: NamedCurve) -> list[Record]:
        found = zip(self.rates, self.of(curve), strict=True)
        return [{"fpr": float(rate), "foot": float(foot), "sensitivity": float(top)} for rate, (foot, top) in found]

    def record(self) -> Record:
        return {"markers": {curve.name: {"heights": self.rows(curve)} for curve in self.curves}}

    def tables(self) -> dict[str, list[Record]]:
        return {"heights": [{"curve": curve.name, **row} for curve in self.curves for row in self.rows(curve)]}


def compute(analysis: Analysis) -> TprAtFpr:
    return at_rates([named_curve(analysis, marker) for marker in analysis.markers], analysis.settings.at_fpr)


def at_rates(curves: Sequence[NamedCurve], typed: Sequence[str]) -> TprAtFpr:
    return TprAtFpr(tuple(curves), tuple(sorted({rate for each in typed if (rate := read_exact(each)) is not None})))
