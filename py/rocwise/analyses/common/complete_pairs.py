"""Markers that stand on different rows, compared on the rows that they share."""

import math
from collections.abc import Sequence
from itertools import combinations

from rocwise.data.study import Marker, Study, shortfall
from rocwise.stats import comparison, delong
from rocwise.stats.auc import count_pairs
from rocwise.stats.comparison import Difference, Omnibus
from rocwise.stats.curve import Ranking
from rocwise.stats.intervals import NO_INTERVAL


def shared_rankings(study: Study, markers: Sequence[Marker]) -> tuple[Ranking, ...] | None:
    """None if they share too few rows."""
    part = study.complete(markers)
    return None if shortfall(part.sample) else tuple(marker.ranking for marker in part.markers)


def differences(study: Study, confidence: float) -> list[Difference]:
    pairs = []
    for first, second in combinations(range(len(study.markers)), 2):
        found = Difference(first, second, math.nan, 0.0, NO_INTERVAL, *[math.nan] * 4)
        if rankings := shared_rankings(study, (study.markers[first], study.markers[second])):
            (found,) = comparison.differences(_areas(rankings), delong.covariance(rankings), confidence)
        pairs.append(found._replace(first=first, second=second))
    return with_holm(pairs)


def with_holm(pairs: Sequence[Difference]) -> list[Difference]:
    adjusted = comparison.holm([pair.p for pair in pairs])
    return [pair._replace(p_holm=p) for pair, p in zip(pairs, adjusted, strict=True)]


def omnibus(study: Study) -> Omnibus | None:
    rankings = shared_rankings(study, study.markers)
    return None if rankings is None else comparison.omnibus(_areas(rankings), delong.covariance(rankings))


def _areas(rankings: Sequence[Ranking]) -> list[float]:
    return [count_pairs(each.curve).auc for each in rankings]
