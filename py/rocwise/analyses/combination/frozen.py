"""What a development cohort hands on: its equation, cut-offs and summary figures, and no participant's row."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.equation import Coefficient, Equation
from rocwise.analyses.result import Record, estimates
from rocwise.problems import Fix, InputError
from rocwise.stats.auc import Auc
from rocwise.stats.calibration import Calibration
from rocwise.stats.curve import Direction
from rocwise.stats.cutoffs import Cutoff
from rocwise.stats.intervals import NO_INTERVAL, Estimate, Interval

CALIBRATION = ("intercept", "slope", "observed_expected", "brier")
_RATES = ("sensitivity", "specificity", "ppv", "npv")
_UNDEFINED = Estimate(math.nan, NO_INTERVAL)
STOP_VALIDATING = Fix("cohorts.fix.unfreeze", {"frozen": None})


class Performance(NamedTuple):
    """Of one marker, or of the model, in one cohort. Without a cut-off its rates are undefined."""

    auc: Estimate
    threshold: float | None = None
    cells: tuple[int, ...] = ()  # TP, FP, FN, TN
    sensitivity: Estimate = _UNDEFINED
    specificity: Estimate = _UNDEFINED
    ppv: Estimate = _UNDEFINED
    npv: Estimate = _UNDEFINED
    calibration: Mapping[str, Estimate] = {}  # of a predicted risk

    @classmethod
    def of(cls, area: Auc, cutoff: Cutoff | None, calibration: Calibration | None) -> "Performance":
        measures = {} if calibration is None else {name: getattr(calibration, name) for name in CALIBRATION}
        made = cls(Estimate(area.auc, area.ci), calibration=measures)
        if cutoff is None:
            return made
        found = cutoff.accuracy
        rates = {rate: getattr(found, rate) for rate in _RATES}
        return made._replace(threshold=found.threshold, cells=(found.tp, found.fp, found.fn, found.tn), **rates)

    def record(self) -> Record:
        made = {"threshold": self.threshold, "cells": self.cells, **estimates(self, "auc", *_RATES)}
        return made | {"calibration": {name: each._asdict() for name, each in self.calibration.items()}}


class FrozenMarker(NamedTuple):
    direction: Direction
    performance: Performance


class FrozenModel(NamedTuple):
    equation: Equation
    performance: Performance  # cross-validated


class Frozen(NamedTuple):
    cases: int
    controls: int
    confidence: float
    markers: Mapping[str, FrozenMarker]
    model: FrozenModel | None
    levels: Mapping[str, tuple[str, ...]]  # of each column whose results were scored 1, 2, 3 and so on

    def record(self) -> Record:
        """As the setting `frozen` holds it."""
        made: Record = {"cases": self.cases, "controls": self.controls, "confidence": self.confidence}
        made["markers"] = {
            name: {"direction": each.direction, **each.performance.record()} for name, each in self.markers.items()
        }
        made["levels"] = self.levels
        if self.model is not None:
            equation, performance = self.model
            made["combination"] = {
                "intercept": equation.intercept,
                "coefficients": [each._asdict() for each in equation.coefficients],
                **performance.record(),
            }
        return made


def frozen_in(analysis: Analysis) -> Frozen | None:
    """The frozen model that this analysis validates, if its settings carry one."""
    settings = analysis.settings
    if settings.frozen is None:
        return None
    try:
        frozen = _parsed(settings.frozen, settings.confidence)
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError):
        raise InputError("cohorts.damaged", STOP_VALIDATING) from None
    combined = frozen.model.equation.columns if frozen.model else []
    directions = {name: each.direction for name, each in frozen.markers.items() if name in settings.markers}
    is_turned = any(settings.direction(name) != way for name, way in directions.items())
    if is_turned or set(combined) != set(settings.combine):
        markers = {**settings.markers, **{name: each.direction for name, each in frozen.markers.items()}}
        restore = Fix("cohorts.fix.restore", {"markers": markers, "combine": combined})
        raise InputError("cohorts.altered", restore, STOP_VALIDATING)
    return frozen


def _parsed(raw: Mapping[str, Any], confidence: float) -> Frozen:
    def estimate(value: Any, ci: Any) -> Estimate:
        # An interval at another level than the report's would be mislabelled.
        has_interval = ci is not None and raw["confidence"] == confidence
        return Estimate(_number(value), Interval(*map(_number, ci)) if has_interval else NO_INTERVAL)

    def performance(entry: Mapping[str, Any]) -> Performance:
        auc, *rates = (estimate(entry[name], entry[f"{name}_ci"]) for name in ("auc", *_RATES))
        calibration = {name: estimate(**entry["calibration"][name]) for name in CALIBRATION if entry["calibration"]}
        if entry["threshold"] is None:
            return Performance(auc, calibration=calibration)
        tp, fp, fn, tn = map(int, entry["cells"])
        sensitivity, specificity, ppv, npv = rates
        threshold = float(entry["threshold"])
        return Performance(auc, threshold, (tp, fp, fn, tn), sensitivity, specificity, ppv, npv, calibration)

    markers = {
        name: FrozenMarker(_direction(entry["direction"]), performance(entry)) for name, entry in raw["markers"].items()
    }
    model = None
    if entry := raw.get("combination"):
        equation = Equation(_finite(entry["intercept"]), tuple(map(_coefficient, entry["coefficients"])))
        model = FrozenModel(equation, performance(entry))
    levels = {name: tuple(map(str, each)) for name, each in raw["levels"].items()}
    return Frozen(int(raw["cases"]), int(raw["controls"]), confidence, markers, model, levels)


def _coefficient(entry: Mapping[str, Any]) -> Coefficient:
    names = [] if entry["category"] is None else [str(entry["category"]), str(entry["reference"])]
    return Coefficient(str(entry["column"]), _finite(entry["value"]), min(max(int(entry["places"]), 0), 20), *names)


def _direction(raw: str) -> Direction:
    ways: dict[str, Direction] = {"high": "high", "low": "low"}
    return ways[raw]


def _number(raw: Any) -> float:
    return math.nan if raw is None else float(raw)


def _finite(raw: Any) -> float:
    if not math.isfinite(value := float(raw)):
        raise ValueError(raw)
    return value
