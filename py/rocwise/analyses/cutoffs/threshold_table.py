"""The accuracy at every threshold of a marker, computed a stretch at a time."""

from dataclasses import dataclass

import numpy as np

from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.stats.accuracy import ALL_MEASURES, CELLS, MEASURES, cells_at, measures


@dataclass(frozen=True)
class ThresholdTable:
    marker: Marker
    confidence: float
    prevalence: float | None

    def __len__(self) -> int:
        return len(self.marker.curve.scores) + 1

    @property
    def has_intervals(self) -> bool:
        """An interval that respects clusters needs a pass over the rows, too slow to repeat at every threshold."""
        return self.marker.ranking.sample.clusters is None

    def columns(self, start: int, stop: int) -> dict[str, Floats]:
        points = np.arange(start, stop)
        cells = cells_at(self.marker.curve, points)
        found = dict(zip(ALL_MEASURES, measures(cells, self.confidence, self.prevalence), strict=True))
        columns = {"threshold": self.marker.curve.thresholds(points), **dict(zip(CELLS, cells, strict=True))}
        for rate in MEASURES[:2]:
            keys = (rate, f"{rate}_ci_low", f"{rate}_ci_high") if self.has_intervals else (rate,)
            columns |= dict(zip(keys, found[rate], strict=False))
        columns["j"] = columns["sensitivity"] + columns["specificity"] - 1
        return columns | {measure: found[measure][0] for measure in ALL_MEASURES[2:]}
