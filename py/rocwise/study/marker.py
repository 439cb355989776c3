"""One marker of a study, and what is worth pointing out about its scores."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rocwise.arrays import Floats
from rocwise.problems import Notice
from rocwise.settings.study import StudyOptions
from rocwise.stats.curve import Curve, Direction, Ranking
from rocwise.study.scores import Scores

_NOISE = 8 * np.finfo(float).eps


@dataclass(frozen=True, eq=False)
class Marker:
    name: str
    index: int  # its place among the markers, which is also its style in figures
    ranking: Ranking
    source: Scores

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

    @cached_property
    def is_whole(self) -> bool:
        scores = self.curve.scores
        return all(np.all(part == np.floor(part)) and np.all(np.abs(part) < 1e15) for part in (scores[:50], scores))

    @cached_property
    def has_rounding_noise(self) -> bool:
        """Whether two scores differ only as 0.1 + 0.2 differs from 0.3."""
        scores = self.curve.scores
        with np.errstate(over="ignore", invalid="ignore"):
            return bool(np.any(np.abs(np.diff(scores)) < _NOISE * np.abs(scores[1:]).clip(max=1e308)))

    def notices(self, options: StudyOptions) -> Iterator[Notice]:
        yield from self.source.notices
        if self.has_rounding_noise:
            yield Notice("study.rounding_noise", column=self.name)
