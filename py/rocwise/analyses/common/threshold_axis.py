"""An axis of one marker's thresholds or values."""

import numpy as np

from rocwise.analyses.common.phrases import name_and_unit
from rocwise.arrays import Bools, Floats
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.figure import Axis
from rocwise.i18n import Translator


def drawable(thresholds: Floats) -> Bools:
    """Those that leave room for an axis to be rounded outwards."""
    return np.abs(thresholds) < 1e300


def threshold_axis(marker: Marker, thresholds: Floats, words: Translator) -> Axis:
    low, high = float(thresholds.min()), float(thresholds.max())
    margin = (high - low) / 50 or max(abs(low) / 10, 0.5 * marker.is_whole)
    named = name_and_unit(marker.label, marker.unit, words)
    return as_typed(marker, axis(words.plain("resampling.threshold_axis", marker=named), low - margin, high + margin))


def as_typed(marker: Marker, values: Axis) -> Axis:
    """An axis of a marker's values, in percent if its column was typed so."""
    if not marker.is_share:
        return values
    return values._replace(ticks=[(value, numerals.percent(value)[0].text) for value, _ in values.ticks])
