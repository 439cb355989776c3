"""The tests in words and tables."""

from collections.abc import Iterator

from rocwise.analyses.common.brevity import most_in_prose
from rocwise.analyses.common.phrases import marker_name
from rocwise.analyses.comparison.report import MOST_IN_PROSE, z_phrase
from rocwise.analyses.null_hypothesis.results import HypothesisTests
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference


def _claim(result: HypothesisTests, pair: Difference, words: Translator) -> Text:
    first, second = (marker_name(result.scope.markers[place]) for place in (pair.first, pair.second))
    return words(f"hypotheses.pair.{result.alternative}", first=first, second=second)


def blocks(result: HypothesisTests, words: Translator) -> Iterator[Block]:
    alternative, z_and_p = result.alternative, [formula("z", italic=True), words.style.p_head]
    rows = [
        [
            marker_name(marker),
            words.style.proportion(auc),
            numerals.number(z),
            words.style.p_value(p),
        ]
        for marker, auc, (_, z, p) in result.markers
    ]
    null, head = words.style.proportion(result.null_auc), [words("common.marker"), formula("AUC"), *z_and_p]
    note = words(f"hypotheses.note.{alternative}", null=null)
    yield ReportTable(words("hypotheses.title", null=null), head, rows, note, guide="area", name="null_tests")
    if pairs := result.pairs:
        head = [words("hypotheses.claim"), words("comparison.difference"), *z_and_p, words("comparison.p_holm")]
        rows = [
            [
                _claim(result, pair, words),
                words.style.fine(pair.difference),
                numerals.number(pair.z),
                *map(words.style.p_value, ps),
            ]
            for pair, *ps in pairs
        ]
        note = join([words(f"comparison.test.{result.design}"), words("hypotheses.pairs_note")])
        yield ReportTable(
            words("hypotheses.pairs_title"), head, rows, note, guide="comparing", name="one_sided_comparisons"
        )


def findings(result: HypothesisTests, words: Translator) -> Iterator[Text]:
    for marker, _, test in result.markers:
        yield words(
            f"hypotheses.findings.{result.alternative}",
            marker=marker_name(marker),
            null=words.style.proportion(result.null_auc),
            test=z_phrase(test.z, test.p, test.p, 1, words),
        )
    pairs = [each for each in result.pairs if each.pair.se > 0]
    for pair, p, p_holm in pairs if len(pairs) <= most_in_prose(result.scope, MOST_IN_PROSE, words) else ():
        test_text = z_phrase(pair.z, p, p_holm, len(pairs), words)
        yield words("hypotheses.findings.pair", claim=_claim(result, pair, words), test=test_text)


def methods(result: HypothesisTests, words: Translator) -> Iterator[Text]:
    if result.null_auc != 0.5:
        yield words("hypotheses.methods.null", null=words.style.proportion(result.null_auc))
    if result.alternative != "two-sided":
        yield words("hypotheses.methods.one_sided")
