"""Each marker's binormal fit."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult, by_marker, estimates
from rocwise.data.study import Marker
from rocwise.i18n import Proportion
from rocwise.memo import Steps
from rocwise.problems import Notice
from rocwise.stats import binormal
from rocwise.stats.binormal import Binormal, Failure
from rocwise.stats.curve import Ranking
from rocwise.stats.special import ndtr

_DEVIATES = np.linspace(-4.5, 4.5, 91)


class BinormalCurve(NamedTuple):
    marker: Marker
    fit: Binormal
    empirical_auc: float

    @property
    def points(self) -> tuple[list[float], list[float]]:
        """False and true positive rates along the fitted curve."""
        return [0.0, *ndtr(_DEVIATES).tolist(), 1.0], [0.0, *self.fit.tpr(_DEVIATES).tolist(), 1.0]

    def record(self) -> Record:
        errors = {f"{key}_se": getattr(self.fit, f"se_{key}") for key in ("a", "b", "auc")}
        return {"categories": self.fit.categories, **estimates(self.fit, "a", "b", "auc"), **errors}


@dataclass(frozen=True)
class BinormalCurves(StudyResult):
    markers: Mapping[str, BinormalCurve]  # those that could be fitted, by name

    @property
    def pooled_categories(self) -> int | None:
        """How many categories the scores were pooled into, if any marker had more than a fit can take."""
        is_pooled = any(each.fit.categories == binormal.MAX_CATEGORIES for each in self.markers.values())
        return binormal.MAX_CATEGORIES if is_pooled else None

    def record(self) -> Record:
        fitted = {key: each.record() for key, each in self.markers.items()}
        return by_marker("binormal", ((marker, fitted.get(marker.name)) for marker in self.scope.markers))

    def tables(self) -> dict[str, list[Record]]:
        return {"binormal": [{"marker": key, **each.record()} for key, each in self.markers.items()]}


def compute(analysis: Analysis) -> BinormalCurves:
    rankings = tuple(marker.ranking for marker in analysis.markers)
    fits = analysis.memo.job(_fit_each, rankings, analysis.settings.confidence)
    fitted, notices = {}, []
    for marker, fit in zip(analysis.markers, fits, strict=True):
        if not isinstance(fit, Binormal):
            notices.append(Notice(f"binormal.{fit}", marker=marker.label))
            continue
        fitted[marker.name] = BinormalCurve(marker, fit, analysis.area(marker).auc)
        if fit.hook is not None:
            notices.append(Notice("binormal.hook", marker=marker.label, fpr=Proportion(fit.hook, 2)))
    return BinormalCurves(analysis.scope, fitted, notices=tuple(notices))


def _fit_each(rankings: tuple[Ranking, ...], confidence: float) -> Steps[list[Binormal | Failure]]:
    fits: list[Binormal | Failure] = []
    for ranking in rankings:
        fits.append(binormal.fit(ranking, confidence))
        yield len(fits) / len(rankings)
    return fits
