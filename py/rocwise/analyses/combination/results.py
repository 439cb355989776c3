"""The fitted model, its performance, and each of its markers alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.model import Performance, combined, combined_markers, performance
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.auc import Auc
from rocwise.stats.combination import Combination, Term

_PER_MARKER = 10  # members of the smaller group, below which coefficients are unstable (Peduzzi et al., 1996)
_HIGH_INFLATION = 10


class CombinedMarker(NamedTuple):
    marker: Marker  # on the rows where the model is judged
    term: Term
    alone: Auc

    def record(self) -> Record:
        parts = {part: getattr(self.term, part)._asdict() for part in ("odds_ratio", "added", "beyond")}
        return {"marker": self.marker.name, **self.term._asdict(), **parts}


@dataclass(frozen=True)
class CombinedModel(StudyResult):
    model: Combination = field(repr=False)
    performance: Performance
    markers: tuple[CombinedMarker, ...]
    best_alone: CombinedMarker
    seed: int

    @property
    def test(self) -> Literal["likelihood", "wald"]:
        return "wald" if self.is_clustered else "likelihood"

    def _summary(self) -> Record:
        model, is_split = self.model, self.scope.is_split
        return {
            "auc": self.performance.auc.value,
            "ci": self.performance.auc.ci,
            "brier": self.performance.brier,
            "tested_by": "validation_set" if is_split else "cross_validation",
            "folds": None if is_split else model.validation.folds,
            "repeats": None if is_split else model.validation.repeats,
            "apparent": {"auc": model.apparent_auc, "brier": model.apparent_brier},
            "intercept": model.intercept,
            "intercept_se": model.intercept_se,
            "test": self.test,
            "overall": model.overall._asdict(),
        }

    def record(self) -> Record:
        return {"combination": {**self._summary(), "terms": [each.record() for each in self.markers]}}

    def tables(self) -> dict[str, list[Record]]:
        together = self.performance.auc.value
        tests = [
            {"marker": marker.name, "auc": alone.auc, "ci": alone.ci, "gain": together - alone.auc}
            | term.beyond._asdict()
            for marker, term, alone in self.markers
        ]
        terms = [
            {"marker": marker.name, "coefficient": term.coefficient, "se": term.se, "odds_ratio": term.odds_ratio}
            | term.added._asdict()
            for marker, term, _ in self.markers
        ]
        constant = {"marker": None, "coefficient": self.model.intercept, "se": self.model.intercept_se}
        return {"combination": [self._summary()], "combination_tests": tests, "coefficients": [*terms, constant]}


def compute(analysis: Analysis) -> CombinedModel:
    model, judged, training = combined(analysis), analysis.evaluation, analysis.training
    terms = zip(combined_markers(judged), model.terms, strict=True)
    markers = tuple(CombinedMarker(marker, term, judged.area(marker)) for marker, term in terms)
    best = max(markers, key=lambda each: training.area(training.markers[each.marker.index]).auc)
    notices = tuple(_notices(analysis, model))
    return CombinedModel(
        analysis.scope, model, performance(analysis), markers, best, analysis.settings.seed, notices=notices
    )


def _notices(analysis: Analysis, result: Combination) -> Iterator[Notice]:
    markers, smaller = combined_markers(analysis), min(analysis.training.study.sample.subjects)
    if smaller < _PER_MARKER * len(markers):
        yield Notice(
            "combination.small" if analysis.split is None else "combination.split.small",
            size=smaller,
            markers=len(markers),
            wanted=_PER_MARKER,
        )
    pairs = zip(markers, result.terms, strict=True)
    if inflated := [marker.label for marker, term in pairs if term.inflation > _HIGH_INFLATION]:
        yield Notice("combination.collinear", markers=inflated, limit=_HIGH_INFLATION)
    if result.validation.unstable and analysis.split is None:
        total = result.validation.folds * result.validation.repeats
        yield Notice("combination.unstable", unstable=result.validation.unstable, total=total)
