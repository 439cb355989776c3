"""The areas between states, with the curves that a figure shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.multiclass.states import StateGroups, StateResult, state_results
from rocwise.analyses.result import Record, StudyResult, by_marker, estimates
from rocwise.problems import Notice
from rocwise.stats.curve import Curve
from rocwise.stats.multiclass import Contrast, between, state_sizes

_MOST_PAIRS_DRAWN = 6


class StateCurves(NamedTuple):
    states: StateResult
    sizes: tuple[int, ...]
    drawn: Literal["pairs", "scored", "neighbours"]

    @property
    def contrasts(self) -> Sequence[Contrast]:
        areas = self.states.areas
        if self.drawn == "scored":
            return areas.against_rest
        return [each for each in areas.pairs if self.drawn == "pairs" or each.lower == (each.higher or 0) - 1]

    def curve(self, contrast: Contrast) -> Curve:
        ranking = self.states.rankings[contrast.higher or 0]
        return between(ranking, self.states.groups.codes, contrast.higher, contrast.lower).curve

    def record(self) -> Record:
        areas, groups = self.states.areas, self.states.groups
        entry: Record = {"states": groups.labels, "n": self.sizes, **estimates(areas, "m")}
        for key in ("pairs", "against_rest"):
            entry[key] = [_contrast_record(groups, each) for each in getattr(areas, key)]
        return entry if areas.volume is None else {**entry, "vus": areas.volume.value, "vus_ci": areas.volume.ci}


@dataclass(frozen=True)
class Multiclass(StudyResult):
    ordered: tuple[StateCurves, ...]  # a marker each
    scored: tuple[StateCurves, ...]  # at most one, in which each state has a score of its own

    def record(self) -> Record:
        entries = by_marker(
            "states", ((each.states.marker, each.record()) for each in self.ordered if each.states.marker)
        )
        return entries | ({"state_scores": self.scored[0].record()} if self.scored else {})

    def tables(self) -> dict[str, list[Record]]:
        def rows(found: StateCurves) -> list[Record]:
            entry, marker = found.record(), found.states.marker
            overall = {key: value for key, value in entry.items() if key.startswith(("m", "vus"))}
            return [
                {"marker": marker and marker.name, **each, **overall} for each in entry["pairs"] + entry["against_rest"]
            ]

        kinds = {"states": self.ordered, "state_scores": self.scored}
        return {key: [row for each in kind for row in rows(each)] for key, kind in kinds.items()}


def compute(analysis: Analysis) -> Multiclass:
    found = list(map(_with_curves, state_results(analysis)))
    ordered, scored = (tuple(each for each in found if (each.drawn == "scored") == kind) for kind in (False, True))
    return Multiclass(analysis.scope, ordered, scored, notices=(*_left_out(ordered), *_left_out(scored)))


def _left_out(kind: Sequence[StateCurves]) -> list[Notice]:
    return [Notice("states.left_out", count=count) for each in kind[:1] if (count := each.states.groups.left_out)]


def _with_curves(found: StateResult) -> StateCurves:
    sizes = tuple(state_sizes(found.groups.codes, found.groups.study.sample).tolist())
    if found.marker is None:
        return StateCurves(found, sizes, "scored")
    return StateCurves(found, sizes, "pairs" if len(found.areas.pairs) <= _MOST_PAIRS_DRAWN else "neighbours")


def _contrast_record(groups: StateGroups, contrast: Contrast) -> Record:
    higher, lower = (None if side is None else groups.labels[side] for side in contrast[:2])
    return {"first": higher, "second": lower, "auc": contrast.area.auc, "se": contrast.area.se, "ci": contrast.area.ci}
