"""The winning thresholds of each marker."""

from dataclasses import dataclass

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices
from rocwise.analyses.internal_validation.results import (
    ValidatedCutoff,
    reported_rows,
    validation_plan,
    validation_record,
)
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.stats.resampling import BootstrapSpec


@dataclass(frozen=True)
class CutoffStability(StudyResult):
    markers: tuple[ValidatedCutoff, ...]  # in the training set, if there is one
    bootstrap: BootstrapSpec | None

    def _entries(self) -> list[tuple[Marker, Record]]:
        spec = self.bootstrap
        return [(row.marker, validation_record(row, spec, self.confidence)) for row in self.markers if spec]

    def record(self) -> Record:
        """Without a split, internal validation records the same."""
        return by_marker("stability", self._entries()) if self.scope.is_split else {}

    def tables(self) -> dict[str, list[Record]]:
        return {f"cutoff_wins_{marker.name}": entry["wins"] for marker, entry in self._entries()}


def compute(whole: Analysis) -> CutoffStability:
    analysis = whole.training
    spec = validation_plan(analysis)
    rows = tuple(_rows(analysis, spec)) if spec else ()
    return CutoffStability(whole.scope, rows, spec, notices=bootstrap_notices(analysis, spec))


def _rows(analysis: Analysis, plan: BootstrapSpec) -> list[ValidatedCutoff]:
    """One for each marker: the quoted cut-off if that was chosen on the data, else Youden's."""
    firsts = {row.marker: row for row in reversed(reported_rows(analysis, plan))}
    return [firsts[marker] for marker in analysis.markers if marker in firsts]
