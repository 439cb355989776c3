"""A study divided into its subgroups."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.arrays import Indices
from rocwise.data.study import Marker, Study
from rocwise.data.study.study import shortfall
from rocwise.memo import Steps
from rocwise.stats.curve import Sample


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
class Subgroups:
    groups: list[Subgroup]
    usable: list[Subgroup]  # those with enough of both classes; `SubgroupResult` numbers them in this order
    left_out: int  # analysed participants whose subgroup is blank


def subgroups_of(analysis: Analysis) -> Subgroups:
    assert analysis.settings.group is not None
    return analysis.memo.job(_divide, analysis.study, analysis.settings.group)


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
