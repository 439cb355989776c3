"""Each AUC against the null value, and each difference in one direction."""

from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.curve_statistics import pair_records
from rocwise.analyses.result import Record, StudyResult, by_marker
from rocwise.data.study import Marker
from rocwise.stats.comparison import Difference, holm
from rocwise.stats.hypotheses import NullTest, null_test, sided_p


class OneSidedPair(NamedTuple):
    pair: Difference
    p: float
    p_holm: float


class MarkerTest(NamedTuple):
    marker: Marker
    auc: float
    test: NullTest


@dataclass(frozen=True)
class HypothesisTests(StudyResult):
    null_auc: float
    alternative: str
    markers: tuple[MarkerTest, ...]
    pairs: tuple[OneSidedPair, ...]

    def _entry(self, found: MarkerTest) -> Record:
        return {"null_auc": self.null_auc, "alternative": self.alternative, **found.test._asdict()}

    def _one_sided(self) -> list[Record]:
        return [{"alternative": self.alternative, "p": each.p, "p_holm": each.p_holm} for each in self.pairs]

    def record(self) -> Record:
        pairs = {"comparisons": [{"one_sided": each} for each in self._one_sided()]} if self.pairs else {}
        return by_marker("null_test", ((each.marker, self._entry(each)) for each in self.markers)) | pairs

    def tables(self) -> dict[str, list[Record]]:
        pairs = zip(pair_records(self, [each.pair for each in self.pairs]), self._one_sided(), strict=True)
        return {
            "null_tests": [{"marker": each.marker.name, "auc": each.auc, **self._entry(each)} for each in self.markers],
            "one_sided_comparisons": [pair | one_sided for pair, one_sided in pairs],
        }


def compute(analysis: Analysis) -> HypothesisTests:
    against = analysis.settings.null_auc or 0.5, analysis.settings.alternative
    areas = ((marker, analysis.area(marker)) for marker in analysis.markers)
    tests = tuple(MarkerTest(marker, area.auc, null_test(area, *against)) for marker, area in areas)
    return HypothesisTests(analysis.scope, *against, tests, tuple(_pairs(analysis)))


def _pairs(analysis: Analysis) -> list[OneSidedPair]:
    alternative = analysis.settings.alternative
    pairs = [] if alternative == "two-sided" else analysis.differences
    p_values = [sided_p(pair.z, alternative) if pair.se > 0 else float("nan") for pair in pairs]
    return list(map(OneSidedPair, pairs, p_values, holm(p_values)))
