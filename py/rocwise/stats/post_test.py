"""From the probability before a test to the probability after it."""

import numpy as np

from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.special import expit, logit


@np.errstate(divide="ignore")
def post_test_probability(pre_test: float, ratio: Estimate) -> Estimate:
    """Bayes' rule. The pre-test probability is taken as known, so the interval is the likelihood ratio's."""
    value, low, high = expit(logit(pre_test) + np.log([ratio.value, *ratio.ci])).tolist()
    return Estimate(value, Interval(low, high))
