"""Each chosen cut-off, chosen again in every resample."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, optional_plan
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.stats.cutoffs import YOUDEN, Criterion, Cutoff
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.validation import Validated, Validation, validate


class ValidatedCutoff(NamedTuple):
    marker: Marker
    criterion: Criterion
    cutoff: Cutoff
    validation: Validation
    is_quoted: bool


@dataclass(frozen=True)
class InternalValidation(StudyResult):
    cutoffs: tuple[ValidatedCutoff, ...]
    bootstrap: BootstrapSpec
    leading: Marker | None = None  # the one with the largest AUC, which brief results give alone

    def record(self) -> Record:
        entries: Record = {}
        for row in self.cutoffs:
            key = "youden" if row.criterion == YOUDEN else "chosen"
            entries.setdefault(row.marker.name, {})[key] = {"validated": self.entry(row)}
        return {"markers": entries}

    def entry(self, row: ValidatedCutoff) -> Record:
        return validation_record(row, self.bootstrap, self.confidence)

    def tables(self) -> dict[str, list[Record]]:
        return {"validated_cutoffs": list(map(self._row, self.cutoffs))}

    def _row(self, row: ValidatedCutoff) -> Record:
        at, entry = row.cutoff.accuracy, self.entry(row)
        del entry["wins"]
        apparent = {"sensitivity": at.sensitivity.value, "specificity": at.specificity.value, "j": at.j}
        named = {"marker": row.marker.name, "criterion": row.criterion.kind, "threshold": at.threshold}
        return {**named, "apparent": apparent, **entry}


def compute(analysis: Analysis) -> InternalValidation:
    spec = validation_plan(analysis)
    assert spec is not None
    rows = tuple(reported_rows(analysis, spec))
    return InternalValidation(analysis.scope, rows, spec, analysis.leading, notices=bootstrap_notices(analysis, spec))


def is_needed(analysis: Analysis) -> bool:
    """A validation set would do the same job."""
    return analysis.split is None and has_chosen_cutoff(analysis)


def validation_plan(analysis: Analysis) -> BootstrapSpec | None:
    """Including the section on stability is a request for validation too."""
    return optional_plan(analysis, "stability")


def validated(analysis: Analysis, plan: BootstrapSpec, criteria: tuple[Criterion, ...] = ()) -> list[Validated]:
    """For each marker. Without `criteria`, by the user's and by Youden's."""
    rankings = tuple(marker.ranking for marker in analysis.markers)
    criteria = criteria or tuple(dict.fromkeys((analysis.criterion, YOUDEN)))
    if not analysis.study.has_own_rows:
        return analysis.memo.job(validate, plan, rankings, criteria)
    singly = tuple((plan._replace(sample=each.sample), (each,), criteria) for each in rankings)
    return [found for (found,) in analysis.memo.job(in_turn, validate, singly)]


def validated_rows(
    analysis: Analysis, plan: BootstrapSpec, criteria: tuple[Criterion, ...] = ()
) -> list[ValidatedCutoff]:
    return [
        ValidatedCutoff(marker, criterion, cutoff, validation, _is_quoted(analysis, marker, criterion))
        for marker, found in zip(analysis.markers, validated(analysis, plan, criteria), strict=True)
        for criterion, validation in found.cutoffs.items()
        if not marker.is_binary and (cutoff := analysis.best(marker, criterion)) is not None
    ]


def reported_rows(analysis: Analysis, plan: BootstrapSpec) -> list[ValidatedCutoff]:
    """Those in the table of cut-offs: the quoted one, and Youden's beside it."""
    return [row for row in validated_rows(analysis, plan) if row.criterion == YOUDEN or row.is_quoted]


def has_chosen_cutoff(analysis: Analysis) -> bool:
    markers = (marker for marker in analysis.markers if not marker.is_binary)
    cutoffs = (each for marker in markers for each in (analysis.best(marker), analysis.cutoff(marker)))
    return any(cutoff is not None and cutoff.criterion is not None for cutoff in cutoffs)


def _is_quoted(analysis: Analysis, marker: Marker, criterion: Criterion) -> bool:
    return criterion == analysis.criterion and marker.name not in analysis.settings.thresholds


def validation_record(row: ValidatedCutoff, plan: BootstrapSpec, confidence: float) -> Record:
    found, (points, shares) = row.validation, row.validation.wins
    wins = sorted(zip(row.marker.curve.thresholds(points).tolist(), shares.tolist(), strict=True))
    return {
        "sensitivity": found.sensitivity,
        "specificity": found.specificity,
        "j": found.j,
        "out_of_bag": found.out_of_bag._asdict(),
        "share_without_cutoff": found.share_without_cutoff,
        "threshold_ci": found.interval(confidence),
        "share_won": found.share_won(row.cutoff.accuracy.point),
        "wins": [{"threshold": threshold, "share": share} for threshold, share in wins],
        "resamples": plan.resamples,
    }
