"""Each marker in the training set and in the validation set."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.cutoffs.operating_point import cutoff_record
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.data.study.split import Split
from rocwise.problems import Notice
from rocwise.stats.auc import Auc
from rocwise.stats.cutoffs import Cutoff

SIDES = ("training", "evaluation")


class MarkerInSet(NamedTuple):
    marker: Marker  # on one set's rows
    area: Auc
    cutoff: Cutoff | None

    def record(self) -> Record:
        n = {"cases": self.marker.curve.cases, "controls": self.marker.curve.controls}
        return {"n": n, "auc": self.area.auc, "ci": self.area.ci, "cutoff": cutoff_record(self.cutoff)}


@dataclass(frozen=True)
class TrainingAndValidation(StudyResult):
    split: Split = field(repr=False)
    label: str  # of the column that divides them
    blank: str | None  # the set of the rows that are blank in it
    markers: tuple[dict[str, MarkerInSet], ...]  # by side

    def record(self) -> Record:
        split = self.split
        about = {"column": split.categories.column.name, "training": next(iter(split.training.values), None)}
        entries = ({side: each.record() for side, each in sides.items()} for sides in self.markers)
        return {
            "split": {**about, "evaluation": split.evaluation.values, "blank": self.blank, "left_out": split.left_out},
            **by_marker("split", zip(self.scope.markers, entries, strict=True)),
        }

    def tables(self) -> dict[str, list[Record]]:
        found = (each for sides in self.markers for each in sides.items())
        return {"split": [{"marker": each.marker.name, "set": side, **each.record()} for side, each in found]}


def compute(analysis: Analysis) -> TrainingAndValidation:
    split, sets = analysis.split, dict(zip(SIDES, (analysis.training, analysis.evaluation), strict=True))
    assert split is not None
    markers = tuple({side: _in_set(each, marker) for side, each in sets.items()} for marker in analysis.markers)
    notices = (
        Notice("split.none", marker=each["training"].marker.label) for each in markers if not each["training"].cutoff
    )
    label, blank = analysis.label(split.categories.column), analysis.settings.blank_split
    return TrainingAndValidation(analysis.scope, split, label, blank, markers, notices=tuple(notices))


def _in_set(of_set: Analysis, marker: Marker) -> MarkerInSet:
    own = of_set.markers[marker.index]
    return MarkerInSet(own, of_set.area(own), of_set.cutoff(own))
