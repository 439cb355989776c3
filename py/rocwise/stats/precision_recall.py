"""The precision-recall curve and the step-wise average precision."""

import math
from typing import NamedTuple

import numpy as np

from rocwise.arrays import Floats, Indices
from rocwise.memo import Steps
from rocwise.stats.curve import Curve, Ranking
from rocwise.stats.influence import NEGLIGIBLE_SE, level_se
from rocwise.stats.intervals import NO_INTERVAL, Interval, logit_interval
from rocwise.stats.resampling import Batch, BootstrapSpec, percentile_interval, resample


class AveragePrecision(NamedTuple):
    value: float
    se: float
    ci: Interval
    prevalence: float  # what a marker that knows nothing would reach


def precision(curve: Curve, points: Indices | slice, prevalence: float | None = None) -> Floats:
    """At points from 1 on. A stated prevalence reweights the controls, which is Bayes' rule."""
    tp = curve.tp[points]
    return tp / (tp + _control_weight(curve, prevalence) * curve.fp[points])


def _control_weight(curve: Curve, prevalence: float | None) -> float:
    return 1.0 if prevalence is None else (1 - prevalence) / prevalence * curve.cases / curve.controls


def average_precision(curve: Curve, prevalence: float | None = None) -> float:
    """Each rise in recall times the precision where it ends, with no interpolation."""
    return _average(precision(curve, slice(1, None), prevalence), curve)


def _average(precisions: Floats, curve: Curve) -> float:
    return min(float((precisions * curve.cases_at).sum()) / curve.cases, 1.0)


def with_interval(ranking: Ranking, prevalence: float | None, confidence: float) -> AveragePrecision:
    """The delta method's standard error, and Boyd et al.'s (2013) logit interval, which rests on the number of cases.

    Theirs does not hold for clusters or at a stated prevalence, where the interval takes the delta method's error.
    A sample often lacks the rare high-scoring controls that hold precision down, and its variance cannot show that.
    So that lower limit is worked out with half a control added above every score, as Jeffreys's interval adds a half.
    """
    curve, sample = ranking.curve, ranking.sample
    value, se = _with_se(ranking, prevalence, 0.0)
    ci = NO_INTERVAL
    if prevalence is None and sample.clusters is None:
        ci = logit_interval(value, math.sqrt(value * (1 - value) / curve.cases), confidence)
    elif se > NEGLIGIBLE_SE:
        half_a_subject = 0.5 * sample.controls / sample.subjects[1]
        cautious = logit_interval(*_with_se(ranking, prevalence, half_a_subject), confidence)
        ci = Interval(cautious.low, logit_interval(value, se, confidence).high)
    return AveragePrecision(value, se, ci, prevalence or curve.cases / (curve.cases + curve.controls))


def _with_se(ranking: Ranking, prevalence: float | None, added_controls: float) -> tuple[float, float]:
    curve, weight = ranking.curve, _control_weight(ranking.curve, prevalence)
    called = curve.tp[1:] + weight * (curve.fp[1:] + added_controls)
    precisions, leverage = curve.tp[1:] / called, curve.cases_at / (curve.cases * called)
    value = _average(precisions, curve)
    # A participant counts in the precision at their own level and at every later one.
    of_cases = (precisions - value) / curve.cases + _from_here_on(leverage * (1 - precisions))
    of_controls = -weight * _from_here_on(leverage * precisions)
    return value, level_se(of_cases, of_controls, ranking, fixed_groups=prevalence is not None)


def _from_here_on(values: Floats) -> Floats:
    return np.cumsum(values[::-1])[::-1]


def bootstrap_interval(ranking: Ranking, plan: BootstrapSpec, confidence: float) -> Steps[Interval]:
    """At the sample's prevalence only: at a lower one, resampling misses the same controls that the sample does."""

    def statistic(batch: Batch) -> Floats:
        curves = batch.curves(ranking)
        tp, fp = curves.tp[:, 1:], curves.fp[:, 1:]
        values: Floats = (tp / np.maximum(tp + fp, 1) * curves.cases_at).sum(axis=1) / curves.cases
        return values

    (values,) = yield from resample(plan, [statistic])
    low, high = percentile_interval(values, confidence)
    value = average_precision(ranking.curve)  # resamples repeat cases, which can lift them all above it
    return Interval(min(low, value), max(high, value)) if high - low > NEGLIGIBLE_SE else NO_INTERVAL
