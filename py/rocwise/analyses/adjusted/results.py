"""Each marker's covariate-adjusted AUC, beside its pooled one."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import bootstrap_notices, default_plan
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.common.terms import PER_TERM, Term, attempt, leave_out, rankings, rows_of_model, terms_of
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.problems import Fix, InputError, Notice
from rocwise.stats.adjusted import Adjusted, adjusted, interval
from rocwise.stats.auc import Auc
from rocwise.stats.curve import Curve
from rocwise.stats.intervals import NO_INTERVAL, Estimate
from rocwise.stats.regression import Redundant
from rocwise.stats.resampling import BootstrapSpec


class MarkerAdjusted(NamedTuple):
    marker: Marker
    pooled: Auc
    auc: Estimate
    explained: float  # the share of the controls' variance that the covariates explain
    curve: Curve

    def record(self) -> Record:
        return {"auc": self.auc.value, "ci": self.auc.ci, "r_squared": self.explained}


@dataclass(frozen=True)
class AdjustedCurves(StudyResult):
    covariates: tuple[Term, ...] = field(repr=False)
    markers: tuple[MarkerAdjusted, ...]
    bootstrap: BootstrapSpec | None = field(repr=False)

    def record(self) -> Record:
        return by_marker("adjusted", ((each.marker, each.record()) for each in self.markers))

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": each.marker.name, "pooled": each.pooled.auc, **each.record()} for each in self.markers]
        return {"adjusted": rows}


def compute(whole: Analysis) -> AdjustedCurves:
    spec = default_plan(whole.training)
    found = adjusted_curves(whole, spec)
    return replace(found, notices=(*bootstrap_notices(whole, spec), *found.notices))


def adjusted_curves(whole: Analysis, spec: BootstrapSpec | None) -> AdjustedCurves:
    """Without `spec` they have no intervals."""
    analysis = whole.training
    settings = analysis.settings
    markers = [marker for marker in analysis.markers if marker.name not in settings.covariates]
    if not markers:
        raise InputError("adjusted.nothing_left", Fix("adjusted.fix.stop", {"covariates": None}))
    parts = [rows_of_model(analysis, marker, settings.covariates) for marker in markers]
    markers = [part.marker(marker.name) for part, marker in zip(parts, markers, strict=True)]
    terms = [terms_of(part, "covariates", settings.covariates) for part in parts]
    covariates = max(terms, key=len)  # a rare category can be absent from one marker's rows
    fits = tuple(map(_fit, parts, terms, markers))
    intervals = [NO_INTERVAL] * len(fits)
    if spec is not None:
        plans = (spec._replace(sample=part.study.sample) for part in parts)
        runs = tuple((plan, fit, settings.confidence) for plan, fit in zip(plans, fits, strict=True))
        intervals = analysis.memo.job(in_turn, interval, runs)
    found = tuple(
        MarkerAdjusted(marker, analysis.area(marker), Estimate(fit.auc, ci), fit.explained, fit.curve)
        for marker, fit, ci in zip(markers, fits, intervals, strict=True)
    )
    notices = []
    if (controls := min(part.study.sample.subjects[1] for part in parts)) < PER_TERM * len(covariates):
        notices.append(Notice("adjusted.small", size=controls, terms=len(covariates), wanted=PER_TERM))
    if coarse := [marker.label for marker in markers if _is_coarse(marker)]:
        notices.append(Notice("adjusted.coarse", markers=coarse))
    return AdjustedCurves(whole.scope, tuple(covariates), found, spec, notices=tuple(notices))


def _fit(analysis: Analysis, covariates: list[Term], marker: Marker) -> Adjusted:
    (term,) = terms_of(analysis, "markers", [marker.name])
    found = analysis.memo.job(attempt, adjusted, rankings(covariates), term.ranking)
    if isinstance(found, Adjusted):
        return found
    assert isinstance(found, Redundant)
    culprit = covariates[found.marker]
    raise InputError(
        "adjusted.not_in_controls", leave_out(analysis, "covariates", culprit.column), column=culprit.label
    )


def _is_coarse(marker: Marker) -> bool:
    """With so many ties, the covariates' small effects alone decide how the tied participants are ranked."""
    curve = marker.curve
    return 10 * float(curve.cases_at @ curve.controls_at) > float(curve.cases) * curve.controls
