"""The predicted risks: markers that the user declares to be such, and the combined model."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.combination.as_marker import as_marker, has_model
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.problems import Fix, InputError
from rocwise.stats.curve import Ranking


def risk_markers(analysis: Analysis) -> list[Marker]:
    """With a split, the model's risks are those of the validation set."""
    markers = declared_risks(analysis)
    with suppress(InputError):  # the model's own section says why it is refused
        markers += [as_marker(analysis).marker] if has_model(analysis) else []
    return markers


def declared_risks(analysis: Analysis) -> list[Marker]:
    markers = sorted(map(analysis.marker, analysis.settings.probabilities), key=lambda marker: marker.index)
    for name in analysis.settings.percentages if markers else ():
        if name not in analysis.settings.probabilities:
            forget = Fix("study.fix.forget_value", {"percentages": set(analysis.settings.percentages) - {name}})
            raise InputError("calibration.not_declared", forget, marker=name)
    for marker in markers:
        _check(analysis, marker)
    return [
        replace(each, ranking=analysis.memo(_as_proportions, each.ranking), unit="")
        if analysis.is_in_percent(each)
        else each
        for each in markers
    ]


def _as_proportions(ranking: Ranking) -> Ranking:
    """Rounded, so that 7.3% meets a threshold of 0.073."""
    return replace(ranking, curve=replace(ranking.curve, scores=np.round(ranking.curve.scores / 100, 15)))


def has_risks(analysis: Analysis) -> bool:
    return bool(analysis.settings.probabilities) or has_model(analysis)


def looks_like_risks(values: Floats) -> bool:
    """Whether numbers lie from 0 to 1, and are not just those two. Missing ones are passed over."""
    return not np.any((values < 0) | (values > 1)) and bool(np.any((values > 0) & (values < 1)))


def _no_percentage(analysis: Analysis, marker: Marker) -> dict[str, list[str]]:
    named = analysis.settings.percentages
    return {"percentages": [each for each in named if each != marker.name]} if marker.name in named else {}


def _check(analysis: Analysis, marker: Marker) -> None:
    settings, label, scores = analysis.settings, marker.label, marker.curve.scores
    others = [name for name in settings.probabilities if name != marker.name]
    withdraw = Fix("calibration.fix.not_a_risk", {"probabilities": others, **_no_percentage(analysis, marker)})
    if marker.source.levels or marker.is_censored:
        raise InputError("calibration.not_numbers", withdraw, marker=label)
    low, high = sorted((float(scores[0]), float(scores[-1])))
    if low < 0 or high > 100:
        raise InputError("calibration.outside", withdraw, marker=label, low=low, high=high)
    if high > 1 and not analysis.is_in_percent(marker):
        read = Fix("calibration.fix.percentages", {"percentages": [*settings.percentages, marker.name]})
        answers = [withdraw] if marker.is_share else [read, withdraw]
        code = "calibration.outside" if marker.is_share else "calibration.percentages"
        raise InputError(code, *answers, marker=label, low=low, high=high)
    if marker.direction == "low":
        turn = Fix("area.fix.high", {"markers": {**analysis.study.options.markers, marker.name: "high"}})
        raise InputError("calibration.falling", turn, withdraw, marker=label)
