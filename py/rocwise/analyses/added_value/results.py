"""Each marker added, alone, to the base model."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.common.own_rows import LISTWISE
from rocwise.analyses.common.terms import (
    Term,
    attempt,
    rankings,
    refusal,
    rows_of_model,
    small_sample_notices,
    terms_of,
)
from rocwise.analyses.result import Record, StudyResult, estimates
from rocwise.data.study import Marker
from rocwise.i18n import Phrase
from rocwise.problems import Fix, InputError, Notice
from rocwise.stats.added_value import AddedValue, added_value
from rocwise.stats.comparison import holm
from rocwise.stats.cross_validation import scheme
from rocwise.stats.regression import Redundant


class MarkerAdded(NamedTuple):
    marker: Marker
    found: AddedValue
    p_holm: float
    helps: bool
    net_benefit_gain: float  # cross-validated, at the result's threshold


@dataclass(frozen=True)
class AddedValues(StudyResult):
    base: tuple[Term, ...] = field(repr=False)
    markers: tuple[MarkerAdded, ...]
    threshold: float  # the risk at which net benefit is compared
    is_threshold_stated: bool
    folds: int
    repeats: int
    seed: int

    @property
    def test(self) -> Literal["likelihood", "wald"]:
        return "wald" if self.is_clustered else "likelihood"

    def _entry(self, each: MarkerAdded) -> Record:
        found = each.found
        return {
            "marker": each.marker.name,
            "auc_base": found.auc_base,
            "auc_full": found.auc_full,
            **estimates(found, "auc_gain"),
            "test": self.test,
            "lr_chi2": None if self.is_clustered else found.test.chi2,
            "wald_chi2": found.test.chi2 if self.is_clustered else None,
            "p": found.test.p,
            "p_holm": each.p_holm,
            "helps": each.helps,
            **estimates(found, "odds_ratio", "odds_ratio_per_sd"),
            "idi": found.idi,
            "nri": found.nri,
            "threshold": self.threshold,
            "net_benefit_gain": each.net_benefit_gain,
            "fit": "firth" if found.is_penalised else "maximum_likelihood",
        }

    def record(self) -> Record:
        return {"added_value": [self._entry(each) for each in self.markers]}

    def tables(self) -> dict[str, list[Record]]:
        entries = self.record()["added_value"]
        further = ("odds_ratio", "idi", "nri", "threshold", "net_benefit")
        return {
            "added_value": [{key: each[key] for key in each if not key.startswith(further)} for each in entries],
            "added_measures": [
                {key: each[key] for key in each if key.startswith(("marker", *further))} for each in entries
            ],
        }


def compute(whole: Analysis) -> AddedValues:
    analysis = whole.training
    settings, scope = analysis.settings, analysis.scope
    models = _models(analysis)
    base = max((model.base for model in models), key=len)  # a rare category can be absent from one marker's rows
    schemes = {scheme(model.rows.study.sample) for model in models}
    if len(schemes) > 1:  # the report states one for all
        raise InputError("per_marker.refused", LISTWISE, analysis=Phrase("added_value.heading"))
    fits, notices = _fits(analysis, models)
    threshold = settings.treat_at or scope.assumed_prevalence
    adjusted = holm([found.test.p for _, found in fits])
    markers = tuple(
        MarkerAdded(
            marker,
            found,
            p_holm,
            p_holm < 1 - settings.confidence,
            analysis.memo(AddedValue.net_benefit_gain, found, threshold, settings.prevalence),
        )
        for (marker, found), p_holm in zip(fits, adjusted, strict=True)
    )
    if penalised := [each.marker.label for each in markers if each.found.is_penalised]:
        notices.append(Notice("added_value.penalised", markers=penalised))
    smallest = min((model.rows for model in models), key=lambda rows: min(rows.study.sample.subjects))
    notices += small_sample_notices(smallest, len(base) + 1)
    return AddedValues(
        whole.scope,
        tuple(base),
        markers,
        threshold,
        settings.treat_at is not None,
        *schemes.pop(),
        settings.seed,
        notices=tuple(notices),
    )


class _Model(NamedTuple):
    marker: Marker
    rows: Analysis
    base: list[Term]
    added: Term


def _models(analysis: Analysis) -> list[_Model]:
    columns, models = analysis.settings.base, []
    for marker in (each for each in analysis.markers if each.name not in columns):
        rows = rows_of_model(analysis, marker, columns)
        base, (added,) = terms_of(rows, "base", columns), terms_of(rows, "markers", [marker.name])
        models.append(_Model(marker, rows, base, added))
    if not models:
        raise InputError("added_value.nothing_left", Fix("added_value.fix.stop", {"base": None}))
    return models


def _fits(analysis: Analysis, models: list[_Model]) -> tuple[list[tuple[Marker, AddedValue]], list[Notice]]:
    """A marker that the base model already determines is passed over, with a notice."""
    confidence, seed = analysis.settings.confidence, analysis.settings.seed
    jobs = tuple((added_value, rankings(each.base), each.added.ranking, confidence, seed) for each in models)
    fits, notices = [], []
    for (marker, _, base, term), found in zip(models, analysis.memo.job(in_turn, attempt, jobs), strict=True):
        if isinstance(found, AddedValue):
            fits.append((marker, found))
        elif isinstance(found, Redundant) and found.marker == len(base):
            notices.append(Notice("added_value.determined", marker=marker.label))
        else:
            raise refusal(analysis, "base", [*base, term], found)
    return fits, notices
