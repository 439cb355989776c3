"""A study divided into its subgroups."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.arrays import Indices
from rocwise.data.study import Marker, Study
from rocwise.data.study.continuous import is_continuous, subgroup_offer
from rocwise.data.study.study import shortfall
from rocwise.memo import Steps
from rocwise.problems import InputError, Notice, Questions
from rocwise.stats.curve import Sample


class Subgroup(NamedTuple):
    value: str
    label: str
    sample: Sample
    markers: tuple[Marker, ...]
    subjects: Indices | None  # each row's subject, as the whole study numbers them

    @property
    def smallest(self) -> Sample:
        """Where the markers stand on different rows, a subgroup is analysed only if each has enough."""
        return min((marker.ranking.sample for marker in self.markers), key=lambda sample: min(sample.subjects))

    def subjects_with(self, place: int) -> Indices | None:
        rows = self.markers[place].rows
        return self.subjects if self.subjects is None or rows is None else self.subjects[rows]

    def size(self, place: int) -> int:
        """The number of independent subjects who have a marker."""
        subjects, curve = self.subjects_with(place), self.markers[place].curve
        return curve.cases + curve.controls if subjects is None else len(np.unique(subjects))

    @property
    def status(self) -> Literal["ok", "no_cases", "no_controls", "too_few"]:
        if not (self.sample.cases and self.sample.controls):
            return "no_controls" if self.sample.cases else "no_cases"
        return "too_few" if shortfall(self.smallest) else "ok"


@dataclass(frozen=True, eq=False)
class Subgroups:
    groups: list[Subgroup]
    usable: list[Subgroup]  # those with enough of both classes; `SubgroupResult` numbers them in this order
    left_out: int  # analysed participants whose subgroup is blank


def subgroups_of(analysis: Analysis) -> Subgroups:
    assert analysis.settings.group is not None
    try:
        return analysis.memo.job(_divide, analysis.study, analysis.settings.group)
    except InputError:
        Questions(offer_of_bands(analysis)).ask()
        raise


def offer_of_bands(analysis: Analysis) -> list[Notice]:
    column = analysis.study.table[analysis.settings.group or ""]
    return [subgroup_offer(column, analysis.settings)] if analysis.memo(is_continuous, column) else []


def _divide(study: Study, column: str) -> Steps[Subgroups]:
    categories, clusters, groups = study.categories(column), study.sample.clusters, list[Subgroup]()
    for code, value in enumerate(categories.values):
        rows = categories.codes == code
        part, subjects = study.subset(rows), None if clusters is None else clusters[rows]
        groups.append(Subgroup(value, categories.label(value), part.sample, part.markers, subjects))
        yield len(groups) / len(categories.values)
    return Subgroups(
        groups, [group for group in groups if group.status == "ok"], study.sample.count(categories.codes < 0)
    )
