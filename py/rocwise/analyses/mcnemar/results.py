"""Each pair of markers compared at the quoted cut-offs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker
from rocwise.problems import Notice
from rocwise.stats.accuracy import MEASURES
from rocwise.stats.mcnemar import CutoffPair, PairedTest, compare_cutoffs

RATES = MEASURES[:2]


class McNemarTest(NamedTuple):
    first: Marker
    second: Marker
    measure: str  # such as "sensitivity" or "ppv"
    test: PairedTest
    values: tuple[float, float]  # each marker's own


@dataclass(frozen=True)
class McNemarTests(StudyResult):
    thresholds: Mapping[Marker, float]
    pairs: tuple[tuple[McNemarTest, ...], ...]  # each pair's test of sensitivity, then of specificity, then the rest
    is_chosen_on_data: bool

    @property
    def tests(self) -> list[McNemarTest]:
        """Of sensitivity and specificity."""
        return [each for pair in self.pairs for each in pair if each.measure in RATES]

    @property
    def further_tests(self) -> list[McNemarTest]:
        """Of the predictive values and the likelihood ratios."""
        return [each for pair in self.pairs for each in pair if each.measure not in RATES]

    @property
    def are_all_binary(self) -> bool:
        return all(marker.is_binary for marker in self.thresholds)

    def record(self) -> Record:
        pairs = [_names(pair[0]) | {each.measure: each.test._asdict() for each in pair} for pair in self.pairs]
        return {"cutoff_comparisons": pairs}

    def tables(self) -> dict[str, list[Record]]:
        def rows(tests: list[McNemarTest]) -> list[Record]:
            return [{**_names(each), "measure": each.measure, **each.test._asdict()} for each in tests]

        return {"mcnemar": rows(self.tests), "paired_predictive_values": rows(self.further_tests)}


def _names(test: McNemarTest) -> Record:
    return {"first": test.first.name, "second": test.second.name}


def compute(analysis: Analysis) -> McNemarTests:
    thresholds = _thresholds(analysis)
    markers, is_chosen = list(thresholds), _is_chosen_on_data(analysis)
    judged = {analysis.evaluation.markers[marker.index]: threshold for marker, threshold in thresholds.items()}
    cutoffs = tuple((marker.ranking, marker.curve.point(threshold)) for marker, threshold in judged.items())
    found = analysis.memo.job(compare_cutoffs, cutoffs, analysis.settings.confidence) if len(markers) > 1 else []
    accuracies = [analysis.evaluation.accuracy(marker, threshold) for marker, threshold in judged.items()]
    # At a stated prevalence, predictive values differ exactly when the likelihood ratios do.
    measures = [each for each in MEASURES if analysis.settings.prevalence is None or each not in ("ppv", "npv")]

    def compared(pair: CutoffPair, measure: str) -> McNemarTest:
        first, second = (getattr(accuracies[place], measure).value for place in (pair.first, pair.second))
        return McNemarTest(markers[pair.first], markers[pair.second], measure, pair.tests[measure], (first, second))

    pairs = tuple(tuple(compared(pair, measure) for measure in measures) for pair in found)
    notices = [Notice("mcnemar.chosen_on_data")] * (bool(pairs) and is_chosen)
    if without := [marker.label for marker in analysis.markers if marker not in thresholds]:
        notices.append(Notice("mcnemar.no_cutoff", markers=without))
    return McNemarTests(analysis.scope, thresholds, pairs, is_chosen, notices=tuple(notices))


def _thresholds(analysis: Analysis) -> dict[Marker, float]:
    cutoffs = {marker: analysis.cutoff(marker) for marker in analysis.markers}
    return {marker: cutoff.accuracy.threshold for marker, cutoff in cutoffs.items() if cutoff is not None}


def _is_chosen_on_data(analysis: Analysis) -> bool:
    """Whether a cut-off was chosen on the very rows that compare it."""
    cutoffs = map(analysis.cutoff, analysis.markers)
    by_criterion = analysis.split is None and any(each is not None and each.criterion is not None for each in cutoffs)
    return by_criterion or any(marker in analysis.settings.thresholds for marker in analysis.settings.post_hoc)


def has_two_binary_tests(analysis: Analysis) -> bool:
    return sum(marker.is_binary for marker in analysis.markers) > 1
