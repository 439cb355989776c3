"""The cases, the controls and the likelihood ratio in each band."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.data.study.categories import own_value
from rocwise.i18n import Phrase
from rocwise.problems import InputError, Notice
from rocwise.settings.kinds import read_number
from rocwise.stats.accuracy import accuracy_between
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.intervals import Estimate

MOST_BANDS = 20


class Stratum(NamedTuple):
    low: float  # included
    high: float  # not included
    cases: int
    controls: int
    lr: Estimate

    def record(self) -> Record:
        return {**self._asdict(), "lr": self.lr.value, "lr_ci": self.lr.ci}


class MarkerStrata(NamedTuple):
    marker: Marker
    strata: tuple[Stratum, ...]  # by rising value, whatever the marker's direction


@dataclass(frozen=True)
class Strata(StudyResult):
    markers: tuple[MarkerStrata, ...]

    @property
    def has_empty_cell(self) -> bool:
        return any(0 in (each.cases, each.controls) for _, strata in self.markers for each in strata)

    def record(self) -> Record:
        return by_marker("strata", ((marker, [each.record() for each in strata]) for marker, strata in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        return {
            "strata": [{"marker": marker.name, **each.record()} for marker, found in self.markers for each in found]
        }


def compute(analysis: Analysis) -> Strata:
    for name in analysis.settings.strata:
        analysis.marker(name)  # refuses a name that is not a marker's
    banded = (marker for marker in analysis.markers if marker.name in analysis.settings.strata)
    markers = tuple(MarkerStrata(marker, strata_of(analysis, marker)) for marker in banded)
    return Strata(analysis.scope, markers, notices=tuple(each for found in markers for each in _notices(found)))


def strata_of(analysis: Analysis, marker: Marker) -> tuple[Stratum, ...]:
    """Like a cut-off, they are judged in the validation set, if there is one."""
    limits = sorted({_limit(marker, typed) for typed in analysis.settings.strata[marker.name]})
    if len(limits) >= MOST_BANDS:
        raise InputError("strata.too_many", marker=marker.label, most=MOST_BANDS)
    ranking = analysis.evaluation.marker(marker.name).ranking
    return analysis.memo(_strata, ranking, tuple(limits), analysis.settings.confidence)


def _limit(marker: Marker, typed: str) -> float:
    """A number or, for a marker with named levels, the first level of a band."""
    source = marker.source
    if source.levels:
        if (place := source.recoded.get(own_value(source.column, typed))) is None:
            raise InputError("strata.not_a_level", marker=marker.label, value=typed, levels=source.levels)
        return place
    is_in_points = marker.unit == "%" and not marker.is_share  # 20% is then held as 20
    limit = read_number(typed.removesuffix("%") if is_in_points else typed, Phrase("strata.options.strata.label"))
    lowest, highest = sorted(marker.curve.scores[[0, -1]].tolist())
    if not source.measured[0] <= limit <= source.measured[1]:
        raise InputError("strata.past_limit", marker=marker.label, value=limit)
    if not lowest < limit <= highest:
        raise InputError("strata.outside", marker=marker.label, value=limit, low=lowest, high=highest)
    return limit


def _strata(ranking: Ranking, limits: tuple[float, ...], confidence: float) -> tuple[Stratum, ...]:
    curve = ranking.curve
    ends = (0, len(curve.scores))[:: -curve.sign]
    points = [ends[0], *(_point_below(curve, limit) for limit in limits), ends[1]]
    strata = []
    for (low, high), between in zip(pairwise((-math.inf, *limits, math.inf)), pairwise(points), strict=True):
        found = accuracy_between(ranking, min(between), max(between), confidence)
        strata.append(Stratum(low, high, found.tp, found.fp, found.lr_positive))
    return tuple(strata)


def _point_below(curve: Curve, limit: float) -> int:
    """The point of the curve that parts the values under the limit from the rest."""
    return curve.point(limit) if curve.direction == "high" else bisect_left(curve.scores, limit)


def _notices(found: MarkerStrata) -> Iterator[Notice]:
    marker, strata = found
    if any(each.cases + each.controls == 0 for each in strata):
        yield Notice("strata.empty", marker=marker.label)
    ratios = [each.lr.value for each in strata[:: marker.curve.sign] if not math.isnan(each.lr.value)]
    if ratios != sorted(ratios):
        yield Notice("strata.out_of_order", marker=marker.label)
