"""Added value in words, two tables and a figure for each marker."""

import math
from collections.abc import Iterator

from rocwise.analyses.added_value.results import AddedValues, MarkerAdded
from rocwise.analyses.common.paired_curves import Shown, before_and_after, first_panels
from rocwise.analyses.common.phrases import cautions, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.common.regression_phrases import (
    coding_sentences,
    nested_cells,
    nested_heads,
    odds_ratio_cell,
)
from rocwise.analyses.common.terms import labels
from rocwise.analyses.comparison.report import p_phrase
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Chart
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Percent, Translator

_MOST_IN_PROSE = 2


def blocks(result: AddedValues, words: Translator) -> Iterator[Block]:
    if result.markers:
        yield _tests(result, words)
    yield from cautions(result.notices, words)
    if result.markers:
        yield _measures(result, words)
        yield _figure(result, words)


def _scheme(result: AddedValues, words: Translator) -> Text:
    return words("combination.scheme", folds=result.folds, count=result.repeats)


def _tests(result: AddedValues, words: Translator) -> ReportTable:
    style, are_several = words.style, len(result.markers) > 1
    rows = [
        [
            marker_name(marker),
            style.fine(found.auc_base),
            style.fine(found.auc_full),
            proportion_cell(found.auc_gain, words, style.fine_places),
            *nested_cells(found.test, words),
            *[style.p_value(p_holm)] * are_several,
        ]
        for marker, found, p_holm, *_ in result.markers
    ]
    head = [words("common.marker"), *(words(f"added_value.head.{key}") for key in ("base", "full", "gain"))]
    head += [*nested_heads(result.markers[0].found.test, words), *[words("comparison.p_holm")] * are_several]
    notes = [
        words(
            "added_value.note",
            base=labels(result.base),
            scheme=_scheme(result, words),
            level=numerals.percent(result.confidence),
            test=words(f"combination.test.{result.test}"),
        )
    ]
    notes += [words("split.training_only")] * result.scope.is_split
    return ReportTable(words("added_value.title"), head, rows, join(notes), guide="added_value", name="added_value")


def _measures(result: AddedValues, words: Translator) -> ReportTable:
    rows = [
        [
            marker_name(marker),
            odds_ratio_cell(found.odds_ratio, words),
            odds_ratio_cell(found.odds_ratio_per_sd, words),
            words.style.fine(found.idi),
            numerals.number(found.nri),
            words.style.fine(net_benefit_gain),
        ]
        for marker, found, _, _, net_benefit_gain in result.markers
    ]
    head = [words("common.marker"), words("combination.model.per_unit"), words("combination.model.per_sd")]
    head += [formula("IDI"), formula("NRI"), words("added_value.head.benefit")]
    is_stated = result.is_threshold_stated
    threshold = Percent(result.threshold, None if is_stated or result.scope.prevalence else 1)
    notes = [words("added_value.measures.note", level=numerals.percent(result.confidence))]
    notes.append(words(f"added_value.measures.{'stated' if is_stated else 'prevalence'}", threshold=threshold))
    if penalised := [each.marker.label for each in result.markers if each.found.is_penalised]:
        notes.append(words("added_value.measures.firth", markers=penalised))
    title = words("added_value.measures.title")
    return ReportTable(title, head, rows, join(notes), guide="added_value", name="added_measures")


def _figure(result: AddedValues, words: Translator) -> Figure:
    def chart(each: MarkerAdded) -> Chart:
        base = Shown(words.plain("added_value.key.base"), each.found.curves[0], each.found.auc_base)
        full = Shown(
            words.plain("added_value.key.full", marker=each.marker.label), each.found.curves[1], each.found.auc_full
        )
        return before_and_after(each.marker, base, full, words)

    charts, note = first_panels(result.markers, chart, words)
    note = join([words("added_value.figure_note", base=labels(result.base)), note])
    return Figure(words("added_value.figure"), charts, note, guide="added_value", name="added_value")


def findings(result: AddedValues, words: Translator) -> Iterator[Text]:
    tested, base = [each for each in result.markers if not math.isnan(each.p_holm)], labels(result.base)
    test = words(f"combination.test.{result.test}")
    if len(tested) > _MOST_IN_PROSE:
        for helps, verdict in ((True, "helps"), (False, "unclear")):
            if named := [each.marker.label for each in tested if each.helps == helps]:
                yield words(f"added_value.findings.several.{verdict}", markers=named, base=base, test=test)
        return
    for marker, found, p_holm, helps, _ in tested:
        yield words(
            f"added_value.findings.{'helps' if helps else 'unclear'}",
            marker=marker_name(marker),
            base=base,
            test=test,
            p=p_phrase(found.test.p, p_holm, len(tested), words),
            gain=proportion_phrase(found.auc_gain, result.confidence, words, words.style.fine_places),
        )


def methods(result: AddedValues, words: Translator) -> Iterator[Text]:
    if not result.markers:
        return
    yield words("added_value.methods.fit", base=labels(result.base))
    yield from coding_sentences(result.base, words)
    yield words(f"combination.methods.{result.test}")
    if len(result.markers) > 1:
        yield words("added_value.methods.holm")
    if any(each.found.is_penalised for each in result.markers):
        yield words("combination.methods.firth")
    yield words("added_value.methods.gain", scheme=_scheme(result, words), seed=formula(str(result.seed)))
    if result.is_clustered:
        yield words("combination.methods.folds")
    yield words("added_value.methods.indices")
