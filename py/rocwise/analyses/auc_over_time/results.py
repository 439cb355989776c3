"""Each marker's AUC on a grid of times."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.horizons import ranked_of
from rocwise.analyses.common.timeline import TimedResult, timeline_of
from rocwise.analyses.result import Record
from rocwise.data.study.follow_up import usable_times
from rocwise.stats.follow_up import FollowUp, Ranked
from rocwise.stats.intervals import Interval
from rocwise.stats.time_dependent import Horizon
from rocwise.stats.time_dependent_intervals import auc_with_interval

_STEADY = 10  # events by a time, and participants at risk beyond it
_TIMES = 25
_TAIL = 0.02  # a large study needs this share of its events on either side


class AucAtTime(NamedTuple):
    time: float
    auc: float
    se: float
    ci: Interval  # pointwise


@dataclass(frozen=True)
class AucOverTime(TimedResult):
    horizons: tuple[float, ...]
    _find: Callable[[], list[list[AucAtTime]]] = field(repr=False)

    @cached_property
    def markers(self) -> dict[str, list[AucAtTime]]:
        """Computed on first use, since it costs as much as 25 horizons."""
        return dict(zip((marker.name for marker in self.scope.markers), self._find(), strict=True))

    def record(self) -> Record:
        curves = [{"name": name, "points": [each._asdict() for each in found]} for name, found in self.markers.items()]
        return {"survival": {"over_time": curves}}

    def tables(self) -> dict[str, list[Record]]:
        rows = [{"marker": name, **each._asdict()} for name, found in self.markers.items() for each in found]
        return {"auc_over_time": rows}


def compute(analysis: Analysis) -> AucOverTime:
    timeline, settings = analysis.once(timeline_of), analysis.settings
    markers = tuple(ranked_of(analysis, marker) for marker in analysis.markers)
    find = partial(analysis.memo, _on_grid, timeline.follow_up, markers, settings.horizons, settings.confidence)
    return AucOverTime(analysis.scope, timeline, settings.horizons, find)


def _on_grid(
    follow_up: FollowUp, markers: tuple[Ranked, ...], horizons: tuple[float, ...], confidence: float
) -> list[list[AucAtTime]]:
    curves: list[list[AucAtTime]] = [[] for _ in markers]
    for time in sorted({*_grid(follow_up), *horizons}):
        horizon = Horizon(follow_up, time)
        for curve, marker in zip(curves, markers, strict=True):
            area = auc_with_interval(horizon.auc(marker), horizon.sizes, confidence)
            curve.append(AucAtTime(time, area.value, area.se, area.ci))
    return curves


def _grid(follow_up: FollowUp) -> list[float]:
    """Observed times, evenly spread over the stretch in which the estimates are steady."""
    usable = usable_times(follow_up, max(_STEADY, int(_TAIL * follow_up.events.sum())))
    if not len(usable):
        return []
    places = np.searchsorted(usable, np.linspace(usable[0], usable[-1], _TIMES))
    times: list[float] = usable[places].tolist()
    return times
