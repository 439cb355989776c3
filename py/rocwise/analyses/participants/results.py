"""The numbers of cases, controls and exclusions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.own_rows import PER_MARKER
from rocwise.analyses.participants.preparation import changing_categories
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Study
from rocwise.data.study.offers import design_offers
from rocwise.data.study.study import Exclusion
from rocwise.problems import Notice
from rocwise.stats.auc import SMALL_GROUP


@dataclass(frozen=True)
class Participants(StudyResult):
    cases: int
    controls: int
    exclusions: tuple[Exclusion, ...]
    study: Study = field(repr=False)
    labels: Mapping[str, str] = field(repr=False)  # of the columns that decided who is in

    @property
    def excluded(self) -> int:
        return self.study.excluded

    def record(self) -> Record:
        n = {"cases": self.cases, "controls": self.controls, "excluded": self.excluded}
        return {"n": n, "exclusions": [each._asdict() for each in self.exclusions]}

    def tables(self) -> dict[str, list[Record]]:
        analysed = {"reason": "analysed", "column": None, "cases": self.cases, "controls": self.controls, "unknown": 0}
        return {"participants": [*self.record()["exclusions"], analysed]}


def compute(analysis: Analysis) -> Participants:
    study, sample = analysis.study, analysis.study.sample
    named = (study.state.categories.column.name, study.weight, *(each.column for each in study.exclusions))
    labels = {column: analysis.label(study.table[column]) for column in named if column}
    notices = tuple(_notices(analysis))
    return Participants(analysis.scope, sample.cases, sample.controls, study.exclusions, study, labels, notices=notices)


def _notices(analysis: Analysis) -> Iterator[Notice]:
    study = analysis.study
    yield from study.table.notices
    yield from changing_categories(study.prepared)
    if analysis.settings.design == "binary":
        yield from design_offers(study.table, study.options)
    if study.zero_weight_rows:
        yield Notice("participants.zero_weights", count=study.zero_weight_rows, column=study.weight)
    if study.available and analysis.settings.uses("missing_rows"):
        name, total = max(study.available, key=study.available.__getitem__), study.sample.cases + study.sample.controls
        counts = {"available": study.available[name], "total": total}
        yield Notice("per_marker.cut_short", PER_MARKER, marker=analysis.marker(name).label, **counts)
    if (smallest := min(study.smallest_sample.subjects)) < SMALL_GROUP:
        yield Notice("participants.small_group", size=smallest, least=SMALL_GROUP)
