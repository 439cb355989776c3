"""A study with its settings, and the results that every part of the report shares. All are computed on demand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rocwise.arrays import Floats
from rocwise.memo import Memo
from rocwise.settings import Settings
from rocwise.stats import delong
from rocwise.stats.accuracy import Accuracy, accuracy, at_prevalence
from rocwise.stats.area import Area, area
from rocwise.stats.comparison import Difference, Omnibus, differences, omnibus
from rocwise.stats.curve import Curve
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.study import Marker, Study
from rocwise.table import Column

YOUDEN = Criterion("youden")


class Cutoff(NamedTuple):
    accuracy: Accuracy
    criterion: Criterion | None  # None when it was fixed beforehand
    tied_thresholds: tuple[float, ...] = ()  # rising; the reported one is among them


def _best_thresholds(curve: Curve, criterion: Criterion) -> tuple[float, ...]:
    return tuple(sorted(curve.thresholds(best_points(curve, criterion)).tolist()))


@dataclass(frozen=True, eq=False)
class Analysis:
    study: Study
    settings: Settings
    memo: Memo = field(default_factory=Memo)
    is_live: bool = False  # whether the results go to the page's screen, where they can be pointed at and changed

    @property
    def markers(self) -> tuple[Marker, ...]:
        return self.study.markers

    @property
    def focus(self) -> Marker:
        """The marker shown by views that take one at a time."""
        return next((marker for marker in self.markers if marker.name == self.settings.focus), self.markers[0])

    def label(self, named: Marker | Column) -> str:
        """The user's name for it, else the file's label, else the column's name."""
        column = named.source.column if isinstance(named, Marker) else named
        return self.settings.labels.get(column.name) or column.label or column.name

    def area(self, marker: Marker) -> Area:
        return self.memo(area, marker.ranking, self.settings.confidence, self.settings.interval)

    def accuracy(self, marker: Marker, threshold: float) -> Accuracy:
        found = self.memo(accuracy, marker.ranking, threshold, self.settings.confidence)
        return self.memo(at_prevalence, found, self.settings.prevalence)

    @property
    def criterion(self) -> Criterion:
        settings, kind = self.settings, self.settings.criterion
        if kind == "cost":
            return Criterion(kind, cost_ratio=settings.cost_ratio, prevalence=settings.prevalence)
        if kind in ("sensitivity", "specificity"):
            return Criterion(kind, settings.min_sensitivity if kind == "sensitivity" else settings.min_specificity)
        return Criterion(kind)

    def best(self, marker: Marker, criterion: Criterion = YOUDEN) -> Cutoff | None:
        """The cut-off that a criterion picks; None when no threshold does better than ignoring the marker."""
        rising = self.memo(_best_thresholds, marker.curve, criterion)
        if not rising:
            return None
        most_sensitive = rising[0] if marker.direction == "high" else rising[-1]
        return Cutoff(self.accuracy(marker, most_sensitive), criterion, rising)

    def cutoff(self, marker: Marker) -> Cutoff | None:
        """The cut-off that the report quotes: the one fixed beforehand, else the one the user's criterion picks."""
        fixed = self.settings.thresholds.get(marker.name)
        return self.best(marker, self.criterion) if fixed is None else Cutoff(self.accuracy(marker, fixed), None)

    @property
    def covariance(self) -> Floats:
        return self.memo(delong.covariance, tuple(marker.ranking for marker in self.markers))

    @property
    def differences(self) -> list[Difference]:
        if len(self.markers) < 2:
            return []
        return differences(
            [self.area(marker).auc for marker in self.markers], self.covariance, self.settings.confidence
        )

    @property
    def omnibus(self) -> Omnibus | None:
        return (
            omnibus([self.area(marker).auc for marker in self.markers], self.covariance)
            if len(self.markers) > 2
            else None
        )
