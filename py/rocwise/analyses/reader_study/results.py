"""The readers' AUCs, their means, and the covariances on which every comparison of them rests."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rocwise.analyses import participants
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.participants.results import Participants
from rocwise.analyses.result import Record, Result
from rocwise.arrays import Floats
from rocwise.data.study import Marker
from rocwise.data.study.readings import Readings
from rocwise.problems import Notice
from rocwise.stats import delong
from rocwise.stats.auc import SMALL_GROUP, Auc, area
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.readers import ReaderMean, mean_curve, reader_mean

FEW_READERS = 4


class Modality(NamedTuple):
    name: str  # empty for a study's one unnamed modality
    areas: tuple[Auc, ...]  # each reader's
    mean: ReaderMean
    ci: Interval  # of the mean: symmetric, as other programs give it, and kept within 0 and 1
    ci_logit: Interval
    curve: tuple[Floats, Floats]  # false positive rates, and the readers' mean sensitivity at each
    algorithm: Auc | None

    @property
    def estimate(self) -> Estimate:
        """As quoted. The symmetric interval covers too seldom at high AUCs (docs/simulations.md)."""
        return Estimate(self.mean.value, self.ci_logit)


@dataclass(frozen=True)
class ReaderStudy(Result):
    modalities: tuple[Modality, ...]
    confidence: float
    readings: Readings = field(repr=False)
    covariance: Floats = field(repr=False)  # of the readers' AUCs, by modality and then reader; then the algorithm's
    markers: tuple[Marker, ...] = field(repr=False)  # the columns of ratings
    rows: Participants = field(repr=False)  # the table's rows, which are readings in a long layout
    figure_title: str | None

    @property
    def readers(self) -> tuple[str, ...]:
        return self.readings.readers

    @property
    def areas(self) -> Floats:
        """A row for each modality, and a column for each reader."""
        return np.array([[each.auc for each in modality.areas] for modality in self.modalities])

    def record(self) -> Record:
        readings, tables = self.readings, self.tables()
        n = {"cases": readings.sample.cases, "controls": readings.sample.controls, "incomplete": readings.incomplete}
        return {
            "n": n,
            "exclusions": [each._asdict() for each in readings.exclusions],
            "reader_study": {"modalities": tables["modalities"], "readers": tables["reader_areas"]},
        }

    def tables(self) -> dict[str, list[Record]]:
        means = [
            {"name": each.name, "auc": each.mean.value, "se": each.mean.se, "df": each.mean.df}
            | {"ci": each.ci, "ci_logit": each.ci_logit}
            for each in self.modalities
        ]
        areas = [
            {"name": reader, "modality": each.name, "auc": found.auc, "se": found.se, "ci": found.ci}
            for each in self.modalities
            for reader, found in zip(self.readers, each.areas, strict=True)
        ]
        return {"modalities": means, "reader_areas": areas}


@dataclass(frozen=True)
class ReaderCurves(Result):
    study: ReaderStudy = field(repr=False)


def compute(analysis: Analysis) -> ReaderStudy:
    readings, settings = analysis.readings, analysis.settings
    everyone = (*(ranking for own in readings.rankings for ranking in own), *readings.algorithm_rankings)
    covariance = analysis.memo(delong.covariance, everyone)
    modalities = tuple(_modality(analysis, place, covariance) for place in range(len(readings.modalities)))
    return ReaderStudy(
        modalities,
        settings.confidence,
        readings,
        covariance,
        analysis.markers,
        participants.SECTION.result(analysis),
        settings.figure_title,
        notices=tuple(_notices(analysis, modalities)),
    )


def _modality(analysis: Analysis, place: int, covariance: Floats) -> Modality:
    readings, confidence = analysis.readings, analysis.settings.confidence
    rankings = readings.rankings[place]
    areas = tuple(analysis.memo(area, ranking, confidence) for ranking in rankings)
    own = slice(place * len(rankings), (place + 1) * len(rankings))
    mean = reader_mean(np.array([each.auc for each in areas]), covariance[own, own])
    ci = Interval(*np.clip(mean.interval(confidence), 0, 1).tolist())
    curve = analysis.memo(mean_curve, tuple(ranking.curve for ranking in rankings))
    algorithm = analysis.memo(area, readings.algorithm_rankings[place], confidence) if readings.algorithm else None
    return Modality(readings.modalities[place], areas, mean, ci, mean.logit_interval(confidence), curve, algorithm)


def _notices(analysis: Analysis, modalities: tuple[Modality, ...]) -> Iterator[Notice]:
    readings = analysis.readings
    yield from analysis.study.table.notices
    for marker in analysis.markers:
        yield from marker.source.notices
    if (size := min(readings.sample.subjects)) < SMALL_GROUP:
        yield Notice("participants.small_group", size=size, least=SMALL_GROUP)
    if len(readings.readers) < FEW_READERS:
        yield Notice("readers.few", readers=len(readings.readers))
    if readings.incomplete:
        yield Notice("readers.dropped", count=readings.incomplete)
    below = [
        reader
        for place, reader in enumerate(readings.readers)
        if any(each.areas[place].auc < 0.5 for each in modalities)
    ]
    if readings.algorithm and any(each.algorithm and each.algorithm.auc < 0.5 for each in modalities):
        below.append(readings.algorithm)
    if below:
        yield Notice("readers.below_chance", readers=below)
    if any(each.mean.se == 0 for each in modalities):
        yield Notice("readers.no_variance")
