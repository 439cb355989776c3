"""The two cohorts side by side."""

import math
from collections.abc import Iterator

from rocwise.analyses.calibration.plot import calibration_figure
from rocwise.analyses.calibration.results import Calibrations
from rocwise.analyses.combination.as_marker import ModelMarker
from rocwise.analyses.combination.equation_text import equation_blocks
from rocwise.analyses.combination.frozen import CALIBRATION, Performance
from rocwise.analyses.combination.report import main_row
from rocwise.analyses.common.phrases import (
    cautions,
    full_rule,
    number_cell,
    number_phrase,
    proportion_cell,
    proportion_phrase,
    rate_cell,
    rate_phrase,
)
from rocwise.analyses.common.regression_phrases import in_sentence
from rocwise.analyses.common.roc_chart import curve_line, markers_chart
from rocwise.analyses.main_table import MainRow
from rocwise.analyses.participants.report import exclusion_reason
from rocwise.analyses.training_validation.results import SIDES, Validated, Validation
from rocwise.data.study.split import Part, Split
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.figure import Chart, Dots, Key, Mark, Panels
from rocwise.document.text import Text, formula, join, name, plain, printable
from rocwise.i18n import Translator

_BLANK = formula(numerals.UNDEFINED)
_MOST_IN_PROSE = 2


def blocks(result: Validation, words: Translator) -> Iterator[Block]:
    yield _accuracy_table(result, words)
    yield from cautions(result.notices, words)
    yield _figure(result, words)
    if risks := [each for each in result.everything if each.evaluation.calibration]:
        yield _calibration_table(result, risks, words)
    if result.source == "file":  # otherwise the report's own calibration is already that of the validation cohort
        yield from (_calibration_plot(result, each, words) for each in risks)
    if result.source == "frozen" and result.frozen.model is not None:
        equation, levels = result.frozen.model.equation, result.frozen.levels
        ordinal = [result.labels[column] for column in equation.columns if column in levels]
        notes = [words("covariates.entered.ordinal", columns=ordinal)] * bool(ordinal)
        yield from equation_blocks(equation, result.labels, result.units, notes, words)


def main_rows(result: Validation, words: Translator) -> Iterator[MainRow]:
    """A frozen model is not fitted, so it has no section of its own to give it a row."""
    if result.source == "frozen" and result.model is not None:
        marker, area, cutoff, _ = result.model.evaluation
        yield main_row(ModelMarker(marker, area, cutoff, "frozen"), words)


def _kind(result: Validation) -> str:
    """A split has sets, where external validation has cohorts."""
    return "internal" if result.source == "split" else "external"


def _label(found: Validated, words: Translator) -> str:
    marker = found.evaluation.marker
    return words.plain("combination.label.plain") if marker.is_model else marker.label


def _sides(found: Validated) -> Iterator[tuple[str, Performance]]:
    return zip(SIDES, (found.developed, found.evaluation.performance), strict=True)


def _sizes(result: Validation, side: str) -> tuple[int, int]:
    counted = result.frozen if side == "training" else result.participants
    return counted.cases, counted.controls


def _accuracy_table(result: Validation, words: Translator) -> ReportTable:
    kind = _kind(result)
    rows = [
        [
            name(_label(found, words)),
            words(f"cohorts.{kind}.side.{side}"),
            _rule(result, found, words),
            proportion_cell(performance.auc, words),
            *_rates(performance, words),
        ]
        for found in result.everything
        for side, performance in _sides(found)
    ]
    heads = [words(key) for key in ("common.marker", f"cohorts.{kind}.side.head", "cutoff.positive_if")]
    heads += [formula("AUC"), words("common.sensitivity"), words("common.specificity")]
    notes = [*_definition(result, words), *_group_sizes(result, words)]
    notes += [words(f"cohorts.{kind}.model_note")] * (result.model is not None)
    notes.append(words("cohorts.note", level=numerals.percent(result.confidence)))
    guide = "validating"
    return ReportTable(
        words(f"cohorts.{kind}.title"), heads, rows, join(notes), guide=guide, name=result.name, worded=(1, 2)
    )


def _rates(found: Performance, words: Translator) -> list[Text]:
    if found.threshold is None:
        return [_BLANK] * 2
    tp, fp, fn, tn = found.cells
    return [rate_cell(found.sensitivity, words, (tp, tp + fn)), rate_cell(found.specificity, words, (tn, tn + fp))]


def _rule(result: Validation, found: Validated, words: Translator) -> Text:
    """Rounded only so far as leaves every participant on the same side of it."""
    marker, threshold = found.evaluation.marker, found.developed.threshold
    if threshold is None:
        return _BLANK
    if result.source == "split" and not marker.is_model:
        return full_rule(result.scope.markers[marker.index], threshold, words)
    markers = [each.marker for each in (found.training, found.evaluation) if each is not None]
    return max(
        (full_rule(each, threshold, words) for each in markers), key=lambda text: sum(len(run.text) for run in text)
    )


def _group_sizes(result: Validation, words: Translator) -> Iterator[Text]:
    groups = {"cases_name": words.group("cases"), "controls_name": words.group("controls")}
    for side in SIDES:
        cases, controls = _sizes(result, side)
        yield words(
            f"cohorts.{_kind(result)}.sizes.{side}", total=cases + controls, cases=cases, controls=controls, **groups
        )
    people = result.participants
    if result.source == "file" and people.exclusions:
        reasons = (
            words("cohorts.reason", reason=exclusion_reason(people, each, words), total=each.total)
            for each in people.exclusions
        )
        yield words("cohorts.excluded", count=people.excluded, reasons=join(reasons, "; "))


def _calibration_table(result: Validation, risks: list[Validated], words: Translator) -> ReportTable:
    def cell(found: Performance, measure: str) -> Text:
        estimate = found.calibration.get(measure)
        if estimate is None or math.isnan(estimate.value):
            return _BLANK
        is_brier = measure == "brier"
        return proportion_cell(estimate, words, words.style.fine_places) if is_brier else number_cell(estimate, words)

    kind = _kind(result)
    rows = [
        [
            name(_label(found, words)),
            words(f"cohorts.{kind}.side.{side}"),
            *(cell(performance, each) for each in CALIBRATION),
        ]
        for found in risks
        for side, performance in _sides(found)
    ]
    heads = [words("common.marker"), words(f"cohorts.{kind}.side.head")]
    heads += [words(f"calibration.measures.{measure}") for measure in CALIBRATION]
    notes = [words("cohorts.calibration_note"), *[words(f"cohorts.{kind}.model_note")] * (result.model is not None)]
    notes.append(words("cohorts.note", level=numerals.percent(result.confidence)))
    title = words(f"cohorts.{kind}.calibration")
    return ReportTable(
        title, heads, rows, join(notes), guide="validating", name=f"{result.name}_calibration", worded=(1,)
    )


def _calibration_plot(result: Validation, found: Validated, words: Translator) -> Figure:
    calibration = found.evaluation.calibration
    assert calibration is not None
    figure = calibration_figure(Calibrations(result.participants.scope, (calibration,)), calibration, words)
    title = words("cohorts.calibration_plot", marker=_label(found, words))
    return figure._replace(title=title, name=f"cohorts_calibration_{calibration.marker.index + 1}")


def _figure(result: Validation, words: Translator) -> Figure:
    kind = _kind(result)

    def panel(place: int) -> Chart:
        marks: list[Mark] = []
        legend = []
        for found in result.everything:
            style, curve = found.evaluation.marker.index, found.curves[place]
            performance = found.evaluation.performance if place else found.developed
            assert curve is not None
            marks += [curve_line(curve, style), *_dot(performance, style)]
            marks += _dot(found.developed, style, hollow=True) if place else []
            detail = plain(words.style.proportion(performance.auc.value))
            legend.append(Key(printable(_label(found, words)), style, detail=detail))
        return markers_chart(marks, legend, words)._replace(legend_title="AUC")

    note = words(f"cohorts.{kind}.figure_note")
    if result.source == "frozen":  # which holds no curve
        return Figure(words("cohorts.frozen_figure"), panel(1), note, guide="validating", name=result.name)
    charts = [
        panel(place)._replace(title=words.plain(f"cohorts.{kind}.side.{side}")) for place, side in enumerate(SIDES)
    ]
    note = join([note, *[words(f"cohorts.{kind}.model_note")] * (result.model is not None)])
    return Figure(words(f"cohorts.{kind}.figure"), Panels(charts, 2), note, guide="validating", name=result.name)


def _dot(found: Performance, style: int, *, hollow: bool = False) -> list[Mark]:
    if math.isnan(found.sensitivity.value + found.specificity.value):
        return []
    return [Dots([1 - found.specificity.value], [found.sensitivity.value], style, hollow=hollow)]


def _definition(result: Validation, words: Translator) -> Iterator[Text]:
    """Of a split: who is in each set, and how many are in neither."""
    if (split := result.split) is None:
        return
    column = name(result.labels[split.categories.column.name])
    training, validation = (_members(split, part, words) for part in (split.training, split.evaluation))
    yield words("split.sets", column=column, training=training, validation=validation)
    if split.left_out:
        yield words("split.left_out", count=split.left_out)


def _members(split: Split, part: Part, words: Translator) -> Text:
    values, sample = [name(split.categories.label(value)) for value in part.values], part.study.sample
    listed = join(values + [words("split.blank_value")] * part.has_blanks, ", ")
    return words("split.members", values=listed, size=sample.cases + sample.controls)


def findings(result: Validation, words: Translator) -> Iterator[Text]:
    """Of every marker if they are few; else of the model, or of the marker that did best in development."""
    confidence, shown = result.confidence, result.markers if result.source == "split" else result.everything
    if len(shown) > _MOST_IN_PROSE:
        shown = (shown[-1] if shown[-1] is result.model else max(shown, key=lambda each: each.developed.auc.value),)
    for found in shown:
        subject, validated = in_sentence(found.evaluation.marker, words), found.evaluation.performance
        training, validation = (proportion_phrase(each.auc, confidence, words) for _, each in _sides(found))
        yield words(f"cohorts.{_kind(result)}.findings.areas", marker=subject, training=training, validation=validation)
        if result.source == "file" and validated.threshold is not None:
            tp, fp, fn, tn = validated.cells
            yield words(
                "cohorts.findings.accuracy",
                rule=_rule(result, found, words),
                sensitivity=rate_phrase(validated.sensitivity, confidence, words, (tp, tp + fn)),
                specificity=rate_phrase(validated.specificity, confidence, words, (tn, tn + fp)),
            )
        if result.source == "file" and validated.calibration and not math.isnan(validated.calibration["slope"].value):
            slope, intercept = (
                number_phrase(validated.calibration[each], confidence, words) for each in ("slope", "intercept")
            )
            yield words("cohorts.findings.calibration", slope=slope, intercept=intercept)


def methods(result: Validation, words: Translator) -> Iterator[Text]:
    yield from _definition(result, words)
    yield words(f"cohorts.methods.{result.source}", size=sum(_sizes(result, "training")))
    if result.model is not None and result.source != "split":
        yield words("cohorts.methods.model")
