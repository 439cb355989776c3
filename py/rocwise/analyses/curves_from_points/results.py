"""The typed curves, read, put on one grid and compared."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations

import numpy as np

from rocwise.analyses.auc_derivation.results import trapezoid_rows
from rocwise.analyses.convex_hull.results import ConvexHull
from rocwise.analyses.dominance.results import CurvePair, NamedCurve, curve_gap, pair_record, pair_tables
from rocwise.analyses.result import Record, Result
from rocwise.analyses.tpr_at_fpr.results import TprAtFpr, at_rates
from rocwise.data.readers.points import TypedCurve, common_grid, read_points
from rocwise.problems import InputError, Notice
from rocwise.settings.curves import CurveOptions
from rocwise.stats.hull import hull, own_corners
from rocwise.stats.polyline import Polyline

MAX_CURVES = 26
# The page asks again at every keystroke, when only one box has changed.
_read = lru_cache(maxsize=MAX_CURVES)(read_points)


@dataclass(frozen=True)
class CurvesFromPoints(Result):
    options: CurveOptions = field(repr=False)
    curves: tuple[NamedCurve, ...]
    pairs: tuple[CurvePair, ...]
    tpr_at_fpr: TprAtFpr
    hull: ConvexHull

    def record(self) -> Record:
        curves = [
            {
                "name": curve.name,
                "auc": float(curve.line.area),
                "points": [list(map(float, curve.line.point(index))) for index in range(len(curve.line.x))],
                "heights": self.tpr_at_fpr.rows(curve),
            }
            for curve in self.curves
        ]
        return {"curves": curves, "pairs": list(map(pair_record, self.pairs)), **self.hull.record()}

    def tables(self) -> dict[str, list[Record]]:
        tables = pair_tables(self.pairs) | self.tpr_at_fpr.tables() | self.hull.tables()
        if self.options.working:
            for curve in self.curves:
                tables |= trapezoid_rows(curve)
            tables |= {f"breakpoints_{pair.first.name}_{pair.second.name}": _breakpoints(pair) for pair in self.pairs}
        return tables


def _breakpoints(pair: CurvePair) -> list[Record]:
    tops = ((rate, pair.first.line.heights(rate)[1], pair.second.line.heights(rate)[1]) for rate in pair.breakpoints)
    return [{"fpr": float(x), "first": float(a), "second": float(b), "difference": float(a - b)} for x, a, b in tops]


def compute(options: CurveOptions) -> CurvesFromPoints:
    curves, notices = _typed_curves(options)
    pairs = (CurvePair(first, second, curve_gap(first.line, second.line)) for first, second in combinations(curves, 2))
    lines = [curve.line for curve in curves]
    best = ConvexHull(tuple(curves), hull(lines, list(map(own_corners, lines))), options.prevalence, options.cost_ratio)
    at_fpr = at_rates(curves, options.at_fpr)
    return CurvesFromPoints(options, tuple(curves), tuple(pairs), at_fpr, best, notices=tuple(notices))


def _typed_curves(options: CurveOptions) -> tuple[list[NamedCurve], list[Notice]]:
    if len(options.curves) > MAX_CURVES:
        raise InputError("curves.too_many", most=MAX_CURVES)
    for key in options.labels:
        if key not in options.curves:
            raise InputError("curves.no_such_curve", curve=key)
    labels = {key: options.labels.get(key) or key for key in options.curves}
    filled = {key: text for key, text in options.curves.items() if text.strip()}
    read = {key: _read(text, labels[key], options.across, options.scale) for key, text in filled.items()}
    if len(read) < 2:
        raise InputError("curves.too_few")
    grid = common_grid([each.grid for each in read.values()])
    curves = [
        NamedCurve(key, labels[key], style, Polyline(*np.array(each.points, dtype=object).T * (grid // each.grid)))
        for style, (key, each) in enumerate(read.items())
    ]
    notices = list(_notices({labels[key]: each for key, each in read.items()}, options))
    if empty := [label for key, label in labels.items() if key not in read]:
        notices.append(Notice("curves.notice.empty", curves=empty))
    return curves, notices


def _notices(read: dict[str, TypedCurve], options: CurveOptions) -> Iterator[Notice]:
    for added in ([0, 1], [0], [1]):
        if curves := [label for label, each in read.items() if each.added == added]:
            points = [f"({end}, {end})" for end in added]
            yield Notice("curves.notice.ends_added", curves=curves, points=points, count=len(added))
    if options.scale == "auto" and (curves := [label for label, each in read.items() if each.is_percent]):
        yield Notice("curves.notice.percent", curves=curves)
    for label, each in read.items():
        if each.heads:
            yield Notice("curves.notice.headings", curve=label, headings=each.heads)
        if each.skipped:
            yield Notice("curves.notice.skipped", curve=label, text=each.skipped)
