"""The cut-offs in words and tables."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.phrases import (
    cautions,
    full_rule,
    marker_name,
    number_cell,
    proportion_cell,
    proportion_phrase,
)
from rocwise.analyses.cutoffs.results import Cutoffs
from rocwise.analyses.result import StudyResult
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.accuracy import CELLS, MEASURES, Accuracy
from rocwise.stats.cutoffs import YOUDEN, Criterion, Cutoff


def criterion_name(criterion: Criterion | None, words: Translator) -> Text:
    if criterion is None:
        return words("cutoff.basis.fixed")
    return words(
        f"cutoff.basis.{criterion.kind}", minimum=numerals.percent(criterion.minimum), ratio=criterion.cost_ratio
    )


def cutoff_basis(result: StudyResult, criterion: Criterion | None, words: Translator) -> Text:
    """As `criterion_name`, and where it was chosen if the study is split."""
    basis = criterion_name(criterion, words)
    return basis if criterion is None or not result.scope.is_split else words("cutoff.basis.in_training", basis=basis)


def in_set(result: StudyResult, title: Text, words: Translator) -> Text:
    """A table's title, which names the validation set if its figures come from one."""
    return title if not result.scope.is_split else words("cutoff.title.in_validation", title=title)


def two_by_two(accuracy: Accuracy, words: Translator) -> ReportTable:
    head = [(), words("common.cases"), words("common.controls")]
    positive = [words("cutoff.test_positive"), numerals.count(accuracy.tp), numerals.count(accuracy.fp)]
    return ReportTable(
        (), head, [positive, [words("cutoff.test_negative"), numerals.count(accuracy.fn), numerals.count(accuracy.tn)]]
    )


def measure_cell(accuracy: Accuracy, measure: str, words: Translator) -> Text:
    return (number_cell if measure.startswith("lr_") else proportion_cell)(getattr(accuracy, measure), words)


def predictive_note(result: StudyResult, accuracies: list[Accuracy], words: Translator) -> Text:
    key = "cutoff.note.own_prevalence" if result.scope.prevalence is None else "cutoff.note.stated_prevalence"
    has_empty_cell = any(getattr(accuracy, cell) == 0 for accuracy in accuracies for cell in CELLS)
    notes = [words(key, prevalence=result.scope.prevalence_of(accuracies[0])), words("cutoff.note.ratios")]
    return join(notes + [words("cutoff.note.empty_cell")] * has_empty_cell)


def blocks(result: Cutoffs, words: Translator) -> Iterator[Block]:
    if rows := result.rows:
        yield _accuracy_table(result, rows, words)
    yield from cautions(result.notices_about(prevalence=False), words)
    if rows:
        yield _predictive_table(result, rows, words)
    yield from cautions(result.notices_about(prevalence=True), words)


def _accuracy_table(result: Cutoffs, rows: list[tuple[Marker, Cutoff]], words: Translator) -> ReportTable:
    is_youden = not result.scope.is_split and all(cutoff.criterion == YOUDEN for _, cutoff in rows)
    head = [words("common.marker"), words("cutoff.positive_if"), *[words("cutoff.chosen_by")] * (not is_youden)]
    body = [
        [
            marker_name(marker),
            full_rule(marker, cutoff.accuracy.threshold, words),
            *[cutoff_basis(result, cutoff.criterion, words)] * (not is_youden),
            *(numerals.count(getattr(cutoff.accuracy, cell)) for cell in CELLS),
            *(measure_cell(cutoff.accuracy, measure, words) for measure in MEASURES[:2]),
            words.style.proportion(cutoff.accuracy.j),
        ]
        for marker, cutoff in rows
    ]
    return ReportTable(
        in_set(result, words("cutoff.title.youden" if is_youden else "cutoff.title.mixed"), words),
        [*head, *(formula(cell.upper()) for cell in CELLS), *_heads(MEASURES[:2], words), formula("J", italic=True)],
        body,
        words("cutoff.note.accuracy", level=numerals.percent(result.confidence)),
        guide="cutoffs",
        name="cutoffs",
        worded=tuple(range(1, len(head))),
    )


def _predictive_table(result: Cutoffs, rows: list[tuple[Marker, Cutoff]], words: Translator) -> ReportTable:
    body = [
        [
            marker_name(marker),
            full_rule(marker, cutoff.accuracy.threshold, words),
            *(measure_cell(cutoff.accuracy, measure, words) for measure in MEASURES[2:]),
        ]
        for marker, cutoff in rows
    ]
    brackets = words("cutoff.note.predictive", level=numerals.percent(result.confidence))
    return ReportTable(
        in_set(result, words("cutoff.title.predictive"), words),
        [words("common.marker"), words("cutoff.positive_if"), *_heads(MEASURES[2:], words)],
        body,
        join([brackets, predictive_note(result, [cutoff.accuracy for _, cutoff in rows], words)]),
        guide="prevalence",
        name="predictive_values",
        worded=(1,),
    )


def _heads(measures: tuple[str, ...], words: Translator) -> list[Text]:
    return [words(f"common.{measure}") for measure in measures]


def cutoff_sentences(result: Cutoffs, marker: Marker, words: Translator) -> Iterator[Text]:
    cutoff, confidence = result.markers[marker.index].quoted, result.confidence
    if cutoff is None:
        yield words("cutoff.findings.none")
        return
    accuracy, findings = cutoff.accuracy, "cutoff.findings" if not result.scope.is_split else "split.findings"
    yield words(
        f"{findings}.fixed" if cutoff.criterion is None else f"{findings}.chosen",
        rule=full_rule(marker, accuracy.threshold, words),
        criterion=criterion_name(cutoff.criterion, words),
        sensitivity=proportion_phrase(accuracy.sensitivity, confidence, words),
        specificity=proportion_phrase(accuracy.specificity, confidence, words),
        **{cell: getattr(accuracy, cell) for cell in CELLS},
    )
    if not math.isnan(accuracy.ppv.value + accuracy.npv.value):
        yield words(
            f"{findings}.own_prevalence" if result.scope.prevalence is None else "cutoff.findings.stated_prevalence",
            prevalence=result.scope.prevalence_of(accuracy),
            ppv=proportion_phrase(accuracy.ppv, confidence, words),
            npv=proportion_phrase(accuracy.npv, confidence, words),
        )


def methods(result: Cutoffs, words: Translator) -> Iterator[Text]:
    fixed = [marker_name(each.marker) for each in result.markers if each.is_prespecified]
    if fixed:
        yield words("cutoff.methods.fixed", markers=words.listing(fixed), count=len(fixed))
    if len(fixed) < len(result.scope.markers):
        criterion = result.criterion
        key = "cutoff.methods.youden" if criterion == YOUDEN else "cutoff.methods.chosen"
        yield words(key, criterion=criterion_name(criterion, words))
    yield words("cutoff.methods.intervals")
    if result.is_clustered:
        yield words("cutoff.methods.clustered")
    if result.scope.prevalence is not None:
        yield words("cutoff.methods.prevalence", prevalence=numerals.percent(result.scope.prevalence))
