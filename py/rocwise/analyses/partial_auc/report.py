"""Partial areas in words, a figure and tables."""

from collections.abc import Iterator

from rocwise.analyses.common.bootstrap_phrases import pair_findings, pair_table, plan_sentence
from rocwise.analyses.common.phrases import cautions, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.common.roc_chart import curve_line, markers_chart
from rocwise.analyses.partial_auc.results import PartialAucs
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Boxes, Key, Mark
from rocwise.document.text import Text, printable
from rocwise.i18n import Translator


def blocks(result: PartialAucs, words: Translator) -> Iterator[Block]:
    yield _figure(result, words)
    rows = [
        [
            marker_name(marker),
            proportion_cell(area, words, words.style.fine_places),
            proportion_cell(standardized, words),
        ]
        for marker, area, standardized, _ in result.markers
    ]
    note = words(
        "partial.note",
        range=_range(result, words),
        chance=words.style.fine(result.range.by_chance),
        largest=words.style.fine(result.range.largest),
        level=numerals.percent(result.confidence),
    )
    heads = [words("common.marker"), words("partial.head.area"), words("partial.head.standardized")]
    yield ReportTable(words("partial.title"), heads, rows, note, guide="partial", name="partial_areas")
    yield from cautions(result.notices, words)
    yield from pair_table(result, result.differences, words("partial.pairs"), "partial_comparisons", "t", words)


def _range(result: PartialAucs, words: Translator) -> Text:
    over, low, high = result.range
    return words(f"partial.range.{over}", low=numerals.percent(low), high=numerals.percent(high))


def _figure(result: PartialAucs, words: Translator) -> Figure:
    over, low, high = result.range
    strip = Boxes([1 - high], [0], [1 - low], [1]) if over == "specificity" else Boxes([0], [low], [1], [high])
    marks: list[Mark] = [strip._replace(style="guide", opacity=0.2)]
    marks += [curve_line(marker.curve, marker.index) for marker in result.scope.markers]
    legend = [Key(printable(marker.label), marker.index) for marker in result.scope.markers]
    note = words("partial.figure_note", range=_range(result, words))
    return Figure(words("partial.figure"), markers_chart(marks, legend, words), note, guide="partial", name="partial")


def findings(result: PartialAucs, words: Translator) -> Iterator[Text]:
    places = words.style.quoted_places(*(standardized for _, _, standardized, _ in result.markers))
    results = [
        words(
            "brief.value_of",
            marker=marker_name(marker),
            value=proportion_phrase(standardized, result.confidence, words, places),
        )
        for marker, _, standardized, _ in result.markers
    ]
    yield words("partial.finding", range=_range(result, words), results=words.listing(results))
    yield from pair_findings(result, result.differences, words("partial.measure"), words)


def methods(result: PartialAucs, words: Translator) -> Iterator[Text]:
    yield words("partial.methods.area", range=_range(result, words))
    if (plan := result.bootstrap) is not None:
        yield plan_sentence(plan, words)
        yield words(f"partial.methods.interval.{result.range.over}")
        if result.has_variance_floor:
            yield words("partial.methods.floor")
        yield from [words("partial.methods.pairs")] * (len(result.scope.markers) > 1)
        yield from [words("resampling.methods.holm")] * (len(result.scope.markers) > 2)
