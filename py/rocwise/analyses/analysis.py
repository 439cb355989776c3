"""A study with its settings, and the results that every part of the report shares. All are computed on demand."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from rocwise.analyses.common import complete_pairs
from rocwise.analyses.result import Scope
from rocwise.arrays import Floats
from rocwise.data.dataset import Column
from rocwise.data.study import Marker, Study, shortfall
from rocwise.data.study.cohort import ValidationData
from rocwise.data.study.fixed_cutoffs import cutoff_questions, post_hoc_questions
from rocwise.data.study.follow_up import check_horizons
from rocwise.data.study.readings import Readings, readings
from rocwise.data.study.screened import Screened, screened
from rocwise.data.study.split import Split, divide
from rocwise.i18n import Translator
from rocwise.memo import Memo
from rocwise.problems import InputError, Questions
from rocwise.settings import Settings
from rocwise.stats import delong
from rocwise.stats.accuracy import Accuracy, accuracy, at_prevalence
from rocwise.stats.auc import Auc, area
from rocwise.stats.comparison import Difference, Omnibus, differences, omnibus
from rocwise.stats.curve import Curve
from rocwise.stats.cutoffs import YOUDEN, Criterion, Cutoff, best_points

T = TypeVar("T")


def _best_thresholds(curve: Curve, criterion: Criterion) -> tuple[float, ...]:
    return tuple(sorted(curve.thresholds(best_points(curve, criterion)).tolist()))


@dataclass(frozen=True, eq=False)
class Analysis:
    study: Study
    settings: Settings
    memo: Memo = field(default_factory=Memo)
    trained_on: "Analysis | None" = None  # in the analysis of a validation set, that of its training set
    validation_data: ValidationData | None = None  # the file that the setting `validate_on` names

    def check(self) -> None:
        """Asks what the settings leave open about this study. No result may be shown before it passes."""
        questions = Questions(
            cutoff_questions(self.markers, self.settings.thresholds, self.settings.confirmed_thresholds)
        )
        is_split = self.settings.split is not None
        questions += post_hoc_questions(self.settings.post_hoc, self.settings.thresholds, is_split=is_split)
        with questions.gathering():
            _ = self.split
            if self.study.follow_up is not None:
                column = self.study.table[self.settings.time or ""]
                check_horizons(self.study.follow_up, self.settings.horizons, self.settings.cutoff_horizon, column)
            if self.settings.design == "readers":
                _ = self.readings
            if self.settings.design == "screening":
                _ = self.screened
        questions.ask()

    @cached_property
    def readings(self) -> Readings:
        """A reader study's grid of ratings."""
        settings = self.settings
        roles = (tuple(settings.reader_of.items()), tuple(settings.modality_of.items()), settings.algorithm)
        labels = tuple(marker.label for marker in self.markers)
        return self.memo.keyed(
            (readings, self.study, roles, labels, settings.drop_incomplete),
            lambda: readings(self.study, self.markers, settings),
        )

    @property
    def screened(self) -> Screened:
        """The columns of a screen of many markers."""
        return self.memo(screened, self.study)

    @cached_property
    def split(self) -> Split | None:
        settings = self.settings
        if settings.split is None:
            return None
        parts = (settings.training, settings.evaluation, settings.evaluate_rest, settings.blank_split)
        return self.memo(divide, self.study, settings.split, *parts)

    @property
    def training(self) -> "Analysis":
        """The rows on which anything may be chosen or fitted: all of them, unless the study is split."""
        return self._sets[0] if self._sets else self.trained_on or self

    @property
    def evaluation(self) -> "Analysis":
        """The rows on which what was chosen is judged: all of them, unless the study is split."""
        return self._sets[1] if self._sets else self

    @cached_property
    def _sets(self) -> "tuple[Analysis, Analysis] | None":
        """Never this analysis itself: such a cycle would keep a closed file in memory."""
        if self.split is None:
            return None
        training = replace(self, study=self.split.training.study, settings=replace(self.settings, split=None))
        return training, replace(training, study=self.split.evaluation.study, trained_on=training)

    @cached_property
    def markers(self) -> tuple[Marker, ...]:
        """The study's markers, each with what the report calls it."""
        return tuple(
            replace(marker, label=self.label(marker.source.column), unit=self._unit(marker))
            for marker in self.study.markers
        )

    def _unit(self, marker: Marker) -> str:
        given = self.settings.units.get(marker.name, "")
        if marker.is_share:  # its values are shown with their own sign
            return "" if given == "%" else given
        return given or "%" * self.is_in_percent(marker)

    def is_in_percent(self, marker: Marker) -> bool:
        """Whether 48.8 stands for 48.8%."""
        is_declared = marker.name in self.settings.percentages and marker.name in self.settings.probabilities
        return marker.source.column.percent == "points" or (is_declared and not marker.is_share)

    def marker(self, name: str) -> Marker:
        return self.markers[self.study.markers.index(self.study.marker(name))]

    def label(self, column: Column) -> str:
        """The user's name for it, else the file's label, else the column's name."""
        return self.settings.labels.get(column.name) or column.label or column.name

    @cached_property
    def translator(self) -> Translator:
        """As the settings', and with the data's own names for the groups where the user gave none."""
        words, found = self.settings.translator, self.own_group_names
        return replace(words, group_names=tuple(a or b for a, b in zip(words.group_names, found, strict=True)))

    @property
    def own_group_names(self) -> tuple[str, str]:
        """The data's. How follow-up ended does not name the groups at a horizon."""
        return self.study.state.group_names if self.study.follow_up is None else ("", "")

    @property
    def scope(self) -> Scope:
        settings = self.settings
        return Scope(
            self.markers,
            self.study.sample,
            settings.confidence,
            settings.interval,
            settings.prevalence,
            self.split is not None,
        )

    def only(self, *markers: Marker) -> "Analysis":
        """The same settings with these markers alone, on the rows that have them all. Each keeps its colour."""
        return replace(self, study=self.memo(Study.complete, self.study, markers))

    def with_all(self, *markers: Marker) -> "Analysis":
        """This analysis, or where the markers' rows differ, that of the rows which these markers share."""
        if not self.study.has_own_rows:
            return self
        shared = self.only(*markers)
        if shortfall(shared.study.sample):
            raise InputError("per_marker.too_few_shared", markers=[marker.label for marker in markers])
        return shared

    def paired(self, first: Marker, second: Marker) -> tuple[Marker, Marker]:
        """The two markers on the rows that have both."""
        shared = self.with_all(first, second)
        return shared.marker(first.name), shared.marker(second.name)

    def once(self, compute: Callable[["Analysis"], T]) -> T:
        """A result that several parts of the report ask for."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: T = self._results[compute]
        return result

    @cached_property
    def _results(self) -> dict[object, Any]:
        return {}

    def area(self, marker: Marker) -> Auc:
        return self.memo(area, marker.ranking, self.settings.confidence, self.settings.interval)

    @property
    def leading(self) -> Marker:
        """The marker with the largest AUC."""
        return max(self.markers, key=lambda marker: self.area(marker).auc)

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
        rising = self.memo(_best_thresholds, self.training.marker(marker.name).curve, criterion)
        if not rising:
            return None
        most_sensitive = rising[0] if marker.direction == "high" else rising[-1]
        return Cutoff(self._judged(marker, most_sensitive), criterion, rising)

    def cutoff(self, marker: Marker) -> Cutoff | None:
        """The cut-off that the report quotes: the one fixed beforehand, else the one the user's criterion picks."""
        test = marker.binary
        fixed = self.settings.thresholds.get(marker.name, test.threshold if test else None)
        if fixed is None:
            return self.best(marker, self.criterion)
        return Cutoff(self._judged(marker, fixed), None, is_binary=test is not None and test.is_split_by(fixed))

    def threshold(self, marker: Marker) -> float:
        """The quoted cut-off's, or where there is none the middle one."""
        cutoff, curve = self.cutoff(marker), marker.curve
        return curve.threshold(len(curve.scores) // 2) if cutoff is None else cutoff.accuracy.threshold

    def _judged(self, marker: Marker, threshold: float) -> Accuracy:
        found = self.evaluation.accuracy(self.evaluation.marker(marker.name), threshold)
        return found if self.split is None else found._replace(point=marker.curve.point(threshold))

    @property
    def covariance(self) -> Floats:
        return self.memo(delong.covariance, tuple(marker.ranking for marker in self.markers))

    @cached_property
    def differences(self) -> list[Difference]:
        if len(self.markers) < 2:
            return []
        if self.study.has_own_rows:
            return self.memo(complete_pairs.differences, self.study, self.settings.confidence)
        return differences(
            [self.area(marker).auc for marker in self.markers], self.covariance, self.settings.confidence
        )

    @property
    def omnibus(self) -> Omnibus | None:
        if len(self.markers) > 2 and self.study.has_own_rows:
            return self.memo(complete_pairs.omnibus, self.study)
        return (
            omnibus([self.area(marker).auc for marker in self.markers], self.covariance)
            if len(self.markers) > 2
            else None
        )
