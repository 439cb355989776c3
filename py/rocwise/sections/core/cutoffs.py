"""Each marker's cut-off, and its accuracy there."""

import math
from collections.abc import Iterator

from rocwise.analysis import YOUDEN, Analysis, Cutoff
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import full_rule, marker_name, number_cell, share_cell, share_phrase, threshold_text
from rocwise.stats.accuracy import MEASURES, Accuracy
from rocwise.stats.cutoffs import Criterion
from rocwise.study import Marker

CELLS = ("tp", "fp", "fn", "tn")
Row = tuple[Marker, Cutoff]


def criterion_name(criterion: Criterion | None, words: Words) -> Text:
    if criterion is None:
        return words("cutoff.basis.fixed")
    return words(f"cutoff.basis.{criterion.kind}", minimum=apa.percent(criterion.minimum), ratio=criterion.cost_ratio)


def cutoff_basis(analysis: Analysis, criterion: Criterion | None, words: Words) -> Text:
    """As `criterion_name`, and where it was chosen if the study is split."""
    basis = criterion_name(criterion, words)
    return basis if criterion is None or analysis.split is None else words("cutoff.basis.in_training", basis=basis)


def in_set(analysis: Analysis, title: Text, words: Words) -> Text:
    """A table's title, which names the validation set if its figures come from one."""
    return title if analysis.split is None else words("cutoff.title.in_validation", title=title)


def two_by_two(accuracy: Accuracy, words: Words) -> Table:
    head = [(), words("common.cases"), words("common.controls")]
    positive = [words("cutoff.test_positive"), apa.count(accuracy.tp), apa.count(accuracy.fp)]
    return Table((), head, [positive, [words("cutoff.test_negative"), apa.count(accuracy.fn), apa.count(accuracy.tn)]])


def measure_cell(accuracy: Accuracy, measure: str) -> Text:
    return (number_cell if measure.startswith("lr_") else share_cell)(getattr(accuracy, measure))


def predictive_note(analysis: Analysis, accuracies: list[Accuracy], words: Words) -> Text:
    key = "cutoff.note.own_prevalence" if analysis.settings.prevalence is None else "cutoff.note.stated_prevalence"
    has_empty_cell = any(getattr(accuracy, cell) == 0 for accuracy in accuracies for cell in CELLS)
    notes = [words(key, prevalence=prevalence_text(analysis, accuracies[0])), words("cutoff.note.ratios")]
    return join(notes + [words("cutoff.note.empty_cell")] * has_empty_cell)


def threshold_notices(analysis: Analysis, marker: Marker, threshold: float) -> Iterator[Notice]:
    """A threshold past a detection limit cannot sort the results that lie past it too."""
    low, high = marker.source.measured
    if threshold < low or threshold > high:
        yield Notice("cutoff.beyond_limit", marker=analysis.label(marker), limit=low if threshold < low else high)


def prevalence_text(analysis: Analysis, accuracy: Accuracy) -> Text:
    if analysis.settings.prevalence is not None:
        return apa.percent(accuracy.prevalence)
    # Two digits of the rarer group's share, so that a screening study's 0.04% is not shown as 0.0%.
    rarer = 100 * min(accuracy.prevalence, 1 - accuracy.prevalence)
    return apa.percent(accuracy.prevalence, max(1 - math.floor(math.log10(rarer)), 1))


def _rows(analysis: Analysis) -> list[Row]:
    """The quoted cut-off, and Youden's beside it where that is another."""
    rows = []
    for marker in analysis.markers:
        quoted, youden = analysis.cutoff(marker), analysis.best(marker)
        shown = [quoted] if quoted is not None and quoted.criterion == YOUDEN else [quoted, youden]
        rows += [(marker, cutoff) for cutoff in shown if cutoff is not None]
    return rows


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    rows = _rows(analysis)
    if rows:
        yield _accuracy_table(analysis, rows, words)
    yield from (caution(notice, words) for notice in _notices(analysis))
    if rows:
        yield _predictive_table(analysis, rows, words)
        if analysis.settings.prevalence is None:
            yield caution(
                Notice("cutoff.sample_prevalence", prevalence=prevalence_text(analysis, rows[0][1].accuracy)), words
            )


def _notices(analysis: Analysis) -> Iterator[Notice]:
    cutoffs = [(marker, analysis.cutoff(marker)) for marker in analysis.markers]
    if analysis.split is None and any(cutoff is not None and cutoff.criterion is not None for _, cutoff in cutoffs):
        yield Notice("cutoff.chosen_on_data")
    for marker, cutoff in cutoffs:
        if cutoff is None:
            yield Notice("cutoff.none", marker=analysis.label(marker))
        elif cutoff.criterion is None:
            yield from threshold_notices(analysis, marker, cutoff.accuracy.threshold)
        elif len(cutoff.tied_thresholds) > 1:
            tied = [threshold_text(marker, threshold) for threshold in cutoff.tied_thresholds[:1000]]
            yield Notice("cutoff.tied", marker=analysis.label(marker), thresholds=tied)


def _accuracy_table(analysis: Analysis, rows: list[Row], words: Words) -> Table:
    is_youden = analysis.split is None and all(cutoff.criterion == YOUDEN for _, cutoff in rows)
    head = [words("common.marker"), words("cutoff.positive_if"), *[words("cutoff.chosen_by")] * (not is_youden)]
    body = [
        [
            marker_name(analysis, marker),
            full_rule(marker, cutoff.accuracy.threshold, words),
            *[cutoff_basis(analysis, cutoff.criterion, words)] * (not is_youden),
            *(apa.count(getattr(cutoff.accuracy, cell)) for cell in CELLS),
            *(measure_cell(cutoff.accuracy, measure) for measure in MEASURES[:2]),
            apa.proportion(cutoff.accuracy.j),
        ]
        for marker, cutoff in rows
    ]
    return Table(
        in_set(analysis, words("cutoff.title.youden" if is_youden else "cutoff.title.mixed"), words),
        [*head, *(formula(cell.upper()) for cell in CELLS), *_heads(MEASURES[:2], words), formula("J", italic=True)],
        body,
        words("cutoff.note.accuracy", level=apa.percent(analysis.settings.confidence)),
        guide="cutoffs",
        name="cutoffs",
        worded=tuple(range(1, len(head))),
    )


def _predictive_table(analysis: Analysis, rows: list[Row], words: Words) -> Table:
    body = [
        [
            marker_name(analysis, marker),
            full_rule(marker, cutoff.accuracy.threshold, words),
            *(measure_cell(cutoff.accuracy, measure) for measure in MEASURES[2:]),
        ]
        for marker, cutoff in rows
    ]
    brackets = words("cutoff.note.predictive", level=apa.percent(analysis.settings.confidence))
    return Table(
        in_set(analysis, words("cutoff.title.predictive"), words),
        [words("common.marker"), words("cutoff.positive_if"), *_heads(MEASURES[2:], words)],
        body,
        join([brackets, predictive_note(analysis, [cutoff.accuracy for _, cutoff in rows], words)]),
        guide="prevalence",
        name="predictive_values",
        worded=(1,),
    )


def _heads(measures: tuple[str, ...], words: Words) -> list[Text]:
    return [words(f"common.{measure}") for measure in measures]


def cutoff_sentences(analysis: Analysis, marker: Marker, words: Words) -> Iterator[Text]:
    cutoff, confidence = analysis.cutoff(marker), analysis.settings.confidence
    if cutoff is None:
        yield words("cutoff.findings.none")
        return
    accuracy, findings = cutoff.accuracy, "cutoff.findings" if analysis.split is None else "split.findings"
    yield words(
        f"{findings}.fixed" if cutoff.criterion is None else f"{findings}.chosen",
        rule=full_rule(marker, accuracy.threshold, words),
        criterion=criterion_name(cutoff.criterion, words),
        sensitivity=share_phrase(accuracy.sensitivity, confidence, words),
        specificity=share_phrase(accuracy.specificity, confidence, words),
        **{cell: getattr(accuracy, cell) for cell in CELLS},
    )
    if not math.isnan(accuracy.ppv.value + accuracy.npv.value):
        yield words(
            f"{findings}.own_prevalence"
            if analysis.settings.prevalence is None
            else "cutoff.findings.stated_prevalence",
            prevalence=prevalence_text(analysis, accuracy),
            ppv=share_phrase(accuracy.ppv, confidence, words),
            npv=share_phrase(accuracy.npv, confidence, words),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    fixed = [
        marker_name(analysis, marker) for marker in analysis.markers if marker.name in analysis.settings.thresholds
    ]
    if fixed:
        yield words("cutoff.methods.fixed", markers=words.listing(fixed), count=len(fixed))
    if len(fixed) < len(analysis.markers):
        criterion = analysis.criterion
        key = "cutoff.methods.youden" if criterion == YOUDEN else "cutoff.methods.chosen"
        yield words(key, criterion=criterion_name(criterion, words))
    yield words("cutoff.methods.intervals")
    if analysis.study.sample.clusters is not None:
        yield words("cutoff.methods.clustered")
    if analysis.settings.prevalence is not None:
        yield words("cutoff.methods.prevalence", prevalence=apa.percent(analysis.settings.prevalence))


def cutoff_record(cutoff: Cutoff | None) -> Record | None:
    if cutoff is None:
        return None
    accuracy = cutoff.accuracy
    record: Record = {
        "criterion": "fixed" if cutoff.criterion is None else cutoff.criterion.kind,
        "threshold": accuracy.threshold,
        "tied_thresholds": cutoff.tied_thresholds or (accuracy.threshold,),
        **{key: getattr(accuracy, key) for key in (*CELLS, "j", "prevalence")},
    }
    for measure in MEASURES:
        record[measure], record[f"{measure}_ci"] = getattr(accuracy, measure)
    return record


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    for marker, entry in zip(analysis.markers, record["markers"], strict=True):
        entry["youden"] = cutoff_record(analysis.best(marker))
        if marker.name in analysis.settings.thresholds or analysis.criterion != YOUDEN:
            entry["chosen"] = cutoff_record(analysis.cutoff(marker))


SECTION = Section("cutoff", "summary", _blocks, methods=_methods, record=_record)
