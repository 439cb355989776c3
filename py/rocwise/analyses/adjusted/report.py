"""The adjusted curves in words, a table and a figure for each marker."""

from collections.abc import Iterator

from rocwise.analyses.adjusted.results import AdjustedCurves, MarkerAdjusted
from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.paired_curves import Shown, before_and_after, first_panels
from rocwise.analyses.common.phrases import cautions, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.common.regression_phrases import coding_sentences
from rocwise.analyses.common.terms import labels
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Chart
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate

_MOST_IN_PROSE = 2


def blocks(result: AdjustedCurves, words: Translator) -> Iterator[Block]:
    yield _table(result, words)
    yield from cautions(result.notices, words)
    yield _figure(result, words)


def _table(result: AdjustedCurves, words: Translator) -> ReportTable:
    rows = [
        [
            marker_name(marker),
            proportion_cell(Estimate(pooled.auc, pooled.ci), words),
            words.style.proportion(auc.value) if result.bootstrap is None else proportion_cell(auc, words),
            words.style.proportion(explained, 2),
        ]
        for marker, pooled, auc, explained, _ in result.markers
    ]
    head = [words("common.marker"), words("adjusted.pooled"), words("adjusted.adjusted"), formula("R²", italic=True)]
    notes = [words("adjusted.note", covariates=labels(result.covariates), level=numerals.percent(result.confidence))]
    notes += [words("split.training_only")] * result.scope.is_split
    return ReportTable(words("adjusted.title"), head, rows, join(notes), guide="adjusting", name="adjusted")


def _figure(result: AdjustedCurves, words: Translator) -> Figure:
    def chart(each: MarkerAdjusted) -> Chart:
        pooled = Shown(words.plain("adjusted.key.pooled", marker=each.marker.label), each.marker.curve, each.pooled.auc)
        adjusted = Shown(words.plain("adjusted.key.adjusted", marker=each.marker.label), each.curve, each.auc.value)
        return before_and_after(each.marker, pooled, adjusted, words)

    charts, note = first_panels(result.markers, chart, words)
    note = join([words("adjusted.figure_note", covariates=labels(result.covariates)), note])
    return Figure(words("adjusted.figure"), charts, note, guide="adjusting", name="adjusted")


def findings(result: AdjustedCurves, words: Translator) -> Iterator[Text]:
    covariates, areas = labels(result.covariates), [each.auc.value for each in result.markers]
    if len(areas) > _MOST_IN_PROSE:
        low, high = (words.style.proportion(end(areas), words.style.sentence_places) for end in (min, max))
        yield words("adjusted.findings.range", covariates=covariates, low=low, high=high)
        return
    for each in result.markers:
        auc = proportion_phrase(each.auc, result.confidence, words)
        yield words("adjusted.findings.area", covariates=covariates, marker=marker_name(each.marker), auc=auc)


def methods(result: AdjustedCurves, words: Translator) -> Iterator[Text]:
    yield words("adjusted.methods.curve", covariates=labels(result.covariates))
    yield from coding_sentences(result.covariates, words)
    if result.bootstrap is not None:
        yield words("adjusted.methods.interval")
        yield plan_sentence(result.bootstrap, words)
