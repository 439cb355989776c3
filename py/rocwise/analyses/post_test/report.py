"""Post-test probabilities in words, a table and nomograms."""

import math
from collections.abc import Iterator
from functools import partial

from rocwise.analyses.common.measures import ratio_cell
from rocwise.analyses.common.phrases import cautions, ci_head, for_each_marker, full_rule, marker_name, quoted
from rocwise.analyses.cutoffs.report import in_set
from rocwise.analyses.post_test.nomogram import nomogram, percent, percent_cell, result_name
from rocwise.analyses.post_test.results import MarkerPostTest, PostTest, PostTests
from rocwise.analyses.strata.report import band_name
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.text import Text, join
from rocwise.i18n import Translator

_MOST_IN_PROSE, _MOST_FIGURES = 3, 6


def blocks(result: PostTests, words: Translator) -> Iterator[Block]:
    def figure(found: MarkerPostTest) -> list[Figure]:
        marker, named = marker_name(found.marker), partial(_result_name, found)
        return [nomogram(marker, found.pre_test, found.results, result.confidence, words, named)]

    if result.markers:
        yield _table(result, words)
        yield for_each_marker(result.markers, figure, _MOST_FIGURES)
    yield from cautions(result.notices, words)


def _result_name(found: MarkerPostTest, row: PostTest, words: Translator) -> Text:
    if not isinstance(row.result, str):
        return band_name(found.marker, row.result, words)
    assert found.cutoff is not None
    if row.result == "negative" or found.cutoff.is_binary:
        return result_name(row, words)
    return words("post_test.positive_if", rule=full_rule(found.marker, found.cutoff.accuracy.threshold, words))


def _table(result: PostTests, words: Translator) -> ReportTable:
    head = [words("common.marker"), words("post_test.head.result"), words("post_test.head.pre_test")]
    head += [words("strata.head.ratio"), words("post_test.head.post_test")]
    rows = [
        [
            marker_name(found.marker),
            _result_name(found, row, words),
            found.pre_test.text(words),
            ratio_cell(row.lr, words),
            percent_cell(row.probability, words),
        ]
        for found in result.markers
        for row in found.results
    ]
    notes = [words("post_test.note", level=numerals.percent(result.confidence))]
    is_chosen = any(found.cutoff and found.cutoff.criterion for found in result.markers)
    notes += [words("post_test.chosen_on_data")] * (is_chosen and not result.scope.is_split)
    title = in_set(result, words("post_test.title"), words)
    return ReportTable(title, head, rows, join(notes), guide="bedside", name="post_test", worded=(1,))


def findings(result: PostTests, words: Translator) -> Iterator[Text]:
    def phrase(row: PostTest) -> Text:
        interval = words.style.interval(row.probability.ci, form=percent)
        return quoted(percent(row.probability.value), interval, ci_head(result.confidence, words), words)

    if len(result.markers) > _MOST_IN_PROSE:
        yield words("post_test.findings.many", total=len(result.markers))
        return
    for found in result.markers:
        first, last = found.results[0], found.results[-1]
        if math.isnan(first.probability.value + last.probability.value):
            continue
        yield words(
            "post_test.findings.bands" if found.cutoff is None else "post_test.findings.either",
            marker=marker_name(found.marker),
            pre_test=found.pre_test,
            first=phrase(first),
            last=phrase(last),
        )


def methods(result: PostTests, words: Translator) -> Iterator[Text]:
    yield from [words("post_test.methods")] * bool(result.markers)
