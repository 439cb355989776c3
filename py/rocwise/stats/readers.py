"""Multi-reader multi-case comparisons of areas (Obuchowski & Rockette, 1995), with Hillis's (2007) degrees of freedom.

Readers and cases are both random. Areas come as a table with a row per modality and a column per reader, and their
covariance matrix runs through that table row by row.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.stats.curve import Curve
from rocwise.stats.delong import NEGLIGIBLE
from rocwise.stats.hypotheses import Claim
from rocwise.stats.intervals import NO_INTERVAL, Interval
from rocwise.stats.special import beta_tail
from rocwise.stats.student import critical_t, two_sided_t_p

_AS_GOOD_AS_INFINITE = 1e10  # degrees of freedom
_WIDEST_LOGIT = 100.0
_MOST_RATES = 400  # at which a mean curve is evaluated


class ReaderMean(NamedTuple):
    """A mean over readers, of areas or of differences. With no estimated variance it has no interval or test."""

    value: float
    se: float
    df: float

    def interval(self, confidence: float) -> Interval:
        if self.se == 0:
            return NO_INTERVAL
        reach = critical_t(confidence, self.df) * self.se
        return Interval(self.value - reach, self.value + reach)

    def logit_interval(self, confidence: float) -> Interval:
        """For a mean area. Near 1 it holds its level better than the symmetric interval does."""
        if self.se == 0 or not 0 < self.value < 1:
            return NO_INTERVAL
        reach = min(critical_t(confidence, self.df) * self.se / (self.value * (1 - self.value)), _WIDEST_LOGIT)
        return Interval(*(self.value / (self.value + (1 - self.value) * math.exp(end)) for end in (reach, -reach)))

    def t(self, null: float = 0.0) -> float:
        return (self.value - null) / self.se if self.se else math.nan

    @property
    def p(self) -> float:
        return two_sided_t_p(self.t(), self.df) if self.se else math.nan


class Components(NamedTuple):
    """The model's variances, as sample-size programs ask for them. Unbiased, so the first two can be negative."""

    reader: float
    interaction: float  # of modality and reader
    error: float
    cov1: float  # same reader, different modalities
    cov2: float  # different readers, same modality
    cov3: float  # different readers and modalities


class ModalityTest(NamedTuple):
    """That all modalities have the same mean area."""

    f: float
    df: tuple[int, float]
    p: float
    differences: dict[tuple[int, int], ReaderMean]  # first minus second
    components: Components


class ReaderMarginTest(NamedTuple):
    ci: Interval
    t: float  # of the one-sided test that decides
    p: float
    is_shown: bool


def reader_mean(values: Floats, covariance: Floats) -> ReaderMean:
    """The mean of one value per reader, from those values alone."""
    readers = len(values)
    error, df = _error_term(_variance(values), _mean_off_diagonal(covariance), readers, readers - 1)
    return ReaderMean(float(values.mean()), math.sqrt(error / readers), df)


def against_standalone(areas: Floats, covariance: Floats) -> ReaderMean:
    """The last area, an algorithm's, less the mean of the readers' areas before it.

    The algorithm varies with the cases only, so this is the one-modality model for each reader's difference from it.
    """
    readers = len(areas) - 1
    contrast = np.hstack([-np.eye(readers), np.ones((readers, 1))])
    return reader_mean(contrast @ areas, contrast @ covariance @ contrast.T)


def compare_modalities(areas: Floats, covariance: Floats) -> ModalityTest:
    modalities, readers = areas.shape
    means, reader_means = areas.mean(axis=1), areas.mean(axis=0)
    interaction_df = (modalities - 1) * (readers - 1)
    residuals = areas - means[:, None] - reader_means + areas.mean()
    interaction = float((residuals**2).sum()) / interaction_df
    variance, cov1, cov2, cov3 = _mean_covariances(covariance, modalities, readers)
    error, df = _error_term(interaction, cov2 - cov3, readers, interaction_df)
    f = readers * _variance(means) / error if error else math.nan
    se = math.sqrt(2 * error / readers)
    differences = {
        (first, second): ReaderMean(float(means[first] - means[second]), se, df)
        for first, second in combinations(range(modalities), 2)
    }
    components = Components(
        _variance(reader_means) - interaction / modalities - cov1 + cov3,
        interaction - variance + cov1 + cov2 - cov3,
        *(variance, cov1, cov2, cov3),
    )
    return ModalityTest(f, (modalities - 1, df), _f_tail(f, modalities - 1, df), differences, components)


def margin_test(difference: ReaderMean, margin: float, claim: Claim, confidence: float) -> ReaderMarginTest:
    """A claim is shown when the interval clears the margin (Chen et al., 2012)."""
    t = difference.t(-margin)
    if claim == "equivalence":
        t = min(t, -difference.t(margin))
    ci = difference.interval(confidence)
    half = two_sided_t_p(t, difference.df) / 2 if difference.se else math.nan
    is_shown = ci.low > -margin and (claim == "non-inferiority" or ci.high < margin)
    return ReaderMarginTest(ci, t, half if t > 0 else 1 - half, is_shown)


def mean_curve(curves: Sequence[Curve]) -> tuple[Floats, Floats]:
    """False positive rates, and the readers' mean sensitivity at each. Its area is the mean of their areas.

    Each rate comes twice, on arriving and on leaving, since a curve can rise straight up. Long curves are thinned.
    """
    rates = np.unique(np.concatenate([curve.fp for curve in curves]))
    rates = rates[np.linspace(0, len(rates) - 1, min(len(rates), _MOST_RATES)).round().astype(int)]
    total = np.zeros((len(rates), 2))
    for curve in curves:
        arriving, leaving = np.searchsorted(curve.fp, rates), np.searchsorted(curve.fp, rates, "right") - 1
        is_corner = arriving <= leaving
        between = np.interp(rates, curve.fp, curve.tp)
        for side, points in enumerate((arriving, leaving)):
            total[:, side] += np.where(is_corner, curve.tp[points], between)
    return np.repeat(rates / curves[0].controls, 2), total.ravel() / (len(curves) * curves[0].cases)


def _error_term(mean_square: float, covariance: float, readers: int, df: int) -> tuple[float, float]:
    """The denominator of F, and Hillis's degrees of freedom for it."""
    error = mean_square + readers * max(covariance, 0.0)
    if error < NEGLIGIBLE * 1e-4:  # what rounding leaves of identical readings
        return 0.0, math.nan
    is_all_from_cases = df * error**2 > _AS_GOOD_AS_INFINITE * mean_square**2
    return error, math.inf if is_all_from_cases else df * (error / mean_square) ** 2


def _variance(values: Floats) -> float:
    return float(values.var(ddof=1))


def _mean_off_diagonal(square: Floats) -> float:
    return float(square[~np.eye(len(square), dtype=bool)].mean())


def _mean_covariances(covariance: Floats, modalities: int, readers: int) -> list[float]:
    """The error variance, Cov1, Cov2 and Cov3."""
    modality, reader = np.divmod(np.arange(modalities * readers), readers)
    same_modality, same_reader = modality[:, None] == modality, reader[:, None] == reader
    return [
        float(covariance[by_reader & by_modality].mean())
        for by_reader in (same_reader, ~same_reader)
        for by_modality in (same_modality, ~same_modality)
    ]


def _f_tail(f: float, numerator_df: int, denominator_df: float) -> float:
    if not f > 0:
        return 1.0 if f == 0 else math.nan
    df = min(denominator_df, _AS_GOOD_AS_INFINITE)
    return float(beta_tail(df / 2, numerator_df / 2, math.log(df / (numerator_df * f)))[0])
