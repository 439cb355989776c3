"""Who was left out of a study, and why."""

from typing import Literal, NamedTuple

Reason = Literal[
    "hidden",
    "filtered",
    "where",
    "where_missing",
    "state_missing",
    "state_excluded",
    "marker_indeterminate",
    "marker_missing",
    "no_marker",
    "design_missing",
]


class Exclusion(NamedTuple):
    """Participants left out, each counted once, under the first reason that applies."""

    reason: Reason
    column: str  # empty where no one column is the cause
    cases: int
    controls: int
    unknown: int  # neither cases nor controls

    @property
    def total(self) -> int:
        return self.cases + self.controls + self.unknown
