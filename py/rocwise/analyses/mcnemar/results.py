"""Each pair of markers compared at the quoted cut-offs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.mcnemar import MEASURES, PairedProportions, compare_cutoffs


class McNemarTest(NamedTuple):
    first: Marker
    second: Marker
    measure: str  # "sensitivity" or "specificity"
    test: PairedProportions


@dataclass(frozen=True)
class McNemarTests(StudyResult):
    thresholds: Mapping[Marker, float]
    pairs: tuple[tuple[McNemarTest, ...], ...]  # each pair's test of sensitivity, then of specificity
    is_chosen_on_data: bool

    @property
    def tests(self) -> list[McNemarTest]:
        return [test for pair in self.pairs for test in pair]

    def record(self) -> Record:
        pairs = [_names(pair[0]) | {each.measure: each.test._asdict() for each in pair} for pair in self.pairs]
        return {"cutoff_comparisons": pairs}

    def tables(self) -> dict[str, list[Record]]:
        return {"mcnemar": [{**_names(each), "measure": each.measure, **each.test._asdict()} for each in self.tests]}


def _names(test: McNemarTest) -> Record:
    return {"first": test.first.name, "second": test.second.name}


def compute(analysis: Analysis) -> McNemarTests:
    thresholds = _thresholds(analysis)
    markers, is_chosen = list(thresholds), _is_chosen_on_data(analysis)
    judged = {analysis.evaluation.markers[marker.index]: threshold for marker, threshold in thresholds.items()}
    cutoffs = tuple((marker.ranking, marker.curve.point(threshold)) for marker, threshold in judged.items())
    found = analysis.memo.job(compare_cutoffs, cutoffs, analysis.settings.confidence) if len(markers) > 1 else []
    pairs = tuple(
        tuple(McNemarTest(markers[each.first], markers[each.second], key, getattr(each, key)) for key in MEASURES)
        for each in found
    )
    notices = [Notice("mcnemar.chosen_on_data")] * (bool(pairs) and is_chosen)
    if without := [marker.label for marker in analysis.markers if marker not in thresholds]:
        notices.append(Notice("mcnemar.no_cutoff", markers=without))
    return McNemarTests(analysis.scope, thresholds, pairs, is_chosen, notices=tuple(notices))


def _thresholds(analysis: Analysis) -> dict[Marker, float]:
    cutoffs = {marker: analysis.cutoff(marker) for marker in analysis.markers}
    return {marker: cutoff.accuracy.threshold for marker, cutoff in cutoffs.items() if cutoff is not None}


def _is_chosen_on_data(analysis: Analysis) -> bool:
    """Whether a cut-off was chosen on the very rows that compare it."""
    fixed = analysis.settings.thresholds
    return analysis.split is None and any(marker.name not in fixed for marker in _thresholds(analysis))
