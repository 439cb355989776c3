"""Each marker _measured in each subgroup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.auc.results import auc_record
from rocwise.analyses.result import Record, StudyResult, estimates
from rocwise.analyses.subgroups.partition import Subgroup, Subgroups, offer_of_bands, subgroups_of
from rocwise.data.study import Marker, Study
from rocwise.data.study.study import MIN_GROUP
from rocwise.memo import Steps
from rocwise.problems import Notice
from rocwise.stats.accuracy import Accuracy, accuracy
from rocwise.stats.auc import Auc, area
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.subgroups import GroupTests, compare_groups, shared_subject_correlation


class SubgroupResult(NamedTuple):
    marker: Marker
    overall: Auc  # in the whole study
    areas: list[Auc]
    accuracies: list[Accuracy]  # at the whole study's cut-off; none if it has none
    tests: GroupTests


_InEachGroup: TypeAlias = tuple[list[Auc], list[Accuracy], GroupTests]


@dataclass(frozen=True)
class SubgroupAnalysis(StudyResult):
    label: str  # of the column
    subgroups: Subgroups = field(repr=False)
    markers: tuple[SubgroupResult, ...]
    shortfalls: tuple[Notice, ...]  # those of the notices that say who could not be analysed

    def _marker_records(self, group: Subgroup) -> list[Record]:
        if group.status != "ok":
            return [
                {"name": each.name, "auc": None, "n": {"cases": each.curve.cases, "controls": each.curve.controls}}
                for each in group.markers
            ]
        place, records = [each.value for each in self.subgroups.usable].index(group.value), []
        for marker, found in zip(group.markers, self.markers, strict=True):
            records.append(auc_record(marker, found.areas[place]))
            for at in found.accuracies[place : place + 1]:
                records[-1]["at_cutoff"] = {"threshold": at.threshold, **estimates(at, "sensitivity", "specificity")}
        return records

    def _groups(self) -> list[Record]:
        return [
            {"value": group.value, "label": group.label, "status": group.status}
            | {"n": {"cases": group.sample.cases, "controls": group.sample.controls}}
            | {"markers": self._marker_records(group)}
            for group in self.subgroups.groups
        ]

    def _comparisons(self) -> list[Record]:
        values = [group.value for group in self.subgroups.usable]
        return [
            {"marker": found.marker.name, **pair._asdict(), "z": pair.t}
            | {"first": values[pair.first], "second": values[pair.second]}
            for found in self.markers
            for pair in found.tests.pairs
        ]

    def record(self) -> Record:
        overall = [(each.marker.name, each.tests.overall) for each in self.markers]
        return {
            "groups": self._groups(),
            "group_missing": self.subgroups.left_out,
            "group_comparisons": self._comparisons(),
            "group_omnibus": [{"marker": marker, **test._asdict()} for marker, test in overall if test],
        }

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"marker": entry["name"], "group": group["value"], "status": group["status"], **entry["n"]}
            | {key: entry[key] for key in ("auc", "ci", "at_cutoff") if key in entry}
            for group in self._groups()
            for entry in group["markers"]
        ]
        return {"groups": rows, "group_comparisons": self._comparisons()}


def compute(analysis: Analysis) -> SubgroupAnalysis:
    measured = zip(analysis.markers, _measured(analysis), strict=True)
    markers = tuple(SubgroupResult(marker, analysis.area(marker), *found) for marker, found in measured)
    notices, shortfalls = tuple(_notices(analysis, markers)), tuple(_shortfalls(analysis))
    return SubgroupAnalysis(
        analysis.scope, _column(analysis), subgroups_of(analysis), markers, shortfalls, notices=notices
    )


def _measured(analysis: Analysis) -> list[_InEachGroup]:
    cutoffs = tuple(
        None if each is None else each.accuracy.threshold for each in map(analysis.cutoff, analysis.markers)
    )
    confidence, interval = analysis.settings.confidence, analysis.settings.interval
    return analysis.memo.job(_measure, analysis.study, subgroups_of(analysis), cutoffs, confidence, interval)


def _measure(
    study: Study,
    subgroups: Subgroups,
    cutoffs: tuple[float | None, ...],
    confidence: float,
    interval: PublishedMethod | None,
) -> Steps[list[_InEachGroup]]:
    results: list[_InEachGroup] = []
    for marker, cutoff in zip(study.markers, cutoffs, strict=True):
        subjects = [each for group in subgroups.usable if (each := group.subjects_with(marker.index)) is not None]
        sizes = [group.size(marker.index) for group in subgroups.usable]
        rankings = [group.markers[marker.index].ranking for group in subgroups.usable]
        areas, accuracies = list[Auc](), list[Accuracy]()
        for ranking in rankings:
            areas.append(area(ranking, confidence, interval))
            accuracies += [] if cutoff is None else [accuracy(ranking, cutoff, confidence)]
            yield (marker.index + len(areas) / len(rankings)) / len(cutoffs)
        correlation = shared_subject_correlation(rankings, subjects) if subjects else np.eye(len(areas))
        results.append((areas, accuracies, compare_groups(areas, sizes, correlation, confidence)))
    return results


def _column(analysis: Analysis) -> str:
    return analysis.label(analysis.study.table[analysis.settings.group or ""])


def _shortfalls(analysis: Analysis) -> Iterator[Notice]:
    if count := subgroups_of(analysis).left_out:
        yield Notice("groups.left_out", count=count, column=_column(analysis))
    for group in subgroups_of(analysis).groups:
        if group.status != "ok":
            cases, controls = group.smallest.subjects
            yield Notice(f"groups.{group.status}", group=group.label, cases=cases, controls=controls, least=MIN_GROUP)


def _notices(analysis: Analysis, results: Sequence[SubgroupResult]) -> Iterator[Notice]:
    usable = subgroups_of(analysis).usable
    yield from offer_of_bands(analysis)
    yield from _shortfalls(analysis)
    if len(usable) < 2:
        yield Notice("groups.nothing_to_compare")
    for result in results:
        if fixed := [group.label for group, area in zip(usable, result.areas, strict=True) if area.se == 0]:
            yield Notice("groups.no_variance", marker=result.marker.label, groups=fixed)
