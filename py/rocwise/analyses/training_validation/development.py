"""Freezing what a development cohort chose and fitted, and checking that another cohort can be judged by it."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.calibration.results import MarkerCalibration, marker_calibration
from rocwise.analyses.combination.as_marker import cross_validated
from rocwise.analyses.combination.frozen import Frozen, FrozenMarker, FrozenModel, Performance, frozen_in
from rocwise.analyses.combination.model import fitted
from rocwise.analyses.common.own_rows import refusal
from rocwise.analyses.common.risks import declared_risks
from rocwise.data.study import Marker, Study
from rocwise.data.study.cohort import preparation
from rocwise.data.study.scores import Scores
from rocwise.problems import Fix, Notice
from rocwise.settings import Settings
from rocwise.spelling import cell_text
from rocwise.stats.calibration import Calibration

_PRESENTATION = ("language", "style", "decimals", "group_names", "confidence", "probabilities", "percentages")


def freeze(whole: Analysis) -> Frozen:
    """It sees the training rows alone, so nothing in a validation cohort can reach it."""
    if (frozen := frozen_in(whole)) is not None:
        return frozen
    analysis = whole.training
    settings, study = analysis.settings, analysis.study
    markers = {
        marker.name: FrozenMarker(
            marker.direction,
            Performance.of(analysis.area(marker), analysis.cutoff(marker), calibration_of(analysis, marker)),
        )
        for marker in analysis.markers
    }
    model = None
    if settings.combine:
        equation = fitted(analysis).equation
        marker, area, cutoff, _ = cross_validated(analysis)
        model = FrozenModel(equation, Performance.of(area, cutoff, calibration_of(analysis, marker)))
    levels = {name: source.levels for name, source in _sources(study, settings).items() if source.levels}
    return Frozen(study.sample.cases, study.sample.controls, settings.confidence, markers, model, levels)


def calibration_of(analysis: Analysis, marker: Marker) -> Calibration | None:
    found = calibration_if_risk(analysis, marker)
    return None if found is None else found.calibration


def calibration_if_risk(analysis: Analysis, marker: Marker) -> MarkerCalibration | None:
    risks = [marker] if marker.is_model else [each for each in declared_risks(analysis) if each.name == marker.name]
    return marker_calibration(analysis, risks[0]) if risks else None


def frozen_settings(analysis: Analysis) -> Settings:
    """For a saved analysis that validates this one on other data. Only what that needs is copied."""
    if (refused := refusal("cohorts", analysis)) is not None:
        raise refused
    frozen, settings = freeze(analysis), analysis.settings
    made = replace(
        Settings(), **preparation(analysis.study, settings), **{name: getattr(settings, name) for name in _PRESENTATION}
    )
    columns = [analysis.study.table[name] for name in made.columns_in_use if not made.cases_column]
    cutoffs = {name: each.performance.threshold for name, each in frozen.markers.items() if name in made.markers}
    return replace(
        made,
        labels={column.name: analysis.label(column) for column in columns if analysis.label(column) != column.name},
        units={name: unit for name, unit in settings.units.items() if name in made.columns_in_use},
        thresholds={
            name: cutoff
            for name, cutoff in cutoffs.items()
            if cutoff is not None and not analysis.marker(name).is_binary
        },
        frozen=frozen.record(),
    )


def _sources(study: Study, settings: Settings) -> dict[str, Scores]:
    quantities = {each.name: each.scores for each in study.covariates if not each.categories}
    markers = {marker.name: marker.source for marker in study.markers}
    return markers | {name: source for name, source in quantities.items() if name in settings.combine}


def scale_questions(frozen: Frozen, cohort: Analysis) -> Iterator[Notice]:
    """A cut-off or a coefficient means nothing on another scale than the one that it was found on."""
    study, options = cohort.study, cohort.study.options
    known = {*frozen.markers, *(frozen.model.equation.columns if frozen.model else ())}
    for name, source in _sources(study, cohort.settings).items():
        levels = frozen.levels.get(name, ())
        if name not in known or len(levels) == len(source.levels):
            continue
        values = list(map(cell_text, np.unique(source.values[study.kept])[: len(levels) + 1]))
        order = Fix(
            "cohorts.fix.levels", {"levels": {**options.levels, name: values}}, {"values": values, "levels": levels}
        )
        answers = [order] * (len(values) == len(levels) and not source.levels)
        yield Notice(f"cohorts.other_scale.{'levels' if levels else 'numbers'}", *answers, column=name, levels=levels)


def unit_questions(frozen: Frozen, cohort: Analysis) -> Iterator[Notice]:
    confirmed = cohort.settings.confirmed_thresholds
    for marker in cohort.markers:
        threshold = frozen.markers[marker.name].performance.threshold
        low, high = sorted(marker.curve.scores[[0, -1]].tolist())
        if threshold is None or math.isinf(threshold) or low <= threshold <= high or marker.name in confirmed:
            continue
        same = Fix("cohorts.fix.same_units", {"confirmed_thresholds": {**confirmed, marker.name: threshold}})
        yield Notice("cohorts.outside", same, marker=marker.label, value=float(f"{threshold:.6g}"), low=low, high=high)
