"""Axes with round ticks."""

import math

from rocwise.arrays import round_values
from rocwise.document import numerals
from rocwise.document.figure import Axis


def unit_axis(label: str) -> Axis:
    return Axis(label, 0.0, 1.0, [(step / 5, numerals.without_leading_zero(step / 5, 1)[0].text) for step in range(6)])


def axis(label: str, low: float, high: float, *, leading_zero: bool = True) -> Axis:
    """An axis widened to round ends."""
    if not high > low:
        low, high = low - 0.5, high + 0.5
    values, step = round_values(low, high)
    power = math.floor(math.log10(high / 6 - low / 6))
    places = max(-math.floor(math.log10(step) + 1e-9), 0)
    style = numerals.number if leading_zero else numerals.without_leading_zero
    ticks = [(value, (style(value, places) if abs(power) < 7 else numerals.exact(value))[0].text) for value in values]
    return Axis(label, values[0], values[-1], ticks)
