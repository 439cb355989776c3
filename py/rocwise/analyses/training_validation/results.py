"""Each marker, and the combined model, in the development cohort and in the validation cohort."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from rocwise.analyses import participants
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.calibration.results import MarkerCalibration, marker_calibration
from rocwise.analyses.combination.as_marker import applied, cross_validated
from rocwise.analyses.combination.frozen import Frozen, Performance
from rocwise.analyses.cutoffs.operating_point import cutoff_record
from rocwise.analyses.participants.results import Participants
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.analyses.training_validation.development import (
    calibration_if_risk,
    freeze,
    scale_questions,
    unit_questions,
)
from rocwise.data.study import Marker
from rocwise.data.study.cohort import ValidationData, about_the_cohort, cohort_settings, cohort_study, outcome_question
from rocwise.data.study.split import Split
from rocwise.problems import Fix, InputError, Notice, Questions
from rocwise.stats.auc import Auc
from rocwise.stats.curve import Curve
from rocwise.stats.cutoffs import Cutoff

Source: TypeAlias = Literal["split", "file", "frozen"]
SIDES = ("training", "evaluation")
_ENOUGH_TO_VALIDATE = 100  # in each group (Collins et al., 2016)
_LARGE_SHIFT = 0.3


class InCohort(NamedTuple):
    """A marker on one cohort's rows."""

    marker: Marker
    area: Auc
    cutoff: Cutoff | None
    calibration: MarkerCalibration | None = None

    @property
    def performance(self) -> Performance:
        return Performance.of(self.area, self.cutoff, self.calibration and self.calibration.calibration)

    def record(self) -> Record:
        n = {"cases": self.marker.curve.cases, "controls": self.marker.curve.controls}
        return {"n": n, "auc": self.area.auc, "ci": self.area.ci, "cutoff": cutoff_record(self.cutoff)}


class Validated(NamedTuple):
    developed: Performance
    training: InCohort | None  # None where the development rows are not at hand
    evaluation: InCohort

    @property
    def curves(self) -> tuple[Curve | None, Curve]:
        return self.training and self.training.marker.curve, self.evaluation.marker.curve

    def record(self) -> Record:
        marker, area, cutoff, calibration = self.evaluation
        made = {"name": marker.name, "auc": area.auc, "ci": area.ci, "chosen": cutoff_record(cutoff)}
        return made | {"calibration": calibration and calibration.record(), "development": self.developed.record()}


@dataclass(frozen=True)
class Validation(StudyResult):
    source: Source
    frozen: Frozen = field(repr=False)
    participants: Participants = field(repr=False)  # of the validation cohort
    markers: tuple[Validated, ...]
    model: Validated | None
    labels: Mapping[str, str] = field(repr=False)  # of the model's columns, and of the one that divides a split
    units: Mapping[str, str] = field(repr=False)
    split: Split | None = field(repr=False)
    blank: str | None  # the set of the rows that are blank in the column that divides a split

    @property
    def name(self) -> str:
        """Of its section, its table and its figure."""
        return "cohorts" if self.split is None else "split"

    @property
    def everything(self) -> tuple[Validated, ...]:
        return (*self.markers, self.model) if self.model else self.markers

    def record(self) -> Record:
        people = self.participants.record()
        if self.split is not None:  # the exclusions came before the split, and belong to neither set
            people = {"n": people["n"] | {"excluded": 0}, "exclusions": []}
        validation = {
            "source": self.source,
            **people,
            "development": {"cases": self.frozen.cases, "controls": self.frozen.controls},
            "markers": [each.record() for each in self.markers],
            "combination": self.model and self.model.record(),
        }
        return {"validation": validation} | ({} if self.split is None else self._split_record(self.split))

    def _split_record(self, split: Split) -> Record:
        about = {"column": split.categories.column.name, "training": next(iter(split.training.values), None)}
        entries = ({side: found.record() for side, found in _sides(each)} for each in self.markers)
        return {
            "split": {**about, "evaluation": split.evaluation.values, "blank": self.blank, "left_out": split.left_out},
            **by_marker("split", zip(self.scope.markers, entries, strict=True)),
        }

    def tables(self) -> dict[str, list[Record]]:
        rows, calibrations = [], []
        for each in self.everything:
            for side, found in zip(SIDES, (each.developed, each.evaluation.performance), strict=True):
                named, record = {"marker": each.evaluation.marker.name, "set": side}, found.record()
                rows.append(named | {key: record[key] for key in record if key not in ("cells", "calibration")})
                calibrations += [named | dict(found.calibration)] * bool(found.calibration)
        if self.split is not None:
            pairs = (pair for each in self.everything for pair in _sides(each))
            rows = [{"marker": found.marker.name, "set": side, **found.record()} for side, found in pairs]
        return {self.name: rows} | ({f"{self.name}_calibration": calibrations} if calibrations else {})


def _sides(found: Validated) -> list[tuple[str, InCohort]]:
    cohorts = zip(SIDES, (found.training, found.evaluation), strict=True)
    return [(side, each) for side, each in cohorts if each is not None]


def compute(analysis: Analysis) -> Validation:
    return _validation(analysis, "split", freeze(analysis), analysis.evaluation)


def external(analysis: Analysis) -> Validation:
    settings = analysis.settings
    if settings.split is not None or (settings.frozen and settings.validate_on):
        answers = [name for name in ("split", "validate_on", "frozen") if getattr(settings, name)]
        raise InputError("cohorts.two_ways", *(Fix(f"cohorts.fix.without.{name}", {name: None}) for name in answers))
    frozen = freeze(analysis)
    if settings.frozen is not None:
        Questions(scale_questions(frozen, analysis)).ask()
        return _validation(analysis, "frozen", frozen, analysis)
    if analysis.validation_data is None:
        stop = Fix("cohorts.fix.without.validate_on", {"validate_on": None})
        raise InputError("cohorts.not_open", stop, file=settings.validate_on)
    try:
        cohort = _cohort(analysis, analysis.validation_data)
        Questions(scale_questions(frozen, cohort)).ask()
        Questions(unit_questions(frozen, cohort)).ask()
        return _validation(analysis, "file", frozen, cohort)
    except InputError as error:
        raise about_the_cohort(error, settings) from None


def _cohort(analysis: Analysis, data: ValidationData) -> Analysis:
    """The second file's participants, under the development study's names and with its settings."""
    settings = analysis.settings
    own = cohort_settings(analysis.study, settings)
    study = analysis.memo(cohort_study, data, json.dumps(own.to_dict()))
    if "positive" not in (settings.validation_settings or {}):
        Questions(outcome_question(analysis.study, study)).ask()
    labels = {column.name: analysis.label(column) for column in analysis.study.table.columns}
    settings = replace(settings, labels=labels, confirmed_thresholds=own.confirmed_thresholds)
    return Analysis(study, settings, analysis.memo, trained_on=analysis)


def _validation(analysis: Analysis, source: Source, frozen: Frozen, cohort: Analysis) -> Validation:
    training = None if source == "frozen" else analysis.training
    markers = tuple(_marker(frozen, training, cohort, each) for each in cohort.markers if each.name in frozen.markers)
    model = _model(frozen, training, cohort)
    split, people = analysis.split, participants.SECTION.result(cohort)
    columns = [
        *(frozen.model.equation.columns if frozen.model else ()),
        *([split.categories.column.name] if split else ()),
    ]
    notices = list(_notices(source, markers, cohort))
    if source == "file":
        notices += [*cohort.study.table.notices, *(each for marker in cohort.markers for each in marker.source.notices)]
    return Validation(
        analysis.scope,
        source,
        frozen,
        people,
        markers,
        model,
        {column: analysis.label(analysis.study.table[column]) for column in columns},
        analysis.settings.units,
        split,
        analysis.settings.blank_split,
        notices=tuple(notices),
    )


def _marker(frozen: Frozen, training: Analysis | None, cohort: Analysis, marker: Marker) -> Validated:
    developed, seen, cutoff = frozen.markers[marker.name].performance, None, None
    if training is not None:
        own = training.marker(marker.name)
        seen = InCohort(own, training.area(own), training.cutoff(own))
    if developed.threshold is not None:
        found = cohort.accuracy(marker, developed.threshold)
        cutoff = seen.cutoff._replace(accuracy=found) if seen and seen.cutoff else Cutoff(found, None)
    calibration = calibration_if_risk(cohort, marker)
    return Validated(developed, seen, InCohort(marker, cohort.area(marker), cutoff, calibration))


def _model(frozen: Frozen, training: Analysis | None, cohort: Analysis) -> Validated | None:
    if frozen.model is None:
        return None
    equation, developed = frozen.model
    criterion, seen = None, None
    if training is not None:
        own = cross_validated(training)
        criterion, seen = training.criterion, InCohort(own.marker, own.area, own.cutoff)
    marker, area, cutoff, _ = applied(cohort, equation, developed.threshold, criterion, "frozen")
    return Validated(developed, seen, InCohort(marker, area, cutoff, marker_calibration(cohort, marker)))


def _notices(source: Source, markers: tuple[Validated, ...], cohort: Analysis) -> Iterator[Notice]:
    for developed, _, (marker, _, cutoff, _) in markers:
        if cutoff is None:
            yield Notice("split.none" if source == "split" else "cohorts.none", marker=marker.label)
            continue
        gained = cutoff.accuracy.sensitivity.value - developed.sensitivity.value
        lost = developed.specificity.value - cutoff.accuracy.specificity.value
        if source != "split" and gained * lost >= 0 and abs(gained + lost) / 2 > _LARGE_SHIFT:
            yield Notice("cohorts.shifted", marker=marker.label)
    if source == "file" and all(_is_same(*each.curves) for each in markers):
        yield Notice("cohorts.same_data")
    if source != "split" and (smaller := min(cohort.study.sample.subjects)) < _ENOUGH_TO_VALIDATE:
        yield Notice("cohorts.small", size=smaller, wanted=_ENOUGH_TO_VALIDATE)


def _is_same(first: Curve | None, second: Curve) -> bool:
    parts = ("scores", "cases_at", "controls_at")
    return first is not None and all(np.array_equal(getattr(first, part), getattr(second, part)) for part in parts)
