"""Percentile intervals for readings of a curve, mended where a resample cannot go beyond the data's own edge."""

from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats
from rocwise.stats.bootstrapped import Bootstrapped
from rocwise.stats.comparison import Difference, holm
from rocwise.stats.curve import Sample
from rocwise.stats.curve_statistics import PartialArea, Rate, RateAt
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.resampling import percentile_limits
from rocwise.stats.special import ndtr
from rocwise.stats.student import critical_t, two_sided_t_p

FEWEST_BEYOND = 2.49  # with fewer expected past a threshold, it too often lies outside all that were observed


class Limits(NamedTuple):
    low: Floats
    high: Floats


def group_sizes(sample: Sample, rate: Rate) -> tuple[int, int]:
    """The subjects behind this rate, and those behind the other."""
    cases, controls = sample.subjects
    return (controls, cases) if rate == "specificity" else (cases, controls)


def height_limits(resampled: Floats, rates: Floats, controls: int, cases: int, confidence: float) -> Limits:
    """For sensitivity at each false positive rate.

    No limit is tighter than the exact binomial one for a sample in which every case, or none, was detected.
    """
    low, high = percentile_limits(resampled, confidence)
    if_perfect = ((1 - confidence) / 2) ** (1 / cases)
    return Limits(
        np.where(rates * controls < FEWEST_BEYOND, 0.0, np.minimum(low, if_perfect)),
        np.where((1 - rates) * controls < FEWEST_BEYOND, 1.0, np.maximum(high, 1 - if_perfect)),
    )


def rate_estimate(found: Bootstrapped, reading: RateAt, sample: Sample, confidence: float) -> Estimate:
    rates, sizes = np.array([1 - reading.value]), group_sizes(sample, reading.fixed)
    low, high = height_limits(found.resampled[:, None], rates, *sizes, confidence)
    return Estimate(found.value, Interval(float(low[0]), float(high[0])))


def reaching(reading: PartialArea, sample: Sample) -> float:
    """How many controls have scores that reach the range; or cases, for a range of sensitivity."""
    return round((1 - reading.low) * group_sizes(sample, reading.over)[0], 6)


def _degrees_of_freedom(reading: PartialArea, sample: Sample) -> int:
    """A partial area rests on those few, unless the other group is smaller still."""
    return max(round(min(reaching(reading, sample), group_sizes(sample, reading.over)[1])), 1)


def partial_estimate(found: Bootstrapped, reading: PartialArea, sample: Sample, confidence: float) -> Estimate:
    """A percentile interval widened from the normal to Student's t, in the manner of Hesterberg (2015)."""
    value, ci = found.estimate(2 * float(ndtr(critical_t(confidence, _degrees_of_freedom(reading, sample)))) - 1)
    return Estimate(value, ci._replace(low=0.0) if reaching(reading, sample) < FEWEST_BEYOND and ci.high > 0 else ci)


def partial_differences(
    pairs: list[Difference], reading: PartialArea, sample: Sample, confidence: float
) -> list[Difference]:
    """The same tests referred to Student's t, since on so few controls the normal rejects too often."""
    df = 2 * _degrees_of_freedom(reading, sample)
    t, p_values = critical_t(confidence, df), [two_sided_t_p(pair.z, df) if pair.se else pair.p for pair in pairs]
    return [
        pair._replace(
            ci=Interval(pair.difference - t * pair.se, pair.difference + t * pair.se) if pair.se else pair.ci,
            p=p,
            p_holm=p_holm,
        )
        for pair, p, p_holm in zip(pairs, p_values, holm(p_values), strict=True)
    ]
