"""Tests of each area against a stated value, and one-sided tests."""

from collections.abc import Iterator
from typing import NamedTuple

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.sections.core.comparisons import design, z_phrase
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name
from rocwise.stats.comparison import Difference, holm
from rocwise.stats.hypotheses import NullTest, null_test, sided_p
from rocwise.study import Marker

MOST_IN_PROSE = 15


class _SidedPair(NamedTuple):
    pair: Difference
    p: float
    p_holm: float


def _null(analysis: Analysis) -> float:
    return analysis.settings.null_auc or 0.5


def _tests(analysis: Analysis) -> list[tuple[Marker, NullTest]]:
    against = _null(analysis), analysis.settings.alternative
    return [(marker, null_test(analysis.area(marker), *against)) for marker in analysis.markers]


def _pairs(analysis: Analysis) -> list[_SidedPair]:
    alternative = analysis.settings.alternative
    pairs = [] if alternative == "two-sided" else analysis.differences
    p_values = [sided_p(pair.z, alternative) if pair.se > 0 else float("nan") for pair in pairs]
    return list(map(_SidedPair, pairs, p_values, holm(p_values)))


def _claim(analysis: Analysis, pair: Difference, words: Words) -> Text:
    first, second = (marker_name(analysis, analysis.markers[place]) for place in (pair.first, pair.second))
    return words(f"hypotheses.pair.{analysis.settings.alternative}", first=first, second=second)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    alternative, z_and_p = analysis.settings.alternative, [formula(symbol, italic=True) for symbol in "zp"]
    rows = [
        [marker_name(analysis, marker), apa.proportion(analysis.area(marker).auc), apa.number(z), apa.p_value(p)]
        for marker, (_, z, p) in _tests(analysis)
    ]
    null, head = apa.proportion(_null(analysis)), [words("common.marker"), formula("AUC"), *z_and_p]
    note = words(f"hypotheses.note.{alternative}", null=null)
    yield Table(words("hypotheses.title", null=null), head, rows, note, guide="area", name="null_tests")
    if pairs := _pairs(analysis):
        head = [words("hypotheses.claim"), words("comparison.difference"), *z_and_p, words("comparison.p_holm")]
        rows = [
            [_claim(analysis, pair, words), apa.proportion(pair.difference), apa.number(pair.z), *map(apa.p_value, ps)]
            for pair, *ps in pairs
        ]
        note = join([words(f"comparison.test.{design(analysis)}"), words("hypotheses.pairs_note")])
        yield Table(words("hypotheses.pairs_title"), head, rows, note, guide="comparing", name="one_sided_comparisons")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    for marker, test in _tests(analysis):
        yield words(
            f"hypotheses.findings.{analysis.settings.alternative}",
            marker=marker_name(analysis, marker),
            null=apa.proportion(_null(analysis)),
            test=z_phrase(test.z, test.p, test.p, 1, words),
        )
    pairs = [each for each in _pairs(analysis) if each.pair.se > 0]
    for pair, p, p_holm in pairs if len(pairs) <= MOST_IN_PROSE else ():
        test_text = z_phrase(pair.z, p, p_holm, len(pairs), words)
        yield words("hypotheses.findings.pair", claim=_claim(analysis, pair, words), test=test_text)


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    if _null(analysis) != 0.5:
        yield words("hypotheses.methods.null", null=apa.proportion(_null(analysis)))
    if analysis.settings.alternative != "two-sided":
        yield words("hypotheses.methods.one_sided")


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    alternative = analysis.settings.alternative
    for (_, test), entry in zip(_tests(analysis), record["markers"], strict=True):
        entry["null_test"] = {"null_auc": _null(analysis), "alternative": alternative, **test._asdict()}
    for each, entry in zip(_pairs(analysis), record["comparisons"], strict=False):
        entry["one_sided"] = {"alternative": alternative, "p": each.p, "p_holm": each.p_holm}


SECTION = Section(
    "hypotheses",
    "inference",
    _blocks,
    applies=lambda analysis: analysis.settings.null_auc is not None or analysis.settings.alternative != "two-sided",
    controls=("null_auc", "alternative"),
    findings=_findings,
    methods=_methods,
    record=_record,
)
