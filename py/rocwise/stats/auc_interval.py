"""Confidence intervals for an area, each with the test that agrees with it."""

import math
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.stats.intervals import Interval

PublishedMethod: TypeAlias = Literal["delong", "logit", "score"]
Method: TypeAlias = PublishedMethod | Literal["outer"]


class Uncertainty(NamedTuple):
    """All that an area's intervals and tests depend on.

    `delong` is symmetric (DeLong et al., 1988), `logit` is symmetric on the logit scale, and `score` is Newcombe's
    (2006) method 5. `outer` is our adaptation: the outer limits of the logit interval and of the score interval with
    its variance scaled for ties. The first follows unequal spreads, and the second holds when a small group happens
    to show too little spread. Only `score` can be used when `se` is zero.
    """

    auc: float
    se: float
    cases: float  # with clusters, the numbers of independent rows that would be as precise
    controls: float
    tie_factor: float

    def interval(self, method: Method, z: float) -> Interval:
        """The areas within `z` normal deviates of the observed one."""
        return Interval(*map(float, self.limits(method, z)))

    def limits(self, method: Method, z: float) -> tuple[Any, Any]:
        """As `interval`, and also where each field is an array of many areas."""
        # Each method treats the two ends alike, so an upper limit is one less the lower limit of 1 - auc.
        return self._lower_limit(self.auc, method, z), 1 - self._lower_limit(1 - self.auc, method, z)

    def z(self, method: Method, null: float) -> float:
        """The normal deviate at which the interval reaches `null`; positive when the area is above it."""
        auc = self.auc
        if method == "delong":
            return (auc - null) / self.se
        if method == "logit":
            return math.log(auc * (1 - null) / (null * (1 - auc))) * auc * (1 - auc) / self.se
        score = (auc - null) / math.sqrt(null * (1 - null) * self._variance_ratio(null))
        return score if method == "score" else min(self.z("logit", null), score / math.sqrt(self.tie_factor), key=abs)

    def _lower_limit(self, auc: float, method: Method, z: float) -> Any:
        if method == "delong":
            return np.maximum(auc - z * self.se, 0.0)
        if method == "score":
            return self._lower_score_limit(auc, z)
        shrunk = auc * math.e ** (-z * self.se / (auc * (1 - auc)))
        logit = shrunk / (shrunk + 1 - auc)
        if method == "logit":
            return logit
        return np.minimum(logit, self._lower_score_limit(auc, z * self.tie_factor**0.5))

    def _variance_ratio(self, auc: float) -> float:
        """Newcombe's variance at a true area, over auc (1 - auc)."""
        spare = (self.cases + self.controls) / 2 - 1
        return (1 + spare * ((1 - auc) / (2 - auc) + auc / (1 + auc))) / (self.cases * self.controls)

    def _lower_score_limit(self, auc: float, z: float) -> float:
        """For a fixed variance ratio this is Wilson's limit. The ratio changes slowly, so a few rounds settle both."""
        limit = auc
        for _ in range(50):
            half = z * z * self._variance_ratio(limit) / 2
            divisor = auc + half + (half * (2 * auc * (1 - auc) + half)) ** 0.5
            previous, limit = limit, auc * auc / (divisor + (auc == 0))  # an area of 0 is its own limit, even at z = 0
            change = abs(limit - previous)
            if (change.max(initial=0) if isinstance(change, np.ndarray) else change) < 1e-14:
                break
        return limit
