"""The flow of participants, each marker by group, and the checklist items that the report helps with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses import participants
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.participants.results import Participants
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.analyses.stard.stages import Stage, lost_by_reason, stages
from rocwise.data.study import Marker
from rocwise.i18n import Translator
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.distribution import Summary, summary

GROUPS = ("cases", "controls")


class MarkerByGroup(NamedTuple):
    marker: Marker
    summaries: tuple[Summary, ...]  # of the cases, then of the controls
    cutoff: Cutoff | None  # with its accuracy in everyone, in both sets of a split
    stages: tuple[Stage, ...]  # these two are the study's, unless the marker is analysed on its own rows
    lost_by_reason: Mapping[str, int]

    def record(self) -> Record:
        return {group: each._asdict() for group, each in zip(GROUPS, self.summaries, strict=True)}


@dataclass(frozen=True)
class Stard(StudyResult):
    stages: tuple[Stage, ...]
    participants: Participants
    lost_by_reason: Mapping[str, int]
    markers: tuple[MarkerByGroup, ...]
    coverage: Mapping[str, tuple[str, str]]  # by item: how far it is covered, and the key of the sentence saying where

    @property
    def items(self) -> dict[str, str]:
        return {item: self.coverage.get(item, ("open",))[0] for item in Translator().entry("stard.items")}

    def record(self) -> Record:
        flow = {stage.key: stage.total for stage in self.stages}
        by_group = by_marker("by_group", ((each.marker, each.record()) for each in self.markers))
        return {"stard": {"flow": flow, "excluded": self.lost_by_reason, "items": self.items}, **by_group}

    def tables(self) -> dict[str, list[Record]]:
        return {
            "exclusions": self.participants.tables()["participants"],
            "markers_by_group": [
                {"marker": each.marker.name, "group": group, **entry}
                for each in self.markers
                for group, entry in each.record().items()
            ],
            "stard": [{"item": item, "status": status} for item, status in self.items.items()],
        }


def compute(analysis: Analysis) -> Stard:
    markers = (_by_group(analysis, each) for each in analysis.markers)
    flow, lost = tuple(stages(analysis)), lost_by_reason(analysis.study)
    return Stard(analysis.scope, flow, participants.SECTION.result(analysis), lost, tuple(markers), _coverage(analysis))


def _by_group(analysis: Analysis, marker: Marker) -> MarkerByGroup:
    own, summaries = analysis.only(marker), analysis.memo(_summaries, marker)
    return MarkerByGroup(marker, summaries, _cutoff(analysis, marker), tuple(stages(own)), lost_by_reason(own.study))


def _cutoff(analysis: Analysis, marker: Marker) -> Cutoff | None:
    cutoff = analysis.cutoff(marker)
    return cutoff and cutoff._replace(accuracy=analysis.accuracy(marker, cutoff.accuracy.threshold))


def _summaries(marker: Marker) -> tuple[Summary, ...]:
    curve, rising = marker.curve, slice(None, None, -marker.curve.sign)
    is_measured = not (marker.source.levels or marker.is_censored)
    return tuple(
        summary(curve.scores[rising], at[rising], is_measured=is_measured) for at in (curve.cases_at, curve.controls_at)
    )


def _coverage(analysis: Analysis) -> dict[str, tuple[str, str]]:
    """The items that this report helps with: how far, and the key of the sentence that says where."""
    settings = analysis.settings
    found = dict.fromkeys(("14", "15", "16", "24"), "supplied") | {"12b": "partly"}
    found["19"] = "partly" if settings.screened is None or settings.eligible is None else "supplied"
    cutoffs = [analysis.cutoff(marker) for marker in analysis.markers]
    if any(cutoffs):
        found |= {"12a": "partly", "23": "supplied"}
    if settings.baseline:
        found["20"] = "supplied"
    if settings.group is not None:
        found["17"] = "partly"
    return {
        item: (status, item + "_complete" * (item == "19" and status == "supplied")) for item, status in found.items()
    }
