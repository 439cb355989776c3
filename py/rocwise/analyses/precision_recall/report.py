"""Precision and recall in words, a figure and a table."""

import math
from collections.abc import Iterator

import numpy as np

from rocwise.analyses.common.phrases import cautions, ci_head, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.precision_recall.results import PrecisionRecall, PrecisionRecallCurve
from rocwise.document import numerals
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Block, Figure, Group, ReportTable
from rocwise.document.figure import Chart, Key, Line, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import NO_INTERVAL, Estimate


def blocks(result: PrecisionRecall, words: Translator) -> Iterator[Block]:
    yield Group([_figure(result, words), Group([_table(result, words), *cautions(result.notices, words)], "stack")])


def _estimates(result: PrecisionRecall, kind: str) -> list[Estimate]:
    return [Estimate(each.averages[kind].value, each.averages[kind].ci) for each in result.markers]


def _prevalences(result: PrecisionRecall) -> dict[str, Text]:
    averages = result.markers[0].averages.items()
    return {kind: numerals.percent(each.prevalence, 1 if kind == "sample" else None) for kind, each in averages}


def _table(result: PrecisionRecall, words: Translator) -> ReportTable:
    columns = [[words("common.marker"), *map(marker_name, result.scope.markers)]]
    for kind, prevalence in _prevalences(result).items():
        cells = [proportion_cell(each, words) for each in _estimates(result, kind)]
        columns.append([words(f"precision.head.{kind}", prevalence=prevalence), *cells])
        if result.resamples and kind == "sample":
            head = words("precision.head.bootstrap", ci=ci_head(result.confidence, words))
            columns.append([head, *(words.style.interval(each.ci_bootstrap or NO_INTERVAL) for each in result.markers)])
    notes = [words("precision.note", level=numerals.percent(result.confidence))]
    notes += [words("precision.stratified")] * (bool(result.resamples) and not result.is_clustered)
    notes += [words("precision.no_variance")] * any(math.isnan(each.quoted.ci.low) for each in result.markers)
    heads, *rows = zip(*columns, strict=True)
    return ReportTable(words("precision.title"), heads, rows, join(notes), guide="precision", name="average_precision")


def _steps(curve: PrecisionRecallCurve) -> Line:
    """Each precision holds over the rise in recall that ends at it, so the area underneath is the average."""
    return Line(np.repeat(curve.recall, 2)[1:-1].tolist(), np.repeat(curve.precision, 2).tolist(), curve.marker.index)


def _figure(result: PrecisionRecall, words: Translator) -> Figure:
    markers, stated, chance = result.markers, result.scope.prevalence, result.scope.assumed_prevalence
    marks: list[Mark] = [Line([0.0, 1.0], [chance, chance], "guide")]
    legend = []
    for curve in markers:
        marks.append(_steps(curve))
        marker, value = curve.marker, words.style.proportion(curve.quoted.value)
        legend.append(Key(words.plain("precision.key", marker=marker.label, value=value), marker.index))
    legend.append(Key(words.plain("precision.prevalence_key", prevalence=result.scope.prevalence_slot), "guide"))
    return Figure(
        words("precision.figure", count=len(markers)),
        Chart(
            unit_axis(words.plain("precision.x")), unit_axis(words.plain("precision.y")), marks, legend, of_markers=True
        ),
        words("precision.figure_note.stated" if stated else "precision.figure_note.sample"),
        guide="precision",
        name="precision_recall",
    )


def findings(result: PrecisionRecall, words: Translator) -> Iterator[Text]:
    for kind, prevalence in _prevalences(result).items():
        places = words.style.quoted_places(*_estimates(result, kind))
        values = (proportion_phrase(each, result.confidence, words, places) for each in _estimates(result, kind))
        each_marker = (
            words("brief.value_of", marker=marker_name(marker), value=value)
            for marker, value in zip(result.scope.markers, values, strict=True)
        )
        yield words(f"precision.findings.{kind}", prevalence=prevalence, results=words.listing(each_marker))


def methods(result: PrecisionRecall, words: Translator) -> Iterator[Text]:
    yield words("precision.methods.average")
    is_clustered = result.is_clustered
    if not is_clustered:
        yield words("precision.methods.boyd")
    if result.scope.prevalence is not None:
        yield words("precision.methods.stated")
    if is_clustered or result.scope.prevalence is not None:
        yield words("precision.methods.clustered" if is_clustered else "precision.methods.adapted")
    if result.resamples:
        yield words("precision.methods.bootstrap", resamples=result.resamples)
