"""What every result has."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeAlias

from rocwise.data.study import Marker
from rocwise.i18n import Percent, Threshold
from rocwise.problems import Notice
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.auc_interval import PublishedMethod
from rocwise.stats.curve import Sample

Record: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Result:
    """The numbers that one analysis found. Its report, its JSON and its DataFrames all derive from these."""

    notices: tuple[Notice, ...] = field(default=(), kw_only=True)
    """What a reader must know before trusting them."""

    def record(self) -> Record:
        """Its part of the JSON. Under `markers` it gives each marker's entries by that marker's name."""
        return {}

    def tables(self) -> dict[str, list[Record]]:
        """The rows of each of its DataFrames, by the name of the matching table in the report."""
        return {}


@dataclass(frozen=True)
class Scope:
    """The markers and participants that a result is about, and the settings that all results share."""

    markers: tuple[Marker, ...]
    sample: Sample
    confidence: float
    interval: PublishedMethod | None  # of the AUC, where the user chose one
    prevalence: float | None  # as stated by the user
    is_split: bool  # into a training set and a validation set

    @property
    def assumed_prevalence(self) -> float:
        return self.prevalence or self.sample.cases / (self.sample.cases + self.sample.controls)

    @property
    def prevalence_slot(self) -> Percent:
        """A stated prevalence as it was typed, and the sample's to one decimal."""
        return Percent(self.assumed_prevalence, None if self.prevalence else 1)

    def prevalence_of(self, accuracy: Accuracy) -> Percent:
        """That at which its predictive values hold."""
        return prevalence_percent(accuracy.prevalence, is_stated=self.prevalence is not None)


def prevalence_percent(prevalence: float, *, is_stated: bool) -> Percent:
    if is_stated:
        return Percent(prevalence)
    # Two digits of the rarer group's proportion, so that a screening study's 0.04% is not shown as 0.0%.
    rarer = 100 * min(prevalence, 1 - prevalence)
    return Percent(prevalence, max(1 - math.floor(math.log10(rarer)), 1))


@dataclass(frozen=True)
class StudyResult(Result):
    scope: Scope = field(repr=False)

    @property
    def confidence(self) -> float:
        return self.scope.confidence

    @property
    def is_clustered(self) -> bool:
        return self.scope.sample.clusters is not None

    @property
    def design(self) -> Literal["independent", "clustered"]:
        return "clustered" if self.is_clustered else "independent"


def by_marker(key: str, entries: Iterable[tuple[Marker, object]]) -> Record:
    """A part of the JSON that gives these markers an entry each. The combined model's goes under `combination`."""
    made: Record = {"markers": {}}
    for marker, entry in entries:
        if marker.is_model:
            made["combination"] = {key: entry}
        else:
            made["markers"][marker.name] = {key: entry}
    return made


def estimates(found: object, *names: str) -> Record:
    """Each of these estimates under its name, and its interval under `NAME_ci`."""
    record: Record = {}
    for each in names:
        record[each], record[f"{each}_ci"] = getattr(found, each)
    return record


def threshold_slot(marker: Marker, threshold: float) -> Threshold:
    return Threshold(threshold, partial(marker.curve.falls_at, marker.curve.point(threshold)))
