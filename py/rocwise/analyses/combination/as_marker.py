"""The combined model as one more marker, judged only on participants that it was not fitted to."""

from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.equation import Equation, ranked_risks
from rocwise.analyses.combination.frozen import frozen_in
from rocwise.analyses.combination.model import fitted
from rocwise.analyses.common.own_rows import refusal
from rocwise.data.dataset import Column
from rocwise.data.study import Marker
from rocwise.data.study.scores import Scores
from rocwise.memo import Unfinished
from rocwise.problems import InputError
from rocwise.stats.accuracy import at_prevalence
from rocwise.stats.auc import Auc
from rocwise.stats.combination import out_of_fold_risks, validated_area
from rocwise.stats.curve import Ranking
from rocwise.stats.cutoffs import Criterion, Cutoff
from rocwise.stats.model_cutoff import model_cutoff

Basis: TypeAlias = Literal["cross_validation", "validation_set", "frozen"]
NAME = "combined_model"


class ModelMarker(NamedTuple):
    marker: Marker  # its values are predicted risks
    area: Auc
    cutoff: Cutoff | None
    basis: Basis


def has_model(analysis: Analysis) -> bool:
    return len(analysis.settings.combine) > 1


def model_marker(analysis: Analysis) -> ModelMarker | None:
    """For a result that can do without it. The model's own section says why it is late or refused."""
    if has_model(analysis) and analysis.settings.contents.get("combination") != "neither":
        with suppress(InputError, Unfinished):
            return as_marker(analysis)
    return None


def as_marker(analysis: Analysis) -> ModelMarker:
    return analysis.once(_as_marker)


def _as_marker(analysis: Analysis) -> ModelMarker:
    if (frozen := frozen_in(analysis)) is not None and frozen.model is not None:
        return applied(analysis, frozen.model.equation, frozen.model.performance.threshold, None, "frozen")
    if analysis.split is None:
        return cross_validated(analysis)
    equation, cutoff = fitted(analysis).equation, cross_validated(analysis.training).cutoff
    threshold = None if cutoff is None else cutoff.accuracy.threshold
    return applied(analysis.evaluation, equation, threshold, analysis.criterion, "validation_set")


def cross_validated(analysis: Analysis) -> ModelMarker:
    model, settings, criterion = fitted(analysis).model, analysis.settings, analysis.criterion
    marker = _marker(analysis, analysis.memo(out_of_fold_risks, model), "cross_validation")
    found = analysis.memo.job(model_cutoff, model, criterion, settings.confidence)
    cutoff = None if found is None else Cutoff(at_prevalence(found, settings.prevalence), criterion)
    return ModelMarker(marker, analysis.memo(validated_area, model, settings.confidence), cutoff, "cross_validation")


def applied(
    analysis: Analysis, equation: Equation, threshold: float | None, criterion: Criterion | None, basis: Basis
) -> ModelMarker:
    """An equation and its cut-off from other participants, on this analysis's own."""
    if (refused := refusal("combination", analysis)) is not None:
        raise refused
    marker = _marker(analysis, analysis.memo(ranked_risks, equation, analysis.study), basis)
    cutoff = None if threshold is None else Cutoff(analysis.accuracy(marker, threshold), criterion)
    return ModelMarker(marker, analysis.area(marker), cutoff, basis)


def _marker(analysis: Analysis, ranking: Ranking, basis: Basis) -> Marker:
    nobody, no_values = np.zeros(0, dtype=bool), np.zeros(0)
    source = Scores(Column(NAME, no_values), no_values, nobody, nobody, {})  # it is no column of the file
    label = analysis.translator.entry(f"combination.label.{basis}")
    return Marker(NAME, len(analysis.markers), ranking, source, label, is_model=True)
