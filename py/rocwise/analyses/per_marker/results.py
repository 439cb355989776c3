"""The cases and controls who have each marker, each pair of markers, and all of them."""

from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker, Study
from rocwise.problems import Notice


class Available(NamedTuple):
    markers: tuple[Marker, ...]
    cases: int
    controls: int


@dataclass(frozen=True)
class PerMarker(StudyResult):
    singly: tuple[Available, ...]
    together: tuple[Available, ...]  # each pair, and then all the markers if there are more than two

    def record(self) -> Record:
        return self.tables()

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"markers": [marker.name for marker in markers], "cases": cases, "controls": controls}
            for markers, cases, controls in (*self.singly, *self.together)
        ]
        return {"available": rows}


def compute(analysis: Analysis) -> PerMarker:
    markers = analysis.markers
    singly = tuple(Available((marker,), marker.curve.cases, marker.curve.controls) for marker in markers)
    together = tuple(
        Available(tuple(markers[place] for place in places), *counts)
        for places, counts in analysis.memo(_shared_counts, analysis.study).items()
    )
    return PerMarker(analysis.scope, singly, together, notices=(Notice("per_marker.different_people"),))


def _shared_counts(study: Study) -> dict[tuple[int, ...], tuple[int, int]]:
    places = tuple(range(len(study.markers)))
    return {
        some: study.counts_with([study.markers[place] for place in some]) for some in (*combinations(places, 2), places)
    }
