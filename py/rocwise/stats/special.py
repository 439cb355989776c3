"""The distribution functions we need, under the names of scipy.special, which has no wheel for the page."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocwise.arrays import Floats

_FEW = 200
_erfc = np.vectorize(math.erfc, otypes=[float])
_lgamma = np.vectorize(math.lgamma, otypes=[float])
_normal_quantile = np.vectorize(NormalDist().inv_cdf, otypes=[float])


def ndtr(x: ArrayLike) -> Any:
    """The standard normal distribution function."""
    return 0.5 * _erfc(np.multiply(x, -math.sqrt(0.5)))


def ndtri(p: ArrayLike) -> Any:
    """The inverse of `ndtr`."""
    p = np.asarray(p, dtype=float)
    inside = (p > 0) & (p < 1)
    edge = np.where(p == 0, -np.inf, np.where(p == 1, np.inf, np.nan))
    return np.where(inside, _normal_quantile(np.where(inside, p, 0.5)), edge)[()]


def expit(x: ArrayLike) -> Any:
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(np.negative(x)))


def logit(p: ArrayLike) -> Any:
    with np.errstate(divide="ignore"):
        return np.log(p) - np.log1p(np.negative(p))


def chdtrc(df: int, x: float) -> float:
    """The upper tail of chi-square with whole degrees of freedom, a finite sum (Abramowitz & Stegun 26.4.4-5)."""
    if x <= 0 or math.isinf(x):
        return float(x <= 0)
    half = x / 2
    powers = (df / 2 - step for step in range(1, df // 2 + 1))
    terms = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(terms + (math.erfc(math.sqrt(half)) if df % 2 else 0.0), 1.0)


def beta_tail(a: ArrayLike, b: ArrayLike, log_odds: ArrayLike) -> Floats:
    """scipy's `betainc` at x = expit(log_odds), a form that keeps its digits when x is near 1."""
    a, b, log_odds = np.broadcast_arrays(*(np.atleast_1d(each).astype(float) for each in (a, b, log_odds)))
    upper = log_odds > np.log((a + 1) / (b + 1))  # the continued fraction converges quickly in the nearer tail
    first, second = np.where(upper, b, a), np.where(upper, a, b)
    nearer = np.nan_to_num(np.where(upper, -log_odds, log_odds))
    x, y = expit(nearer), expit(-nearer)
    with np.errstate(divide="ignore"):
        density = np.exp(_log_scale(first, second) + _log_shape(first, second, x, y))
    tail = density / _beta_fraction(first, second, x, y)
    return np.where(np.isnan(log_odds), np.nan, np.where(upper, 1 - tail, tail))


def betaincinv(a: ArrayLike, b: ArrayLike, p: ArrayLike) -> Floats:
    """Quantiles of the beta distribution, for positive a and b.

    Newton's method on the log of the nearer tail, which is concave in logit(x), so it converges from any start.
    """
    upper = np.greater(p, 0.5)
    tail = np.where(upper, np.subtract(1, p), p)
    first, second = np.atleast_1d(np.where(upper, b, a).astype(float), np.where(upper, a, b).astype(float))
    log_scale = _log_scale(first, second)
    spread = np.sqrt(1 / first + 1 / second)
    # Hastings's approximation to the normal quantile is close enough to start from.
    root = np.sqrt(-2 * np.log(tail))
    t = np.log(first / second) - spread * (root - (2.30753 + 0.27061 * root) / (1 + root * (0.99229 + 0.04481 * root)))
    for _ in range(60):
        x, y = expit(t), expit(-t)
        log_density = log_scale + _log_shape(first, second, x, y)
        fraction = _beta_fraction(first, second, x, y)
        step = (log_density - np.log(fraction * tail)) / fraction
        t = np.clip(t - step, -600, 600)
        if np.all((np.abs(step) < 1e-6 * np.minimum(spread, 1)) | (np.abs(t) == 600)):
            break
    quantiles: Floats = expit(np.where(upper, -t, t))
    return quantiles


def _log_scale(a: Floats, b: Floats) -> Floats:
    """The log of x^a y^b / B(a, b) at its peak, where y = 1 - x."""
    stirling = _stirling_error(a + b) - _stirling_error(a) - _stirling_error(b)
    scale: Floats = 0.5 * np.log(a * b / (2 * math.pi * (a + b))) + stirling
    return scale


def _log_shape(a: Floats, b: Floats, x: Floats, y: Floats) -> Floats:
    """The log of x^a y^b over its peak."""
    excess = x * b - y * a
    return _log_power(x * (a + b), a, excess) + _log_power(y * (a + b), b, -excess)


def _log_power(observed: Floats, expected: Floats, excess: Floats) -> Floats:
    """log((observed / expected) ^ expected), from their difference where they are close."""
    relative = np.maximum(excess / expected, -0.5)
    return expected * np.where(relative > -0.5, np.log1p(relative), np.log(observed / expected))


def _stirling_error(z: Floats) -> Floats:
    """log Γ(z) less Stirling's formula; subtracting log-gammas directly would lose half the digits at large n."""
    inverse = 1 / (z * z)
    error: Floats = (1 / 12 - (1 / 360 - (1 / 1260 - inverse / 1680) * inverse) * inverse) / z
    small = z[z < 15]
    error[z < 15] = _lgamma(small) - (small - 0.5) * np.log(small) + small - 0.5 * math.log(2 * math.pi)
    return error


def _beta_fraction(a: Floats, b: Floats, x: Floats, y: Floats) -> Floats:
    """x^a y^b / (B(a, b) I_x(a, b)), as DiDonato and Morris's (1992) continued fraction by Lentz's method."""
    lead, total = a * y - b * x + 1, a + b
    value: Floats = a * lead / (a + 1)
    forward, backward = value, np.zeros_like(value)
    # On a few values numpy's calls cost more than its arithmetic, so the terms are made many at a time.
    at_once = 12 if value.size <= _FEW else 2
    steps = np.arange(at_once, dtype=float).reshape(-1, *[1] * value.ndim)
    for first in range(1, 20_000, at_once):
        m = first + steps
        below = a + (2 * m - 1)
        shared = m * (b - m) * x / below
        numerators = (a + (m - 1)) * (total + (m - 1)) * shared * x / below
        denominators = m + shared + (a + m) * (lead + m * (1 + y)) / (below + 2)
        for numerator, denominator in zip(numerators, denominators, strict=True):
            backward = np.reciprocal(denominator + numerator * backward)
            forward = denominator + numerator / forward
            change = forward * backward
            value = value * change
        if np.abs(change - 1).max(initial=0) < 1e-13:
            break
    return value
