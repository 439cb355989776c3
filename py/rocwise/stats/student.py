"""Student's t distribution, for any positive degrees of freedom, from the incomplete beta function."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from rocwise.arrays import Floats
from rocwise.stats.special import beta_tail, betaincinv

_AS_GOOD_AS_NORMAL = 1e15  # degrees of freedom; it stands in for infinity


def critical_t_values(confidence: float, df: ArrayLike) -> Floats:
    df = np.minimum(np.atleast_1d(df), _AS_GOOD_AS_NORMAL)
    # The two quantiles add up to 1, but taking one from the other would lose digits.
    shapes = np.stack([df / 2, np.full_like(df, 0.5)])
    cosine_squared, sine_squared = betaincinv(shapes, shapes[::-1], [[1 - confidence], [confidence]])
    values: Floats = np.sqrt(df * sine_squared / cosine_squared)
    return values


def two_sided_t_p_values(t: ArrayLike, df: ArrayLike) -> Floats:
    df = np.minimum(df, _AS_GOOD_AS_NORMAL)
    with np.errstate(divide="ignore"):
        return beta_tail(df / 2, 0.5, np.log(df) - 2 * np.log(np.abs(t)))


@cache
def critical_t(confidence: float, df: float) -> float:
    return float(critical_t_values(confidence, df)[0])


def two_sided_t_p(t: float, df: float) -> float:
    return float(two_sided_t_p_values(t, df)[0])
