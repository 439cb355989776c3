"""The accuracy of a cut-off at a horizon, and the risk over time on either side of it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.horizons import horizon_at, ranked_of
from rocwise.analyses.common.timeline import Moment, TimedResult, timeline_of
from rocwise.analyses.cutoffs.results import threshold_notices
from rocwise.analyses.result import Record, estimates
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.cutoffs import Criterion
from rocwise.stats.follow_up import FollowUp, Ranked
from rocwise.stats.incidence import LogRank, incidence, log_rank
from rocwise.stats.intervals import NO_INTERVAL, Estimate, Interval
from rocwise.stats.time_dependent import Horizon
from rocwise.stats.time_dependent_intervals import Rate, risk_rate, with_intervals

RATES = ("sensitivity", "specificity", "ppv", "npv")
_UNKNOWN = Estimate(math.nan, NO_INTERVAL)


class RiskGroup(NamedTuple):
    """Those on one side of the cut-off."""

    follow_up: FollowUp
    size: int
    risks: Floats  # by each of the follow-up's distinct times
    risk: Estimate  # by the horizon


class Split(NamedTuple):
    sensitivity: Estimate
    specificity: Estimate
    positive: RiskGroup | None  # None if no one is on that side
    negative: RiskGroup | None


class HorizonCutoff(NamedTuple):
    marker: Marker
    threshold: float
    basis: Literal["chosen", "prespecified", "binary"]
    sensitivity: Estimate
    specificity: Estimate
    positive: RiskGroup | None
    negative: RiskGroup | None
    log_rank: LogRank | None  # only where the groups were not chosen on these data

    @property
    def ppv(self) -> Estimate:
        return _UNKNOWN if self.positive is None else self.positive.risk

    @property
    def npv(self) -> Estimate:
        value, (low, high) = _UNKNOWN if self.negative is None else self.negative.risk
        return Estimate(1 - value, Interval(1 - high, 1 - low))


@dataclass(frozen=True)
class HorizonCutoffs(TimedResult):
    time: float
    markers: dict[str, HorizonCutoff] = field(repr=False)  # without those for which no threshold is of use
    criterion: Criterion

    def record(self) -> Record:
        rows = [
            {
                "name": name,
                **self._row(each),
                **estimates(each, *RATES),
                "log_rank": each.log_rank and each.log_rank._asdict(),
            }
            for name, each in self.markers.items()
        ]
        return {"survival": {"cutoffs": rows}}

    def tables(self) -> dict[str, list[Record]]:
        rows = [
            {"marker": name, **self._row(each), **{rate: getattr(each, rate) for rate in RATES}}
            for name, each in self.markers.items()
        ]
        return {"cutoffs": rows}

    def _row(self, found: HorizonCutoff) -> Record:
        return {
            "time": self.time,
            "threshold": found.threshold,
            "criterion": self.criterion.kind if found.basis == "chosen" else found.basis,
            "positive": found.positive.size if found.positive else 0,
            "negative": found.negative.size if found.negative else 0,
        }


def compute(analysis: Analysis) -> HorizonCutoffs:
    settings = analysis.settings
    horizon = horizon_at(analysis, settings.cutoff_horizon or settings.horizons[-1])
    found = (_of_marker(analysis, marker, horizon) for marker in analysis.markers)
    markers = {each.marker.name: each for each in found if each is not None}
    notices = tuple(_notices(analysis, markers, horizon.time))
    timeline = analysis.once(timeline_of)
    return HorizonCutoffs(analysis.scope, timeline, horizon.time, markers, analysis.criterion, notices=notices)


def _of_marker(analysis: Analysis, marker: Marker, horizon: Horizon) -> HorizonCutoff | None:
    ranked, follow_up = ranked_of(analysis, marker), horizon.follow_up
    basis: Literal["chosen", "prespecified", "binary"] = "prespecified"
    if (threshold := analysis.settings.thresholds.get(marker.name)) is None:
        if marker.binary is not None:
            basis, threshold = "binary", marker.binary.threshold
        elif (best := analysis.memo(_best_point, horizon, ranked, analysis.criterion)) is not None:
            basis, threshold = "chosen", marker.curve.threshold(best)
        else:
            return None
    point = marker.curve.point(threshold)
    split = analysis.memo(_split, horizon, ranked, point, analysis.settings.confidence)
    # The test compares hazards of independent rows, which a cumulative incidence with competing events does not show.
    is_testable = basis != "chosen" and follow_up.clusters is None and not follow_up.competing.any()
    test = log_rank(follow_up, ranked.levels < point) if is_testable and split.positive and split.negative else None
    return HorizonCutoff(marker, threshold, basis, *split, test)


def _best_point(horizon: Horizon, ranked: Ranked, criterion: Criterion) -> int | None:
    return horizon.curve(ranked).best_point(criterion)


def _split(horizon: Horizon, ranked: Ranked, point: int, confidence: float) -> Split:
    is_positive = ranked.levels < point
    sides = [horizon.follow_up.subset(rows) if rows.any() else None for rows in (is_positive, ~is_positive)]
    rates = list(map(Rate.of, horizon.rates(is_positive), horizon.sizes))
    rates += [Rate(math.nan, 0) if side is None else risk_rate(side, horizon.time) for side in sides]
    sensitivity, specificity, *risks = with_intervals(rates, confidence)
    positive, negative = (
        None if side is None else RiskGroup(side, int(side.at_risk[0]), incidence(side), risk)
        for side, risk in zip(sides, risks, strict=True)
    )
    return Split(sensitivity, specificity, positive, negative)


def _notices(analysis: Analysis, found: dict[str, HorizonCutoff], time: float) -> Iterator[Notice]:
    if any(each.basis == "chosen" for each in found.values()):
        yield Notice("cutoff.chosen_on_data")
        yield Notice("horizon_cutoffs.no_log_rank")
    binary = [each.marker.label for each in found.values() if each.basis == "binary"]
    if binary and analysis.criterion.kind != "youden":
        yield Notice("yes_no.no_criterion", markers=binary)
    for marker in analysis.markers:
        if (cutoff := found.get(marker.name)) is None:
            yield Notice("cutoff.none", marker=marker.label)
            continue
        if cutoff.basis == "prespecified":
            yield from threshold_notices(marker, cutoff.threshold)
        if any(group and math.isnan(group.risk.value) for group in (cutoff.positive, cutoff.negative)):
            moment = Moment(analysis.once(timeline_of), time)
            yield Notice("horizon_cutoffs.not_followed", marker=marker.label, time=moment)
