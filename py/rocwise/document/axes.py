"""Axes with round ticks."""

import math

from rocwise.arrays import round_values
from rocwise.document import numerals
from rocwise.document.figure import Axis


def unit_axis(label: str) -> Axis:
    ticks = [(step / 5, numerals.without_leading_zero(step / 5, 1)[0].text) for step in range(6)]
    return Axis(label, 0.0, 1.0, ticks, measure="rate")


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


def log_axis(label: str, low: float, high: float) -> Axis:
    """A logarithmic axis over positive values, widened to round ends."""
    if not high > low:
        low, high = low / 2, high * 2
    decades = math.log10(high) - math.log10(low)
    multiples = (1, 2, 5) if decades < 2.5 else (1, 3) if decades < 4 else (1,)
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 1)
    values = [float(f"{multiple}e{power}") for power in powers for multiple in multiples]
    first, last = max(each for each in values if each <= low), min(each for each in values if each >= high)
    ticks = [(value, _power_tick(value)) for value in values if first <= value <= last]
    return Axis(label, first, last, ticks, log=True)


def _power_tick(value: float) -> str:
    return (numerals.count(value) if 1 <= value < 1e7 else numerals.exact(value))[0].text
