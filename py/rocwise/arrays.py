"""Names for the array types in use, and two ways to choose a few points from a range."""

import math
from typing import Any, TypeAlias

import numpy as np

Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]
Bools: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
# Always 64 bits: numpy's default integer has 32 in WebAssembly, and products of counts overflow it.
Counts: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Indices: TypeAlias = np.ndarray[Any, np.dtype[np.signedinteger[Any]]]


def thinned(progress: Floats | Counts, most: int = 600) -> Indices:
    """Which points to keep of a line whose distance travelled, `progress`, never falls. Both ends of a jump stay."""
    if len(progress) <= most:
        return np.arange(len(progress))
    after = np.searchsorted(progress, np.linspace(progress[0], progress[-1], most // 2)).clip(1, len(progress) - 1)
    return np.unique(np.concatenate([after - 1, after, [len(progress) - 1]]))


def round_values(low: float, high: float) -> tuple[list[float], float]:
    """About six multiples of a round step that cover this range, and that step."""
    rough = high / 6 - low / 6
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= rough)
    return [index * step for index in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)], step
