"""A study divided into its subgroups, with each marker measured in each."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rocwise.analysis import Analysis
from rocwise.arrays import Indices
from rocwise.memo import Steps
from rocwise.stats.accuracy import Accuracy, accuracy
from rocwise.stats.area import Area, area
from rocwise.stats.area_interval import PublishedMethod
from rocwise.stats.curve import Sample
from rocwise.stats.subgroups import GroupTests, compare_groups, shared_subject_correlation
from rocwise.study import Marker, Study
from rocwise.study.study import shortfall


class Subgroup(NamedTuple):
    value: str
    label: str
    sample: Sample
    markers: tuple[Marker, ...]
    subjects: Indices | None  # each row's subject, as the whole study numbers them

    @property
    def size(self) -> int:
        """The number of independent subjects."""
        return self.sample.cases + self.sample.controls if self.subjects is None else len(np.unique(self.subjects))

    @property
    def status(self) -> Literal["ok", "no_cases", "no_controls", "too_few"]:
        if not (self.sample.cases and self.sample.controls):
            return "no_controls" if self.sample.cases else "no_cases"
        return "too_few" if shortfall(self.sample) else "ok"


@dataclass(frozen=True, eq=False)
class Division:
    groups: list[Subgroup]
    usable: list[Subgroup]  # those with enough of both classes; `Measured` numbers them in this order
    left_out: int  # analysed participants whose subgroup is blank


class Measured(NamedTuple):
    marker: Marker
    areas: list[Area]
    accuracies: list[Accuracy]  # at the whole study's cut-off; none if it has none
    tests: GroupTests


def division(analysis: Analysis) -> Division:
    assert analysis.settings.group is not None
    return analysis.memo.job(_divide, analysis.study, analysis.settings.group)


def measured(analysis: Analysis) -> list[Measured]:
    cutoffs = tuple(
        None if each is None else each.accuracy.threshold for each in map(analysis.cutoff, analysis.markers)
    )
    confidence, interval = analysis.settings.confidence, analysis.settings.interval
    return analysis.memo.job(_measure, analysis.study, division(analysis), cutoffs, confidence, interval)


def _divide(study: Study, column: str) -> Steps[Division]:
    categories, clusters, groups = study.categories(column), study.sample.clusters, list[Subgroup]()
    for code, value in enumerate(categories.values):
        rows = categories.codes == code
        part, subjects = study.subset(rows), None if clusters is None else clusters[rows]
        groups.append(Subgroup(value, categories.label(value), part.sample, part.markers, subjects))
        yield len(groups) / len(categories.values)
    return Division(
        groups, [group for group in groups if group.status == "ok"], study.sample.count(categories.codes < 0)
    )


def _measure(
    study: Study,
    division: Division,
    cutoffs: tuple[float | None, ...],
    confidence: float,
    interval: PublishedMethod | None,
) -> Steps[list[Measured]]:
    results: list[Measured] = []
    subjects = [group.subjects for group in division.usable if group.subjects is not None]
    sizes = [group.size for group in division.usable]
    for marker, cutoff in zip(study.markers, cutoffs, strict=True):
        rankings = [group.markers[marker.index].ranking for group in division.usable]
        areas, accuracies = list[Area](), list[Accuracy]()
        for ranking in rankings:
            areas.append(area(ranking, confidence, interval))
            accuracies += [] if cutoff is None else [accuracy(ranking, cutoff, confidence)]
            yield (marker.index + len(areas) / len(rankings)) / len(cutoffs)
        correlation = shared_subject_correlation(rankings, subjects) if subjects else np.eye(len(areas))
        results.append(Measured(marker, areas, accuracies, compare_groups(areas, sizes, correlation, confidence)))
    return results
