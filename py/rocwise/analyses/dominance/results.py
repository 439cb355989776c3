"""Each pair of curves compared exactly, at every breakpoint of either. Typed curves and markers share this."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from rocwise.analyses import difference_band
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.jobs import for_each
from rocwise.analyses.common.pairs import compared
from rocwise.analyses.difference_band.results import DifferenceBands
from rocwise.analyses.result import Record, StudyResult
from rocwise.arrays import Floats, thinned
from rocwise.data.study import Marker
from rocwise.problems import Fix, Notice
from rocwise.stats.dominance import Dominance, Rate, dominance, gaps
from rocwise.stats.polyline import Polyline, of_curve

_NODES_DRAWN = 1200


class NamedCurve(NamedTuple):
    name: str
    label: str
    style: int
    line: Polyline

    @property
    def is_typed(self) -> bool:
        return bool(self.line.x.dtype == object)

    def quoted(self, value: Fraction) -> Rate:
        """A typed curve's numbers are exact. A sample's are estimates, which a fraction would only clutter."""
        return value if self.is_typed else float(value)


class CurveGap(NamedTuple):
    """A comparison, with only as much of the gap between the curves as a figure needs."""

    leads: Dominance
    rates: Floats
    gaps: Floats


class CurvePair(NamedTuple):
    first: NamedCurve
    second: NamedCurve
    gap: CurveGap

    @property
    def leads(self) -> Dominance:
        return self.gap.leads

    @property
    def difference(self) -> float:
        return float(self.first.line.area - self.second.line.area)

    def leader(self, by_first: bool) -> NamedCurve:
        return self.first if by_first else self.second

    def meeting(self, crossing: Rate) -> tuple[Fraction, Fraction]:
        """The point at which the curves meet at a crossing; on a jump, the lowest that they share."""
        rate = Fraction(crossing)
        return rate, max(self.first.line.heights(rate)[0], self.second.line.heights(rate)[0])

    def gaps_at(self, rate: Fraction) -> tuple[Fraction, Fraction]:
        """The first's sensitivity minus the second's, on arriving at this rate and on leaving it."""
        over, under = self.first.line.heights(rate), self.second.line.heights(rate)
        return over[0] - under[0], over[1] - under[1]

    @property
    def breakpoints(self) -> list[Fraction]:
        places = sorted({*self.first.line.knots.x.tolist(), *self.second.line.knots.x.tolist()})
        return [Fraction(place, self.first.line.width) for place in places]


@dataclass(frozen=True)
class CurveDominance(StudyResult):
    pairs: tuple[CurvePair, ...]
    bands: DifferenceBands | None  # where the user asked which leads are more than noise

    def record(self) -> Record:
        return {"dominance": list(map(pair_record, self.pairs))}

    def tables(self) -> dict[str, list[Record]]:
        return pair_tables(self.pairs)


def compute(analysis: Analysis) -> CurveDominance:
    pairs, include = curve_pairs(analysis, compared(analysis.markers)), analysis.settings.included
    if difference_band.SECTION.key in include:
        return CurveDominance(analysis.scope, pairs, difference_band.SECTION.result(analysis))
    ask = Fix(
        "dominance.noise.ask", {"contents": {**analysis.settings.contents, difference_band.SECTION.key: "report"}}
    )
    return CurveDominance(analysis.scope, pairs, None, notices=(Notice("dominance.noise.unknown", ask),))


def named_curve(analysis: Analysis, marker: Marker) -> NamedCurve:
    return NamedCurve(marker.name, marker.label, marker.index, analysis.memo(of_curve, marker.curve))


def curve_pairs(analysis: Analysis, markers: Sequence[tuple[Marker, Marker]]) -> tuple[CurvePair, ...]:
    named = [[named_curve(analysis, marker) for marker in analysis.paired(*each)] for each in markers]
    found = for_each(analysis, curve_gap, [(first.line, second.line) for first, second in named])
    return tuple(CurvePair(first, second, gap) for (first, second), gap in zip(named, found, strict=True))


def curve_gap(first: Polyline, second: Polyline) -> CurveGap:
    nodes = gaps(first, second)
    rates, values = nodes.rates, nodes.values
    travelled = rates + np.cumsum(np.abs(np.diff(values, prepend=0.0)))
    kept = np.union1d(thinned(travelled, _NODES_DRAWN), [values.argmin(), values.argmax()])
    return CurveGap(dominance(nodes), rates[kept], values[kept])


def pair_record(pair: CurvePair) -> Record:
    leads = pair.leads
    each_lead = zip(*(part.tolist() for part in leads), strict=True)
    return {
        "first": pair.first.name,
        "second": pair.second.name,
        "verdict": leads.verdict,
        "crossings": list(map(float, leads.crossings)),
        "touches": list(map(float, leads.touches)),
        "shared": [[float(start), float(end)] for start, end in leads.shared],
        "leads": [
            {"leader": pair.leader(by_first).name, "start": float(start), "end": float(end), "area": area}
            for by_first, start, end, area in each_lead
        ],
        "gained": leads.gained,
        "lost": leads.lost,
        "difference": pair.difference,
    }


def pair_tables(pairs: Sequence[CurvePair]) -> dict[str, list[Record]]:
    records = list(map(pair_record, pairs))
    leads = {f"leads_{each['first']}_{each['second']}": each.pop("leads") for each in records}
    return {"dominance": records, **leads}
