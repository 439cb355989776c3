"""Each pair of markers compared at the quoted cut-offs."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple, TypeAlias

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.result import Record, StudyResult
from rocwise.data.study import Marker, Study, shortfall
from rocwise.problems import Notice
from rocwise.stats.accuracy import MEASURES, Accuracy
from rocwise.stats.mcnemar import CutoffPair, PairedTest, compare_cutoffs, with_holm

RATES = MEASURES[:2]
# The tests of each pair, and its two markers' accuracies on the rows tested, by their places.
_Compared: TypeAlias = tuple[list[CutoffPair], dict[tuple[int, int], tuple[Accuracy, Accuracy]]]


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
    compare = _on_complete_pairs if analysis.study.has_own_rows else _on_all_rows
    found, accuracies = compare(analysis.evaluation, judged) if len(markers) > 1 else ([], {})
    # At a stated prevalence, predictive values differ exactly when the likelihood ratios do.
    measures = [each for each in MEASURES if analysis.settings.prevalence is None or each not in ("ppv", "npv")]

    def compared(pair: CutoffPair, measure: str) -> McNemarTest:
        first, second = (getattr(each, measure).value for each in accuracies[pair.first, pair.second])
        return McNemarTest(markers[pair.first], markers[pair.second], measure, pair.tests[measure], (first, second))

    pairs = tuple(tuple(compared(pair, measure) for measure in measures) for pair in found)
    notices = [Notice("mcnemar.chosen_on_data")] * (bool(pairs) and is_chosen)
    apart = (pair for pair in combinations(range(len(markers)), 2) if pair not in accuracies)
    notices += (Notice("per_marker.too_few_pairs", first=markers[a].label, second=markers[b].label) for a, b in apart)
    if without := [marker.label for marker in analysis.markers if marker not in thresholds]:
        notices.append(Notice("mcnemar.no_cutoff", markers=without))
    return McNemarTests(analysis.scope, thresholds, pairs, is_chosen, notices=tuple(notices))


def _on_all_rows(analysis: Analysis, thresholds: dict[Marker, float]) -> _Compared:
    cutoffs = tuple((marker.ranking, marker.curve.point(threshold)) for marker, threshold in thresholds.items())
    found = analysis.memo.job(compare_cutoffs, cutoffs, analysis.settings.confidence)
    accuracies = [analysis.accuracy(marker, threshold) for marker, threshold in thresholds.items()]
    return found, {(each.first, each.second): (accuracies[each.first], accuracies[each.second]) for each in found}


def _on_complete_pairs(analysis: Analysis, thresholds: dict[Marker, float]) -> _Compared:
    """Each marker keeps the cut-off of all its rows."""
    found, accuracies = [], {}
    for (first, one), (second, other) in combinations(enumerate(thresholds), 2):
        part = analysis.memo(Study.complete, analysis.study, (one, other))
        if not shortfall(part.sample):
            own = dict(zip(part.markers, (thresholds[one], thresholds[other]), strict=True))
            (pair,), both = _on_all_rows(analysis, own)
            found.append(pair._replace(first=first, second=second))
            accuracies[first, second] = both[0, 1]
    return with_holm(found), accuracies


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
