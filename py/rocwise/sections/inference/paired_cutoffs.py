"""Paired comparison of the sensitivities and specificities at the quoted cut-offs."""

from collections.abc import Iterator
from typing import NamedTuple

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.core.cutoffs import in_set
from rocwise.sections.inference.hypotheses import MOST_IN_PROSE
from rocwise.sections.resampling.readings import unadjusted_ci
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import ci_head, ci_phrase, full_rule, marker_name
from rocwise.stats.mcnemar import MEASURES, CutoffPair, PairedShares, compare_cutoffs
from rocwise.study import Marker

MOST_ON_SCREEN = 100


class _Pair(NamedTuple):
    first: Marker
    second: Marker
    tests: CutoffPair

    def names(self, analysis: Analysis) -> dict[str, Text]:
        return {"first": marker_name(analysis, self.first), "second": marker_name(analysis, self.second)}


def _thresholds(analysis: Analysis) -> dict[Marker, float]:
    cutoffs = {marker: analysis.cutoff(marker) for marker in analysis.markers}
    return {marker: cutoff.accuracy.threshold for marker, cutoff in cutoffs.items() if cutoff is not None}


def _pairs(analysis: Analysis) -> list[_Pair]:
    thresholds = _thresholds(analysis)
    if len(thresholds) < 2:
        return []
    judged = {analysis.evaluation.markers[marker.index]: threshold for marker, threshold in thresholds.items()}
    cutoffs = tuple((marker.ranking, marker.curve.point(threshold)) for marker, threshold in judged.items())
    markers, pairs = list(thresholds), analysis.memo.job(compare_cutoffs, cutoffs, analysis.settings.confidence)
    return [_Pair(markers[pair.first], markers[pair.second], pair) for pair in pairs]


def _is_chosen_on_data(analysis: Analysis) -> bool:
    """Whether a cut-off was chosen on the very rows that compare it."""
    fixed = analysis.settings.thresholds
    return analysis.split is None and any(marker.name not in fixed for marker in _thresholds(analysis))


def _design(analysis: Analysis) -> str:
    return "independent" if analysis.study.sample.clusters is None else "clustered"


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    pairs, thresholds = _pairs(analysis), _thresholds(analysis)
    if pairs:
        yield _table(analysis, pairs, words)
    if pairs and _is_chosen_on_data(analysis):
        yield caution(Notice("mcnemar.chosen_on_data"), words)
    if without := [analysis.label(marker) for marker in analysis.markers if marker not in thresholds]:
        yield caution(Notice("mcnemar.no_cutoff", markers=without), words)


def _table(analysis: Analysis, pairs: list[_Pair], words: Words) -> Table:
    shown = pairs[:MOST_ON_SCREEN] if analysis.is_live else pairs
    head = [words("comparison.pair"), *(words(f"mcnemar.head.{key}") for key in ("measure", "first", "second"))]
    head += [words("comparison.difference"), ci_head(analysis.settings.confidence, words)]
    rows = [
        [words("comparison.minus", **pair.names(analysis)), words(f"common.{measure}"), *_cells(test)]
        for pair in shown
        for measure, test in zip(MEASURES, pair.tests[2:], strict=True)
    ]
    rules = (
        words("common.named", name=marker_name(analysis, marker), value=full_rule(marker, threshold, words))
        for marker, threshold in _thresholds(analysis).items()
    )
    notes = [words(f"mcnemar.test.{_design(analysis)}"), words("mcnemar.note", rules=join(rules, "; "))]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    notes += [words("comparison.cut_short", shown=len(shown), total=len(pairs))] * (len(shown) < len(pairs))
    head += [formula("p", italic=True), words("comparison.p_holm")]
    title = in_set(analysis, words("mcnemar.title"), words)
    return Table(title, head, rows, join(notes), guide="comparing", name="mcnemar", worded=(1,))


def _cells(test: PairedShares) -> list[Text]:
    counts = map(apa.count, (test.only_first, test.only_second))
    return [*counts, apa.proportion(test.difference), apa.interval(test.ci), *map(apa.p_value, (test.p, test.p_holm))]


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    pairs = _pairs(analysis)

    def phrase(test: PairedShares) -> Text:
        adjusted = [words("comparison.findings.adjusted", p=apa.p_equation(test.p_holm))] * (len(pairs) > 1)
        interval = unadjusted_ci(ci_phrase(test.ci, analysis.settings.confidence, words), len(pairs), words)
        return join([apa.proportion(test.difference, 2), interval, apa.p_equation(test.p), *adjusted], ", ")

    if pairs and analysis.split is not None:
        yield words("mcnemar.in_validation")
    if len(pairs) > MOST_IN_PROSE:
        yield words("mcnemar.many", total=len(pairs))
        return
    for pair in pairs:
        differences = {measure: phrase(getattr(pair.tests, measure)) for measure in MEASURES}
        yield words("mcnemar.findings", **pair.names(analysis), **differences)


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    if len(_thresholds(analysis)) > 1:
        yield words(f"mcnemar.methods.{_design(analysis)}")
        yield from [words("mcnemar.methods.chosen")] * _is_chosen_on_data(analysis)
        yield from [words("resampling.methods.holm")] * (len(_thresholds(analysis)) > 2)


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if is_reported:
        record["cutoff_comparisons"] = [
            {"first": first.name, "second": second.name} | {key: getattr(tests, key)._asdict() for key in MEASURES}
            for first, second, tests in _pairs(analysis)
        ]


SECTION = Section(
    "mcnemar",
    "cutoffs",
    _blocks,
    applies=lambda analysis: len(analysis.markers) > 1,
    optional=True,
    findings=_findings,
    methods=_methods,
    record=_record,
)
