"""A threshold as people type it: `0.13`, `≥ 0.13`, `> 10`, or a level's name."""

import re

from rocwise.analyses.common.phrases import SIGNS
from rocwise.data.study import Marker
from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import read_number

_RULE = re.compile(r"\s*(>=|<=|=>|=<|[≥≤⩾⩽<>])?\s*(.*?)\s*", re.DOTALL)


def read_threshold(typed: str, marker: Marker, label: Phrase) -> float | None:
    """None for a blank. A sign must agree with the marker's direction, which it never changes."""
    found = _RULE.fullmatch(typed)
    assert found is not None
    sign, rest = found[1] or "", found[2]
    if not typed.strip():
        return None
    if (whole := _named(typed.strip(), marker)) is not None:  # a level's own name may start with a sign
        return whole
    if sign and (sign.strip("=") in ">≥⩾") != (marker.direction == "high"):
        raise InputError(
            f"thresholds.other_way.{marker.direction}", marker=marker.label, sign=SIGNS[marker.direction][0]
        )
    value = _named(rest, marker)
    if value is None:
        value = _number(rest, marker, label)
    if sign in ("<", ">") and (marker.curve.scores == value).any():  # the value itself is then negative
        return marker.curve.threshold(marker.curve.point(value) - 1)
    return value


def _named(typed: str, marker: Marker) -> float | None:
    source = marker.source
    named = {label: float(value) for value, label in source.column.value_labels.items() if _is_number(value)}
    if source.levels:
        named = {level: float(place) for place, level in enumerate(source.levels, 1)}
    return next((value for name, value in named.items() if name.casefold() == typed.casefold()), None)


def _is_number(text: str) -> bool:
    return re.fullmatch(r"-?\d+(\.\d+)?", text) is not None


def _number(typed: str, marker: Marker, label: Phrase) -> float:
    try:
        return read_number(typed.removesuffix(marker.unit), label)
    except InputError:
        if not marker.source.levels:
            raise
        raise InputError("study.no_such_value", column=marker.label, value=typed, values=marker.source.levels) from None
