"""A statistic of each marker's curve, with its bootstrap interval and paired comparisons."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.bootstrap import default_plan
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
    analysis: Analysis, statistic: R, estimate: Callable[[Bootstrapped, R, Sample, float], Estimate]
) -> Resampled:
    rankings, confidence = tuple(marker.ranking for marker in analysis.markers), analysis.settings.confidence
    if (plan := statistic_bootstrap(analysis)) is None:
        values = [analysis.memo(observed, statistic, ranking) for ranking in rankings]
        return Resampled([Estimate(value, NO_INTERVAL) for value in values], [NO_INTERVAL] * len(values), [])
    found = analysis.memo.job(bootstrap, plan, rankings, statistic)
    return Resampled(
        [estimate(each, statistic, plan.sample, confidence) for each in found],
        [each.estimate(confidence).ci for each in found],
        paired_differences(found, confidence),
    )


def pair_records(result: StudyResult, pairs: Sequence[Difference]) -> list[Record]:
    names = [marker.name for marker in result.scope.markers]
    return [{**pair._asdict(), "first": names[pair.first], "second": names[pair.second]} for pair in pairs]
