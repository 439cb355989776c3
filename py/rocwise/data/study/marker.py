"""One marker of a study, and what is worth pointing out about its scores."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rocwise.arrays import Bools, Floats
from rocwise.data.study.scores import Scores
from rocwise.problems import Notice
from rocwise.stats.curve import Curve, Direction, Ranking, Sample


class BinaryTest(NamedTuple):
    """The two values of a yes/no test, and a threshold between them."""

    positive: float
    negative: float
    threshold: float

    def is_split_by(self, threshold: float) -> bool:
        return threshold == self.positive or (threshold - self.positive) * (threshold - self.negative) < 0


def binary_test(curve: Curve) -> BinaryTest | None:
    scores = curve.scores
    return BinaryTest(scores.item(0), scores.item(1), curve.threshold(1)) if len(scores) == 2 else None


@dataclass(frozen=True, repr=False)
class Marker:
    name: str
    index: int  # its place among the markers, which is also its style in figures
    ranking: Ranking
    source: Scores = field(compare=False)
    label: str = ""  # what the report calls it; `Analysis.markers` gives it one
    unit: str = ""  # of measurement, as the user gave it
    binary: BinaryTest | None = None  # settled on the whole study, since a small subset can have two values by chance
    rows: Bools | None = field(default=None, compare=False)  # those of the study that it has, if it lacks any
    is_model: bool = False  # the combined model's predicted risks, which are no column of the study

    def __repr__(self) -> str:
        return f"Marker({self.name!r}, {self.direction!r})"

    @property
    def curve(self) -> Curve:
        return self.ranking.curve

    @property
    def direction(self) -> Direction:
        return self.curve.direction

    @property
    def scores(self) -> Floats:
        """One per row of the study."""
        return self.curve.scores[self.ranking.levels]

    @property
    def is_share(self) -> bool:
        """Whether it was typed as percentages, and is held as proportions."""
        return self.source.column.percent == "share" and not (self.is_model or self.source.levels)

    @property
    def is_binary(self) -> bool:
        return self.binary is not None

    @property
    def is_whole(self) -> bool:
        return self.curve.is_whole

    @property
    def is_censored(self) -> bool:
        """Whether some scores only stand in for results beyond a detection limit."""
        return any(map(math.isfinite, self.source.measured))

    def subset(self, rows: Bools, sample: Sample) -> "Marker":
        """On some of the study's rows, whose sample is given."""
        if self.rows is None:
            return replace(self, ranking=self.ranking.subset(rows, sample))
        held = self.rows[rows]
        if held.all():
            return replace(self, ranking=self.ranking.subset(rows[self.rows], sample), rows=None)
        return replace(self, ranking=self.ranking.subset(rows[self.rows], sample.subset(held)), rows=held)

    def notices(self) -> Iterator[Notice]:
        yield from self.source.notices
        if self.curve.has_rounding_noise:
            yield Notice("study.rounding_noise", column=self.name)
