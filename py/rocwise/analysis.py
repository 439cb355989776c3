"""A study with its settings, and the results that every part of the report shares. All are computed on demand."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rocwise.arrays import Floats
from rocwise.memo import Memo
from rocwise.problems import Questions
from rocwise.settings import Settings
from rocwise.stats import delong
from rocwise.stats.accuracy import Accuracy, accuracy, at_prevalence
from rocwise.stats.area import Area, area
from rocwise.stats.comparison import Difference, Omnibus, differences, omnibus
from rocwise.stats.curve import Curve
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.study import Marker, Study
from rocwise.study.fixed_cutoffs import cutoff_questions
from rocwise.study.split import Split, divide
from rocwise.table import Column

YOUDEN = Criterion("youden")


class Cutoff(NamedTuple):
    accuracy: Accuracy  # in the validation set, if there is one; its `point` is on the marker's own curve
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
    trained_on: "Analysis | None" = None  # in the analysis of a validation set, that of its training set

    def check(self) -> None:
        """Asks what the settings leave open about this study. No result may be shown before it passes."""
        questions = Questions(
            cutoff_questions(self.markers, self.settings.thresholds, self.settings.confirmed_thresholds)
        )
        with questions.gathering():
            _ = self.split
        questions.ask()

    @property
    def split(self) -> Split | None:
        settings = self.settings
        if settings.split is None:
            return None
        parts = (settings.training, settings.evaluation, settings.evaluate_rest, settings.blank_split)
        return self.memo(divide, self.study, settings.split, *parts)

    @property
    def training(self) -> "Analysis":
        """The rows on which anything may be chosen or fitted: all of them, unless the study is split."""
        if self.split is None:
            return self.trained_on or self
        return replace(self, study=self.split.training.study, settings=replace(self.settings, split=None))

    @property
    def evaluation(self) -> "Analysis":
        """The rows on which what was chosen is judged: all of them, unless the study is split."""
        if self.split is None:
            return self
        return replace(self.training, study=self.split.evaluation.study, trained_on=self.training)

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
        rising = self.memo(_best_thresholds, self.training.markers[marker.index].curve, criterion)
        if not rising:
            return None
        most_sensitive = rising[0] if marker.direction == "high" else rising[-1]
        return Cutoff(self._judged(marker, most_sensitive), criterion, rising)

    def cutoff(self, marker: Marker) -> Cutoff | None:
        """The cut-off that the report quotes: the one fixed beforehand, else the one the user's criterion picks."""
        fixed = self.settings.thresholds.get(marker.name)
        return self.best(marker, self.criterion) if fixed is None else Cutoff(self._judged(marker, fixed), None)

    def _judged(self, marker: Marker, threshold: float) -> Accuracy:
        found = self.evaluation.accuracy(self.evaluation.markers[marker.index], threshold)
        return found if self.split is None else found._replace(point=marker.curve.point(threshold))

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
