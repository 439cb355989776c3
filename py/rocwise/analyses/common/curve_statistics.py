"""A statistic of each marker's curve, with its bootstrap interval and paired comparisons."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeVar

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import default_plan
from rocwise.analyses.common.complete_pairs import with_holm
from rocwise.analyses.common.jobs import in_turn
from rocwise.analyses.result import Record, StudyResult
from rocwise.stats.bootstrapped import Bootstrapped, CurveStatistic, bootstrap, observed, paired_differences
from rocwise.stats.comparison import Difference
from rocwise.stats.curve import Sample
from rocwise.stats.intervals import NO_INTERVAL, Estimate, Interval
from rocwise.stats.resampling import BootstrapSpec

R = TypeVar("R", bound=CurveStatistic)
_MOST_ROWS_WITHOUT_ASKING = 100_000


class Resampled(NamedTuple):
    """One entry per marker. Without resampling there are no intervals and no pairs."""

    estimates: list[Estimate]
    percentile_cis: list[Interval]
    pairs: list[Difference]


def statistic_bootstrap(analysis: Analysis) -> BootstrapSpec | None:
    return default_plan(analysis, _MOST_ROWS_WITHOUT_ASKING)


def resampled(
    analysis: Analysis,
    statistic: R,
    estimate: Callable[[Bootstrapped, R, Sample, float], Estimate],
    refer: Callable[[list[Difference], R, Sample, float], list[Difference]] = lambda pairs, *_: pairs,
) -> Resampled:
    """`refer` refers the differences to another distribution than the normal."""
    rankings, confidence = tuple(marker.ranking for marker in analysis.markers), analysis.settings.confidence
    if (plan := statistic_bootstrap(analysis)) is None:
        values = [analysis.memo(observed, statistic, ranking) for ranking in rankings]
        return Resampled([Estimate(value, NO_INTERVAL) for value in values], [NO_INTERVAL] * len(values), [])

    def compare(together: list[Bootstrapped], sample: Sample) -> list[Difference]:
        return refer(paired_differences(together, confidence), statistic, sample, confidence)

    if analysis.study.has_own_rows:
        found, pairs = _on_own_rows(analysis, plan, statistic, compare)
    else:
        found = analysis.memo.job(bootstrap, plan, rankings, statistic)
        pairs = compare(found, plan.sample)
    return Resampled(
        [estimate(each, statistic, own.sample, confidence) for each, own in zip(found, rankings, strict=True)],
        [each.estimate(confidence).ci for each in found],
        pairs,
    )


def _on_own_rows(
    analysis: Analysis,
    plan: BootstrapSpec,
    statistic: CurveStatistic,
    compare: Callable[[list[Bootstrapped], Sample], list[Difference]],
) -> tuple[list[Bootstrapped], list[Difference]]:
    """Each marker is resampled alone, and each pair again on the rows that have both."""
    count, pairs = len(analysis.markers), [analysis.paired(*each) for each in combinations(analysis.markers, 2)]
    groups = [*((marker,) for marker in analysis.markers), *pairs]
    rankings = [tuple(marker.ranking for marker in group) for group in groups]
    runs = tuple((plan._replace(sample=each[0].sample), each, statistic) for each in rankings)
    found = analysis.memo.job(in_turn, bootstrap, runs)
    differences = [
        compare(together, first.ranking.sample)[0]._replace(first=first.index, second=second.index)
        for (first, second), together in zip(pairs, found[count:], strict=True)
    ]
    return [alone for (alone,) in found[:count]], with_holm(differences)


def pair_records(result: StudyResult, pairs: Sequence[Difference]) -> list[Record]:
    names = [marker.name for marker in result.scope.markers]
    return [{**pair._asdict(), "first": names[pair.first], "second": names[pair.second]} for pair in pairs]
