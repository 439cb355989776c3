"""Each pair of modalities, and the algorithm against the readers with each modality."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rocwise.analyses import reader_study
from rocwise.analyses.analysis import Analysis
from rocwise.analyses.reader_study.results import ReaderStudy
from rocwise.analyses.result import Record, Result
from rocwise.problems import Notice
from rocwise.stats.comparison import holm
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.readers import Components, ModalityTest, ReaderMean, against_standalone, compare_modalities


class Contrast(NamedTuple):
    """`first` less `second`. Against an algorithm, `first` is its name and `second` the readers' modality."""

    first: str
    second: str
    is_algorithm: bool
    mean: ReaderMean
    ci: Interval
    p_holm: float  # among the contrasts of its own kind
    by_reader: tuple[float, ...]

    @property
    def estimate(self) -> Estimate:
        return Estimate(self.mean.value, self.ci)

    def row(self) -> Record:
        names = ("name", "modality") if self.is_algorithm else ("first", "second")
        mean = self.mean
        found = {"difference": mean.value, "se": mean.se, "ci": self.ci, "t": mean.t(), "df": mean.df, "p": mean.p}
        return {names[0]: self.first, names[1]: self.second, **found, "p_holm": self.p_holm}


@dataclass(frozen=True)
class ReaderComparison(Result):
    test: ModalityTest | None  # None with one modality
    differences: tuple[Contrast, ...]
    algorithm: tuple[Contrast, ...]
    study: ReaderStudy = field(repr=False)

    def record(self) -> Record:
        test = self.test
        overall = test and {"f": test.f, "df": test.df, "p": test.p}
        against = [
            {**contrast.row(), "auc": each.algorithm.auc, "auc_ci": each.algorithm.ci}
            for contrast, each in zip(self.algorithm, self.study.modalities, strict=False)
            if each.algorithm
        ]
        differences = [each.row() for each in self.differences]
        return {"reader_study": {**(overall or {}), "differences": differences, "algorithm": against}}

    def tables(self) -> dict[str, list[Record]]:
        return {
            "reader_differences": [each.row() for each in self.differences],
            "algorithm_differences": [each.row() for each in self.algorithm],
        }


@dataclass(frozen=True)
class VarianceComponents(Result):
    components: Components

    def record(self) -> Record:
        return {"reader_study": {"components": self.components._asdict()}}

    def tables(self) -> dict[str, list[Record]]:
        return {"variance_components": [self.components._asdict()]}


def components(analysis: Analysis) -> VarianceComponents:
    test = analysis.once(compute).test
    assert test is not None
    return VarianceComponents(test.components)


def compute(analysis: Analysis) -> ReaderComparison:
    study = reader_study.SECTION.result(analysis)
    areas = study.areas
    test = compare_modalities(areas, study.covariance[: areas.size, : areas.size]) if len(areas) > 1 else None
    differences = _between_modalities(study, test) if test else ()
    algorithm = _against_algorithm(study)
    is_untested = any(each.mean.se == 0 for each in (*differences, *algorithm))
    notices = (Notice("readers.comparison.no_variance"),) * is_untested
    return ReaderComparison(test, differences, algorithm, study, notices=notices)


def _between_modalities(study: ReaderStudy, test: ModalityTest) -> tuple[Contrast, ...]:
    names, areas = study.readings.modalities, study.areas
    adjusted = holm([mean.p for mean in test.differences.values()])
    return tuple(
        Contrast(names[a], names[b], False, mean, mean.interval(study.confidence), p, tuple(areas[a] - areas[b]))
        for ((a, b), mean), p in zip(test.differences.items(), adjusted, strict=True)
    )


def _against_algorithm(study: ReaderStudy) -> tuple[Contrast, ...]:
    algorithm, areas, readers = study.readings.algorithm, study.areas, len(study.readers)
    if algorithm is None:
        return ()
    means, gaps = [], []
    for place, modality in enumerate(study.modalities):
        assert modality.algorithm is not None
        own = [*range(place * readers, (place + 1) * readers), areas.size + place]
        together = np.append(areas[place], modality.algorithm.auc)
        means.append(against_standalone(together, study.covariance[np.ix_(own, own)]))
        gaps.append(tuple(modality.algorithm.auc - areas[place]))
    return tuple(
        Contrast(algorithm, modality.name, True, mean, mean.interval(study.confidence), p, by_reader)
        for modality, mean, p, by_reader in zip(study.modalities, means, holm([m.p for m in means]), gaps, strict=True)
    )
