"""The predicted risks: markers that the user declares to be such, and the combined model."""

from contextlib import suppress

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.as_marker import as_marker, has_model
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.problems import Fix, InputError


def risk_markers(analysis: Analysis) -> list[Marker]:
    """With a split, the model's risks are those of the validation set."""
    markers = declared_risks(analysis)
    with suppress(InputError):  # the model's own section says why it is refused
        markers += [as_marker(analysis).marker] if has_model(analysis) else []
    return markers


def declared_risks(analysis: Analysis) -> list[Marker]:
    markers = sorted(map(analysis.marker, analysis.settings.probabilities), key=lambda marker: marker.index)
    for marker in markers:
        _check(analysis, marker)
    return markers


def has_risks(analysis: Analysis) -> bool:
    return bool(analysis.settings.probabilities) or has_model(analysis)


def looks_like_risks(values: Floats) -> bool:
    """Whether numbers lie from 0 to 1, and are not just those two. Missing ones are passed over."""
    return not np.any((values < 0) | (values > 1)) and bool(np.any((values > 0) & (values < 1)))


def _check(analysis: Analysis, marker: Marker) -> None:
    settings, label, scores = analysis.settings, marker.label, marker.curve.scores
    others = [name for name in settings.probabilities if name != marker.name]
    withdraw = Fix("calibration.fix.not_a_risk", {"probabilities": others})
    if marker.source.levels or marker.is_censored:
        raise InputError("calibration.not_numbers", withdraw, marker=label)
    low, high = sorted((float(scores[0]), float(scores[-1])))
    if low < 0 or high > 1:
        code = "calibration.percentages" if low >= 0 and high <= 100 else "calibration.outside"
        raise InputError(code, withdraw, marker=label, low=low, high=high)
    if marker.direction == "low":
        turn = Fix("area.fix.high", {"markers": {**analysis.study.options.markers, marker.name: "high"}})
        raise InputError("calibration.falling", turn, withdraw, marker=label)
