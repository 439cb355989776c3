"""Scores that were typed as decimals and stored in single precision, as Stata stores them by default."""

import numpy as np

from rocwise.arrays import Floats

DIGITS = 6  # single precision keeps any decimal of this many
_SAMPLE = 200


def as_typed(values: Floats) -> Floats:
    """0.7 for 0.699999988…, so that it meets a cut-off of 0.7. Any other column comes back as the same object."""
    if _restored(values[:_SAMPLE]) is None or not np.any(np.floor(values) < values):
        return values
    restored = _restored(values)
    return values if restored is None or np.array_equal(restored, values, equal_nan=True) else restored


@np.errstate(all="ignore")
def _restored(values: Floats) -> Floats | None:
    """None unless every value is a short decimal in single precision."""
    places = np.nan_to_num(DIGITS - 1 - np.floor(np.log10(np.abs(values))), posinf=0, neginf=0).clip(0, 22)
    scale = 10.0**places  # exact, so the division rounds as reading the decimal would
    typed: Floats = np.rint(values * scale) / scale
    return typed if np.array_equal(typed.astype(np.float32), values, equal_nan=True) else None
