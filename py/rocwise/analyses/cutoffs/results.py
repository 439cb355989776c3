"""Each marker's quoted cut-off, with Youden's beside it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.cutoffs.operating_point import cutoff_record, operating_point
from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.analyses.result import Record, StudyResult, threshold_slot
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.accuracy import CELLS, MEASURES, OVERALL
from rocwise.stats.cutoffs import INSPECTION, YOUDEN, Criterion, Cutoff

_MOST_TIES_LISTED = 1000
_ABOUT_PREVALENCE, _ABOUT_PREVALENCES = "cutoff.sample_prevalence", "per_marker.own_prevalences"


class MarkerCutoffs(NamedTuple):
    marker: Marker
    quoted: Cutoff | None  # None when no threshold does better than ignoring the marker
    youden: Cutoff | None
    is_prespecified: bool

    @property
    def is_binary(self) -> bool:
        return self.quoted is not None and self.quoted.is_binary

    @property
    def is_post_hoc(self) -> bool:
        return self.quoted is not None and self.quoted.criterion == INSPECTION

    @property
    def is_chosen(self) -> bool:
        """Whether the quoted cut-off was to be chosen on the data, by the report's criterion."""
        return not (self.is_prespecified or self.is_binary or self.is_post_hoc)


@dataclass(frozen=True)
class Cutoffs(StudyResult):
    markers: tuple[MarkerCutoffs, ...]
    criterion: Criterion

    @property
    def rows(self) -> list[tuple[Marker, Cutoff]]:
        """The quoted cut-off, and Youden's beside it where that is another."""
        rows = []
        for marker, quoted, youden, _ in self.markers:
            is_alone = marker.is_binary or (quoted is not None and quoted.criterion == YOUDEN)
            shown = [quoted] if is_alone else [quoted, youden]
            rows += [(marker, cutoff) for cutoff in shown if cutoff is not None]
        return rows

    @property
    def are_all_binary(self) -> bool:
        return all(each.is_binary for each in self.markers)

    def notices_about(self, *, prevalence: bool) -> list[Notice]:
        return [each for each in self.notices if (each.code in (_ABOUT_PREVALENCE, _ABOUT_PREVALENCES)) == prevalence]

    @property
    def threshold_tables(self) -> list[ThresholdTable]:
        markers = (marker for marker in self.scope.markers if not marker.is_binary)
        return [ThresholdTable(marker, self.confidence, self.scope.prevalence) for marker in markers]

    def record(self) -> Record:
        entries: Record = {}
        for each in self.markers:
            entries[each.marker.name] = {"youden": cutoff_record(each.youden)}
            if not each.is_chosen or each.marker.is_binary or self.criterion != YOUDEN:
                entries[each.marker.name]["chosen"] = cutoff_record(each.quoted)
        return {"markers": entries}

    def tables(self) -> dict[str, list[Record]]:
        def table(plain: tuple[str, ...], measures: tuple[str, ...]) -> list[Record]:
            return [
                {"marker": marker.name, "criterion": operating_point(cutoff).criterion}
                | {key: getattr(cutoff.accuracy, key) for key in ("threshold", *plain, *measures)}
                for marker, cutoff in self.rows
            ]

        return {
            "cutoffs": table((*CELLS, "j"), MEASURES[:2]),
            "predictive_values": table(("prevalence",), MEASURES[2:]),
            "overall_accuracy": table((), OVERALL),
        }


def compute(analysis: Analysis) -> Cutoffs:
    found = Cutoffs(analysis.scope, tuple(_of_marker(analysis, each) for each in analysis.markers), analysis.criterion)
    is_validated = found.scope.is_split or analysis.settings.validate_on is not None
    return replace(found, notices=tuple(_notices(found, is_validated=is_validated)))


def _of_marker(analysis: Analysis, marker: Marker) -> MarkerCutoffs:
    quoted = analysis.cutoff(marker)
    is_prespecified = quoted is not None and quoted.criterion is None and not quoted.is_binary
    if quoted is not None and is_prespecified and marker.name in analysis.settings.post_hoc:
        quoted, is_prespecified = quoted._replace(criterion=INSPECTION), False
    return MarkerCutoffs(marker, quoted, analysis.best(marker), is_prespecified)


def _notices(found: Cutoffs, *, is_validated: bool) -> Iterator[Notice]:
    if not is_validated and any(each.quoted and each.quoted.criterion for each in found.markers):
        yield Notice("cutoff.chosen_on_data")
    if found.criterion != YOUDEN and (binary := [each.marker.label for each in found.markers if each.is_binary]):
        yield Notice("yes_no.no_criterion", markers=binary)
    for marker, cutoff, *_ in found.markers:
        if cutoff is None:
            yield Notice("cutoff.none", marker=marker.label)
        elif cutoff.criterion in (None, INSPECTION) and not cutoff.is_binary:
            yield from threshold_notices(marker, cutoff.accuracy.threshold)
        elif len(cutoff.tied_thresholds) > 1:
            tied = [threshold_slot(marker, threshold) for threshold in cutoff.tied_thresholds[:_MOST_TIES_LISTED]]
            yield Notice("cutoff.tied", marker=marker.label, thresholds=tied)
    if found.rows and found.scope.prevalence is None and any(each.marker.rows is not None for each in found.markers):
        yield Notice(_ABOUT_PREVALENCES)
    elif found.rows and found.scope.prevalence is None:
        yield Notice(_ABOUT_PREVALENCE, prevalence=found.scope.prevalence_of(found.rows[0][1].accuracy))


def threshold_notices(marker: Marker, threshold: float) -> Iterator[Notice]:
    """A threshold past a detection limit cannot sort the results that lie past it too."""
    low, high = marker.source.measured
    if threshold < low or threshold > high:
        yield Notice("cutoff.beyond_limit", marker=marker.label, limit=low if threshold < low else high)
