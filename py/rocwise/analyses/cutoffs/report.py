"""The cut-offs in words and tables."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.common.measures import interval_methods, measure_cell, measure_name, measure_slots
from rocwise.analyses.common.phrases import cautions, full_rule, marker_name
from rocwise.analyses.cutoffs import yes_no
from rocwise.analyses.cutoffs.results import Cutoffs
from rocwise.analyses.result import StudyResult
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.accuracy import CELLS, MEASURES, OVERALL, Accuracy
from rocwise.stats.cutoffs import YOUDEN, Criterion, Cutoff


def criterion_name(criterion: Criterion | None, words: Translator) -> Text:
    if criterion is None:
        return words("cutoff.basis.fixed")
    return words(
        f"cutoff.basis.{criterion.kind}", minimum=numerals.percent(criterion.minimum), ratio=criterion.cost_ratio
    )


def cutoff_basis(result: StudyResult, cutoff: Cutoff, words: Translator) -> Text:
    """As `criterion_name`, and where it was chosen if the study is split."""
    if cutoff.is_binary:
        return words("yes_no.basis")
    basis, is_trained = criterion_name(cutoff.criterion, words), cutoff.criterion is not None and result.scope.is_split
    return words("cutoff.basis.in_training", basis=basis) if is_trained else basis


def in_set(result: StudyResult, title: Text, words: Translator) -> Text:
    """A table's title, which names the validation set if its figures come from one."""
    return title if not result.scope.is_split else words("cutoff.title.in_validation", title=title)


def two_by_two(accuracy: Accuracy, words: Translator) -> ReportTable:
    head = [(), words.group("cases"), words.group("controls")]
    positive = [words("cutoff.test_positive"), numerals.count(accuracy.tp), numerals.count(accuracy.fp)]
    return ReportTable(
        (), head, [positive, [words("cutoff.test_negative"), numerals.count(accuracy.fn), numerals.count(accuracy.tn)]]
    )


def predictive_note(result: StudyResult, accuracies: list[Accuracy], words: Translator) -> Text:
    key = "cutoff.note.own_prevalence" if result.scope.prevalence is None else "cutoff.note.stated_prevalence"
    key = "per_marker.each_prevalence" if len({accuracy.prevalence for accuracy in accuracies}) > 1 else key
    has_empty_cell = any(accuracy.has_empty_cell for accuracy in accuracies)
    notes = [words(key, prevalence=result.scope.prevalence_of(accuracies[0])), words("cutoff.note.ratios")]
    return join(notes + [words("measures.empty_cell")] * has_empty_cell)


def blocks(result: Cutoffs, words: Translator) -> Iterator[Block]:
    if result.rows:
        yield _yes_no_table(result, words) if result.are_all_binary else _accuracy_table(result, words)
    yield from cautions(result.notices_about(prevalence=False), words)
    if result.rows:
        yield _predictive_table(result, words)
    yield from cautions(result.notices_about(prevalence=True), words)
    if result.rows:
        yield _overall_table(result, words)


def _table(result: Cutoffs, title: str, columns: Sequence[str], note: Text, words: Translator) -> ReportTable:
    """A row for each cut-off. `columns` names counts, measures, `j` or `basis`."""

    def head(column: str) -> Text:
        if column == "basis":
            return words("cutoff.chosen_by")
        if column in (*CELLS, "j"):
            return formula(column.upper(), italic=column == "j")
        return measure_name(column, words)

    def cell(cutoff: Cutoff, column: str) -> Text:
        if column == "basis":
            return cutoff_basis(result, cutoff, words)
        if column == "j":
            return words.style.proportion(cutoff.accuracy.j)
        if column in CELLS:
            return numerals.count(getattr(cutoff.accuracy, column))
        return measure_cell(cutoff.accuracy, column, words)

    rows = [
        [marker_name(marker), full_rule(marker, cutoff.accuracy.threshold, words)]
        + [cell(cutoff, column) for column in columns]
        for marker, cutoff in result.rows
    ]
    rule_head = words("yes_no.positive_result" if result.are_all_binary else "cutoff.positive_if")
    heads = [words("common.marker"), rule_head, *map(head, columns)]
    return ReportTable(
        in_set(result, words(title), words), heads, rows, note, worded=(1, 2) if "basis" in columns else (1,)
    )


def _accuracy_table(result: Cutoffs, words: Translator) -> ReportTable:
    is_youden = not result.scope.is_split and all(cutoff.criterion == YOUDEN for _, cutoff in result.rows)
    title = "cutoff.title.youden" if is_youden else "cutoff.title.mixed"
    columns = [*["basis"] * (not is_youden), *CELLS, *MEASURES[:2], "j"]
    note = words("cutoff.note.accuracy", level=numerals.percent(result.confidence))
    return _table(result, title, columns, note, words)._replace(guide="cutoffs", name="cutoffs")


def _yes_no_table(result: Cutoffs, words: Translator) -> ReportTable:
    note = words("yes_no.note", level=numerals.percent(result.confidence))
    table = _table(result, "yes_no.title", [*CELLS, *MEASURES[:2]], note, words)
    return table._replace(guide="thresholds", name="cutoffs")


def _predictive_table(result: Cutoffs, words: Translator) -> ReportTable:
    brackets = words("cutoff.note.predictive", level=numerals.percent(result.confidence))
    note = join([brackets, predictive_note(result, [cutoff.accuracy for _, cutoff in result.rows], words)])
    table = _table(result, "cutoff.title.predictive", MEASURES[2:], note, words)
    return table._replace(guide="prevalence", name="predictive_values")


def _overall_table(result: Cutoffs, words: Translator) -> ReportTable:
    notes = [words("measures.note", level=numerals.percent(result.confidence))]
    notes += [words("measures.empty_odds")] * any(cutoff.accuracy.has_empty_cell for _, cutoff in result.rows)
    table = _table(result, "measures.title", OVERALL, join(notes), words)
    return table._replace(guide="thresholds", name="overall_accuracy")


def cutoff_sentences(result: Cutoffs, marker: Marker, words: Translator) -> Iterator[Text]:
    cutoff, scope, confidence = result.markers[marker.index].quoted, result.scope, result.confidence
    if cutoff is None:
        yield words("cutoff.findings.none")
        return
    accuracy, prevalence = cutoff.accuracy, scope.prevalence_of(cutoff.accuracy)
    is_stated = scope.prevalence is not None
    if cutoff.is_binary:
        yield yes_no.rates_sentence(marker_name(marker), accuracy, confidence, words, is_split=scope.is_split)
        yield from yes_no.further_sentences(accuracy, prevalence, confidence, words, is_stated=is_stated)
        return
    findings = "split.findings" if scope.is_split else "cutoff.findings"
    yield words(
        f"{findings}.fixed" if cutoff.criterion is None else f"{findings}.chosen",
        rule=full_rule(marker, accuracy.threshold, words),
        criterion=criterion_name(cutoff.criterion, words),
        **measure_slots(accuracy, MEASURES[:2], confidence, words),
        **{cell: getattr(accuracy, cell) for cell in CELLS},
    )
    if not math.isnan(accuracy.ppv.value + accuracy.npv.value):
        yield words(
            "cutoff.findings.stated_prevalence" if is_stated else f"{findings}.own_prevalence",
            prevalence=prevalence,
            **measure_slots(accuracy, MEASURES[2:4], confidence, words),
        )


def methods(result: Cutoffs, words: Translator) -> Iterator[Text]:
    binary = [marker_name(each.marker) for each in result.markers if each.is_binary]
    if binary:
        yield words("yes_no.methods.tests", markers=words.listing(binary), count=len(binary))
    fixed = [marker_name(each.marker) for each in result.markers if each.is_prespecified]
    if fixed:
        yield words("cutoff.methods.fixed", markers=words.listing(fixed), count=len(fixed))
    if post_hoc := [marker_name(each.marker) for each in result.markers if each.is_post_hoc]:
        yield words("cutoff.methods.post_hoc", markers=words.listing(post_hoc), count=len(post_hoc))
    if any(each.is_chosen for each in result.markers):
        criterion = result.criterion
        key = "cutoff.methods.youden" if criterion == YOUDEN else "cutoff.methods.chosen"
        yield words(key, criterion=criterion_name(criterion, words))
    accuracies = [cutoff.accuracy for _, cutoff in result.rows]
    yield from interval_methods(accuracies, result.scope.prevalence, words, is_clustered=result.is_clustered)
