"""Each marker's AUC."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.analyses import cutoffs
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.as_marker import ModelMarker, model_marker
from rocwise.analyses.cutoffs.results import Cutoffs
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Fix, Notice
from rocwise.stats.auc import Auc
from rocwise.stats.precision_recall import average_precision


class MarkerAuc(NamedTuple):
    marker: Marker
    area: Auc
    notices: tuple[Notice, ...]


class FigureParts(NamedTuple):
    """What the user wants in the main figure."""

    intervals: bool
    cutoffs: bool
    panels: bool


@dataclass(frozen=True)
class Aucs(StudyResult):
    markers: tuple[MarkerAuc, ...]
    cutoffs: Cutoffs = field(repr=False)  # which the findings and the figure give with each AUC
    outcome: str  # its label
    figure_title: str | None
    figure_parts: FigureParts
    model: ModelMarker | None = field(repr=False)  # which the figure draws with the markers

    def record(self) -> Record:
        entries = {
            marker.name: {**auc_record(marker, area), "average_precision": average_precision(marker.curve)}
            for marker, area, _ in self.markers
        }
        return {"markers": entries} | ({"comparisons": []} if len(entries) == 1 else {})

    def tables(self) -> dict[str, list[Record]]:
        return {"areas": [{"marker": marker.name, **auc_row(marker, area)} for marker, area, _ in self.markers]}


def compute(analysis: Analysis) -> Aucs:
    settings, markers = analysis.settings, tuple(marker_auc(analysis, each) for each in analysis.markers)
    return Aucs(
        analysis.scope,
        markers,
        cutoffs.SECTION.result(analysis),
        analysis.label(analysis.study.state.categories.column),
        settings.figure_title,
        FigureParts(settings.figure_intervals, settings.figure_cutoffs, settings.figure_panels),
        model_marker(analysis),
        notices=tuple(notice for each in markers for notice in each.notices),
    )


def marker_auc(analysis: Analysis, marker: Marker) -> MarkerAuc:
    return MarkerAuc(marker, analysis.area(marker), tuple(_notices(analysis, marker)))


def _notices(analysis: Analysis, marker: Marker) -> Iterator[Notice]:
    """What a reader must know before trusting this marker's area."""
    area, label, distinct = analysis.area(marker), marker.label, len(marker.curve.scores)
    yield from marker.notices()
    if area.auc < 0.5:
        other = "low" if marker.direction == "high" else "high"
        fix = Fix(f"area.fix.{other}", {"markers": {**analysis.study.options.markers, marker.name: other}})
        yield Notice("area.below_chance", fix, marker=label)
    if distinct == 1:
        yield Notice("area.constant", marker=label)
    elif area.auc in (0, 1):
        yield Notice("area.separation", marker=label)


def auc_record(marker: Marker, area: Auc) -> Record:
    record = {"name": marker.name, "direction": marker.direction, **area._asdict(), "gini": area.gini}
    del record["uncertainty"]
    record["n"] = {"cases": marker.curve.cases, "controls": marker.curve.controls}
    record["pairs"], se = area.pairs._asdict(), record.pop("se")
    record["mann_whitney"] = area.mann_whitney and area.mann_whitney._asdict()
    return record if marker.ranking.sample.clusters is None else {**record, "se_clustered": se}


def auc_row(marker: Marker, area: Auc) -> Record:
    return {key: value for key, value in auc_record(marker, area).items() if key != "name"} | {"se": area.se}
