"""The fitted model, its performance, and how it compares with each marker alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.as_marker import Basis, ModelMarker, as_marker
from rocwise.analyses.combination.equation import Equation
from rocwise.analyses.combination.model import Fitted, fitted
from rocwise.analyses.common.terms import Term, labels, small_sample_notices
from rocwise.analyses.cutoffs.operating_point import cutoff_record
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats import delong
from rocwise.stats.auc import Auc
from rocwise.stats.calibration import brier_score
from rocwise.stats.combination import Combination, FittedTerm, gain_over
from rocwise.stats.comparison import differences
from rocwise.stats.intervals import Estimate
from rocwise.stats.regression import NestedTest
from rocwise.stats.special import logit

_HIGH_INFLATION = 10


class AgainstMarker(NamedTuple):
    marker: Marker  # on the rows where the model is judged
    alone: Auc
    gain: Estimate  # the model's AUC less the marker's
    test: NestedTest | None  # of the model against this marker alone, if it is one of the model's

    def record(self) -> Record:
        test = dict.fromkeys(NestedTest._fields) if self.test is None else self.test._asdict()
        own = {"marker": self.marker.name, "auc": self.alone.auc, "ci": self.alone.ci}
        return own | {"gain": self.gain.value, "gain_ci": self.gain.ci} | test


@dataclass(frozen=True)
class CombinedModel(StudyResult):
    model: Combination = field(repr=False)
    terms: tuple[Term, ...] = field(repr=False)
    equation: Equation
    performance: ModelMarker  # from the validation set if there is one, else from cross-validation
    brier: float
    markers: tuple[AgainstMarker, ...]
    best_alone: AgainstMarker | None  # of the model's own markers
    seed: int

    @property
    def test(self) -> Literal["likelihood", "penalised", "wald"]:
        return "wald" if self.is_clustered else "penalised" if self.model.is_penalised else "likelihood"

    @property
    def basis(self) -> Basis:
        return self.performance.basis

    @property
    def fitted_terms(self) -> list[tuple[Term, FittedTerm]]:
        return list(zip(self.terms, self.model.terms, strict=True))

    @property
    def apparent_rates(self) -> tuple[float, float]:
        """The cut-off's sensitivity and specificity in the rows that the model was fitted to."""
        assert self.performance.cutoff is not None
        curve = self.model.apparent_curve
        point = curve.point(float(logit(self.performance.cutoff.accuracy.threshold)))
        return float(curve.tpr[point]), 1 - float(curve.fpr[point])

    def _summary(self) -> Record:
        model, is_split = self.model, self.scope.is_split
        return {
            "auc": self.performance.area.auc,
            "ci": self.performance.area.ci,
            "brier": self.brier,
            "tested_by": self.performance.basis,
            "folds": None if is_split else model.validation.folds,
            "repeats": None if is_split else model.validation.repeats,
            "apparent": {"auc": model.apparent_auc, "brier": model.apparent_brier},
            "intercept": model.intercept,
            "intercept_se": model.intercept_se,
            "fit": "firth" if model.is_penalised else "maximum_likelihood",
            "test": "wald" if self.is_clustered else "likelihood",
            "overall": model.overall._asdict(),
        }

    def record(self) -> Record:
        parts = ("odds_ratio", "odds_ratio_per_unit", "added", "beyond")
        terms = [
            _named(term) | found._asdict() | {part: getattr(found, part)._asdict() for part in parts}
            for term, found in self.fitted_terms
        ]
        further = {"terms": terms, "chosen": cutoff_record(self.performance.cutoff)}
        return {"combination": self._summary() | further | {"comparisons": [each.record() for each in self.markers]}}

    def tables(self) -> dict[str, list[Record]]:
        columns = ("coefficient", "se", "odds_ratio", "odds_ratio_per_unit")
        terms = [
            _named(term) | {column: getattr(found, column) for column in columns} | found.added._asdict()
            for term, found in self.fitted_terms
        ]
        constant = {"marker": None, "coefficient": self.model.intercept, "se": self.model.intercept_se}
        return {
            "combination": [self._summary()],
            "combination_tests": [each.record() for each in self.markers],
            "coefficients": [*terms, constant],
        }


def _named(term: Term) -> Record:
    return {"marker": term.column, "category": term.category, "reference": term.reference}


def compute(analysis: Analysis) -> CombinedModel:
    found, performance, training = fitted(analysis), as_marker(analysis), analysis.training
    model, curve = found.model, performance.marker.curve
    tests = {term.column: each.beyond for term, each in zip(found.terms, model.terms, strict=True)}
    markers = tuple(
        AgainstMarker(each, analysis.area(each), _gain(analysis, model, performance, each), tests.get(each.name))
        for each in analysis.evaluation.markers
    )
    members = [each for each in markers if each.test is not None]
    best = max(members, key=lambda each: training.area(training.markers[each.marker.index]).auc, default=None)
    is_split = analysis.split is not None
    return CombinedModel(
        analysis.scope,
        model,
        tuple(found.terms),
        found.equation,
        performance,
        brier_score(curve.scores, curve.cases_at, curve.controls_at) if is_split else model.validation.brier,
        markers,
        best,
        analysis.settings.seed,
        notices=tuple(_notices(analysis, found)),
    )


def _gain(analysis: Analysis, model: Combination, performance: ModelMarker, marker: Marker) -> Estimate:
    confidence = analysis.settings.confidence
    if analysis.split is None:
        return analysis.memo(gain_over, model, marker.ranking, confidence)
    # In participants that played no part in the fit the risks are fixed, so DeLong's variance holds.
    covariance = analysis.memo(delong.covariance, (performance.marker.ranking, marker.ranking))
    (difference,) = differences([performance.area.auc, analysis.area(marker).auc], covariance, confidence)
    return Estimate(difference.difference, difference.ci)


def _notices(analysis: Analysis, found: Fitted) -> Iterator[Notice]:
    model, terms, _ = found
    if model.is_penalised:
        yield Notice("combination.penalised")
    yield from small_sample_notices(analysis.training, len(terms))
    pairs = zip(terms, model.terms, strict=True)
    if inflated := [term for term, each in pairs if each.inflation > _HIGH_INFLATION and term.category is None]:
        yield Notice("combination.collinear", markers=labels(inflated), limit=_HIGH_INFLATION)
    if model.validation.unstable and analysis.split is None and not model.is_penalised:
        total = model.validation.folds * model.validation.repeats
        yield Notice("combination.unstable", unstable=model.validation.unstable, total=total)
    if analysis.settings.prevalence is not None:
        yield Notice("combination.own_prevalence")
