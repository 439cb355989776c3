"""The numbers of events, competing events, censored participants and exclusions."""

from dataclasses import dataclass, field

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.timeline import TimedResult, timeline_of
from rocwise.analyses.participants import results as participants
from rocwise.analyses.participants.results import Participants
from rocwise.analyses.result import Record

ENDINGS = ("events", "competing", "censored")


@dataclass(frozen=True)
class Cohort(TimedResult):
    events: int
    competing: int
    censored: int
    median_follow_up: float  # by the reverse Kaplan–Meier method; NaN if that curve stays above a half
    participants: Participants = field(repr=False)  # whose cases are all who ever had the event

    @property
    def total(self) -> int:
        return self.events + self.competing + self.censored

    @property
    def excluded(self) -> int:
        return self.participants.excluded

    def record(self) -> Record:
        return {
            "n": {**{ending: getattr(self, ending) for ending in ENDINGS}, "excluded": self.excluded},
            "exclusions": self._exclusions(),
            "survival": {"median_follow_up": self.median_follow_up},
        }

    def tables(self) -> dict[str, list[Record]]:
        analysed = [{"reason": ending, "column": None, "total": getattr(self, ending)} for ending in ENDINGS]
        return {"participants": [*analysed, *self._exclusions()]}

    def _exclusions(self) -> list[Record]:
        exclusions = self.participants.exclusions
        return [{"reason": each.reason, "column": each.column, "total": each.total} for each in exclusions]


def compute(analysis: Analysis) -> Cohort:
    timeline, people = analysis.once(timeline_of), participants.compute(analysis)
    events, competing, censored = (int(getattr(timeline.follow_up, ending).sum()) for ending in ENDINGS)
    # Groups are small or not at a horizon, where the AUCs say so.
    notices = tuple(each for each in people.notices if each.code != "participants.small_group")
    median = timeline.follow_up.median
    return Cohort(analysis.scope, timeline, events, competing, censored, median, people, notices=notices)
