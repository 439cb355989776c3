"""Confidence intervals for an area, each with the test that agrees with it."""

import math
from typing import Literal, NamedTuple, TypeAlias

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
        # Each method treats the two ends alike, so an upper limit is one less the lower limit of 1 - auc.
        return Interval(self._lower_limit(self.auc, method, z), 1 - self._lower_limit(1 - self.auc, method, z))

    def z(self, method: Method, null: float) -> float:
        """The normal deviate at which the interval reaches `null`; positive when the area is above it."""
        auc = self.auc
        if method == "delong":
            return (auc - null) / self.se
        if method == "logit":
            return math.log(auc * (1 - null) / (null * (1 - auc))) * auc * (1 - auc) / self.se
        score = (auc - null) / math.sqrt(null * (1 - null) * self._variance_ratio(null))
        return score if method == "score" else min(self.z("logit", null), score / math.sqrt(self.tie_factor), key=abs)

    def _lower_limit(self, auc: float, method: Method, z: float) -> float:
        if method == "delong":
            return max(auc - z * self.se, 0.0)
        if method == "score":
            return self._lower_score_limit(auc, z)
        shrunk = auc * math.exp(-z * self.se / (auc * (1 - auc)))
        logit = shrunk / (shrunk + 1 - auc)
        return logit if method == "logit" else min(logit, self._lower_score_limit(auc, z * math.sqrt(self.tie_factor)))

    def _variance_ratio(self, auc: float) -> float:
        """Newcombe's variance at a true area, over auc (1 - auc)."""
        spare = (self.cases + self.controls) / 2 - 1
        return (1 + spare * ((1 - auc) / (2 - auc) + auc / (1 + auc))) / (self.cases * self.controls)

    def _lower_score_limit(self, auc: float, z: float) -> float:
        """For a fixed variance ratio this is Wilson's limit. The ratio changes slowly, so a few rounds settle both."""
        if auc == 0:
            return 0.0
        limit = auc
        for _ in range(50):
            half = z * z * self._variance_ratio(limit) / 2
            previous, limit = limit, auc * auc / (auc + half + math.sqrt(half * (2 * auc * (1 - auc) + half)))
            if abs(limit - previous) < 1e-14:
                break
        return limit
