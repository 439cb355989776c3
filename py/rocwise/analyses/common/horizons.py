"""The computations that a time-to-event study's results share, each done once."""

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.timeline import timeline_of
from rocwise.data.study import Marker
from rocwise.stats.follow_up import Ranked, in_time_order
from rocwise.stats.time_dependent import Horizon


def horizon_at(analysis: Analysis, time: float) -> Horizon:
    return analysis.memo(Horizon, analysis.once(timeline_of).follow_up, time)


def ranked_of(analysis: Analysis, marker: Marker) -> Ranked:
    return analysis.memo(in_time_order, marker.ranking, analysis.once(timeline_of).follow_up)
