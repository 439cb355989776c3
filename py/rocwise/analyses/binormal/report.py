"""The binormal fits, in words, a table and a figure."""

from collections.abc import Iterator

from rocwise.analyses.binormal.results import BinormalCurves
from rocwise.analyses.common.phrases import cautions, marker_name, number_cell, proportion_cell, proportion_phrase
from rocwise.analyses.common.roc_chart import curve_line, markers_chart
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Dots, Key, Line, Mark
from rocwise.document.text import Text, formula, printable
from rocwise.i18n import Translator

_POINTS_SHOWN = 40


def blocks(result: BinormalCurves, words: Translator) -> Iterator[Block]:
    if result.markers:
        yield _table(result, words)
    yield from cautions(result.notices, words)
    if result.markers:
        yield _figure(result, words)


def _table(result: BinormalCurves, words: Translator) -> ReportTable:
    head = [words("common.marker"), *(formula(symbol, italic=True) for symbol in "ab"), words("binormal.auc")]
    rows = [
        [
            marker_name(marker),
            *(number_cell(each, words) for each in (fit.a, fit.b)),
            proportion_cell(fit.auc, words),
            *(words.style.fine(fit.se_auc), words.style.proportion(empirical)),
        ]
        for marker, fit, empirical in result.markers.values()
    ]
    head += [formula("SE", italic=True), words("binormal.empirical")]
    note = words("binormal.note", level=numerals.percent(result.confidence))
    return ReportTable(words("binormal.title"), head, rows, note, guide="smooth", name="binormal")


def _figure(result: BinormalCurves, words: Translator) -> Figure:
    marks: list[Mark] = []
    fitted = [each.marker for each in result.markers.values()]
    for marker in fitted:
        observed = curve_line(marker.curve, marker.index, marker.curve.thinned_points(_POINTS_SHOWN)[1:-1])
        marks.append(Line(*result.markers[marker.name].points, marker.index))
        marks.append(Dots(observed.x, observed.y, marker.index, hollow=True))
    chart = markers_chart(marks, [Key(printable(marker.label), marker.index) for marker in fitted], words)
    return Figure(words("binormal.figure"), chart, words("binormal.figure_note"), guide="smooth", name="binormal")


def findings(result: BinormalCurves, words: Translator) -> Iterator[Text]:
    for marker in result.scope.markers:
        if marker.name in result.markers:
            fit = result.markers[marker.name].fit
            yield words(
                "binormal.findings",
                marker=marker_name(marker),
                a=numerals.equation("a", numerals.number(fit.a.value)),
                b=numerals.equation("b", numerals.number(fit.b.value)),
                auc=proportion_phrase(fit.auc, result.confidence, words),
            )
        else:
            yield words("binormal.not_fitted", marker=marker_name(marker))


def methods(result: BinormalCurves, words: Translator) -> Iterator[Text]:
    yield words("binormal.methods")
    if result.pooled_categories is not None:
        yield words("binormal.pooled", categories=result.pooled_categories)
    if result.is_clustered:
        yield words("binormal.clustered")
