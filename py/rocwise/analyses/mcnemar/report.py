"""McNemar's tests, in words and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import (
    cautions,
    ci_head,
    ci_phrase,
    full_rule,
    marker_name,
    pair_names,
    unadjusted_ci,
)
from rocwise.analyses.cutoffs.report import in_set
from rocwise.analyses.mcnemar.results import McNemarTests
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.mcnemar import PairedProportions

_MOST_IN_PROSE = 15


def blocks(result: McNemarTests, words: Translator) -> Iterator[Block]:
    if result.pairs:
        yield _table(result, words)
    yield from cautions(result.notices, words)


def _table(result: McNemarTests, words: Translator) -> ReportTable:
    pairs = result.pairs
    head = [words("comparison.pair"), *(words(f"mcnemar.head.{key}") for key in ("measure", "first", "second"))]
    head += [words("comparison.difference"), ci_head(result.confidence, words)]
    rows = Rows(
        result.tests,
        lambda each: [
            words("comparison.minus", **pair_names(each.first, each.second)),
            words(f"common.{each.measure}"),
            *_cells(each.test, words),
        ],
    )
    rules = (
        words("common.named", name=marker_name(marker), value=full_rule(marker, threshold, words))
        for marker, threshold in result.thresholds.items()
    )
    notes = [words(f"mcnemar.test.{result.design}"), words("mcnemar.note", rules=join(rules, "; "))]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    head += [formula("p", italic=True), words("comparison.p_holm")]
    title = in_set(result, words("mcnemar.title"), words)
    return ReportTable(title, head, rows, join(notes), guide="comparing", name="mcnemar", worded=(1,))


def _cells(test: PairedProportions, words: Translator) -> list[Text]:
    counts = map(numerals.count, (test.only_first, test.only_second))
    return [
        *counts,
        words.style.proportion(test.difference),
        words.style.interval(test.ci),
        *map(words.style.p_value, (test.p, test.p_holm)),
    ]


def findings(result: McNemarTests, words: Translator) -> Iterator[Text]:
    pairs = result.pairs

    def phrase(test: PairedProportions) -> Text:
        adjusted = [words("comparison.findings.adjusted", p=words.style.p_equation(test.p_holm))] * (len(pairs) > 1)
        interval = unadjusted_ci(ci_phrase(test.ci, result.confidence, words), len(pairs), words)
        return join(
            [words.style.proportion(test.difference, 2), interval, words.style.p_equation(test.p), *adjusted], ", "
        )

    if pairs and result.scope.is_split:
        yield words("mcnemar.in_validation")
    if len(pairs) > _MOST_IN_PROSE:
        yield words("mcnemar.many", total=len(pairs))
        return
    for pair in pairs:
        differences = {each.measure: phrase(each.test) for each in pair}
        yield words("mcnemar.findings", **pair_names(pair[0].first, pair[0].second), **differences)


def methods(result: McNemarTests, words: Translator) -> Iterator[Text]:
    if len(result.thresholds) > 1:
        yield words(f"mcnemar.methods.{result.design}")
        yield from [words("mcnemar.methods.chosen")] * result.is_chosen_on_data
        yield from [words("resampling.methods.holm")] * (len(result.thresholds) > 2)
