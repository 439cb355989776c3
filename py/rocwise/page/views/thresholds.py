"""Any threshold, typed or dragged to, and the table of every threshold."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses import cutoffs
from rocwise.analyses.common.measures import measure_cell, measure_name
from rocwise.analyses.common.phrases import (
    SIGNS,
    cautions,
    ci_head,
    full_rule,
    marker_name,
    threshold_texts,
    typed_threshold,
)
from rocwise.analyses.common.roc_chart import markers_chart, point_dot
from rocwise.analyses.cutoffs.report import predictive_note, two_by_two
from rocwise.analyses.cutoffs.results import threshold_notices
from rocwise.analyses.cutoffs.threshold_table import ThresholdTable
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Button, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import Mark
from rocwise.document.text import formula
from rocwise.page.blocks import Control, Controls, ScreenBlock
from rocwise.page.controls import control
from rocwise.page.views.curves import pointable_line
from rocwise.page.views.viewing import Viewing, as_reported
from rocwise.stats.accuracy import ALL_MEASURES, CELLS, MEASURES

_ROWS_SHOWN = 40


def reported_accuracy(viewing: Viewing) -> Iterator[ScreenBlock]:
    """Yes/no tests have no threshold to try, so the prevalence is asked for here."""
    if _are_all_binary(viewing):
        yield Controls([_prevalence(viewing)])
    yield from _given_cutoffs(viewing)
    yield from as_reported(cutoffs.SECTION, viewing)


def _are_all_binary(viewing: Viewing) -> bool:
    return all(marker.is_binary for marker in viewing.analysis.markers)


def _prevalence(viewing: Viewing) -> Control:
    return control(viewing.analysis.settings, viewing.interface, "prevalence")


def explorer(viewing: Viewing) -> Iterator[ScreenBlock]:
    analysis, state, words = viewing.analysis, viewing.state, viewing.words
    if _are_all_binary(viewing):
        return
    marker, threshold = viewing.focus, viewing.threshold()
    yield from viewing.chooser()
    accuracy = analysis.accuracy(marker, threshold)
    typed = control(state, viewing.interface, "probes", key=marker.name)
    typed = typed._replace(widget="text" if marker.source.levels else "number", value=_as_typed(marker, threshold))
    marks: list[Mark] = [
        pointable_line(viewing, marker, control=typed.name),
        point_dot(marker.curve, accuracy.point, "ink"),
    ]
    rows = [[measure_name(measure, words), measure_cell(accuracy, measure, words)] for measure in ALL_MEASURES]
    rows.insert(2, [formula("J", italic=True), words.style.proportion(accuracy.j)])
    head = [(), words("thresholds.estimate", ci=ci_head(analysis.settings.confidence, words))]
    stated = words("thresholds.rule", marker=marker_name(marker), rule=full_rule(marker, threshold, words))
    readout: list[ScreenBlock] = [
        Controls([typed, _prevalence(viewing)]),
        Paragraph(stated, "lead"),
        *_into_the_report(viewing, accuracy.point),
        *[Paragraph(words("split.both_sets"), "note")] * (analysis.split is not None),
        *cautions(threshold_notices(marker, threshold), words),
        two_by_two(accuracy, words),
        ReportTable(
            (), head, rows, predictive_note(cutoffs.SECTION.result(analysis), [accuracy], words), guide="prevalence"
        ),
    ]
    figure = Figure((), markers_chart(marks, (), words), words("thresholds.drag"), name="probe")
    yield Group([figure, Group(readout, "stack")])
    yield Controls([control(state, words, "every_threshold")])
    if state.every_threshold:
        yield from _every_threshold(viewing, accuracy.point)


def _given_cutoffs(viewing: Viewing) -> Iterator[ScreenBlock]:
    """A field for each marker that can be given a cut-off."""
    settings, words = viewing.analysis.settings, viewing.interface
    markers = [each for each in viewing.analysis.markers if not each.is_binary or each.name in settings.thresholds]
    fields = [_given_cutoff(viewing, marker) for marker in markers]
    if given := [(marker.name, marker.label) for marker in markers if marker.name in settings.thresholds]:
        fields.append(control(settings, words, "post_hoc", given))
    if fields:
        about = Paragraph(words("settings.options.thresholds.help"), "note")
        yield Group([about, Controls(fields)], "stack", words("settings.options.thresholds.label"))


def _given_cutoff(viewing: Viewing, marker: Marker) -> Control:
    settings = viewing.analysis.settings
    made = control(settings, viewing.interface, "thresholds", key=marker.name)
    made = made._replace(label=marker_name(marker), help=(), placeholder=SIGNS[marker.direction])
    if marker.source.levels and marker.name in settings.thresholds:
        return made._replace(widget="text", value=_as_typed(marker, settings.thresholds[marker.name]))
    return made


def _as_typed(marker: Marker, threshold: float) -> str:
    """For a marker made of words, the last level that is positive."""
    point = marker.curve.point(threshold)
    if marker.source.levels and point:
        return marker.source.levels[int(marker.curve.scores[point - 1]) - 1]
    return typed_threshold(marker, threshold)


def _into_the_report(viewing: Viewing, point: int) -> Iterator[ScreenBlock]:
    """A threshold found here was chosen on these data, and the report says so until the user says otherwise."""
    analysis, marker, words = viewing.analysis, viewing.focus, viewing.interface
    settings, threshold, name = analysis.settings, viewing.threshold(), marker.name
    is_given, is_tried = name in settings.thresholds, threshold != analysis.threshold(marker)
    buttons = []
    if is_tried and 0 < point < len(marker.curve.scores):
        use = {f"thresholds:{name}": threshold, "post_hoc": [*settings.post_hoc, name], f"probes:{name}": None}
        buttons.append(Button(words("thresholds.use"), use))
    if is_tried or is_given:
        label = words("thresholds.back_to_youden" if settings.criterion == "youden" else "thresholds.back_to_criterion")
        buttons.append(Button(label, {f"thresholds:{name}": None, f"probes:{name}": None}))
    if name in settings.post_hoc and not is_tried:
        others = [each for each in settings.post_hoc if each != name]
        buttons.append(Button(words("thresholds.was_prespecified"), {"post_hoc": others}))
    status = "tried" if is_tried else "post_hoc" if name in settings.post_hoc else "reported"
    if is_tried or analysis.cutoff(marker) is not None:
        yield Paragraph(words(f"thresholds.status.{status}"), "note")
    if buttons:
        yield Controls(buttons)


def _every_threshold(viewing: Viewing, current: int) -> Iterator[ScreenBlock]:
    """A page at a time, so that a million thresholds cost no more than forty."""
    marker, state, words, scope = viewing.focus, viewing.state, viewing.words, viewing.analysis.scope
    table = ThresholdTable(marker, scope.confidence, scope.prevalence)
    total = len(table)
    start = min(state.first_threshold_row - 1, max(total - _ROWS_SHOWN, 0))
    points = np.arange(start, min(start + _ROWS_SHOWN, total))
    if total > _ROWS_SHOWN:
        targets = {"earlier": start - _ROWS_SHOWN, "later": start + _ROWS_SHOWN, "here": current - _ROWS_SHOWN // 2}
        steps = [
            Button(words(f"thresholds.{key}"), {"first_threshold_row": max(row, 0) + 1}) for key, row in targets.items()
        ]
        yield Controls([control(state, words, "first_threshold_row")._replace(value=str(start + 1)), *steps])
    found = table.columns(start, start + len(points))
    rows = [
        [
            threshold,
            *(numerals.count(found[cell][row]) for cell in CELLS),
            *(words.style.rate(found[key][row]) for key in MEASURES[:2]),
            words.style.proportion(found["j"][row]),
            *(words.style.rate(found[key][row]) for key in MEASURES[2:4]),
            *(numerals.number(found[key][row]) for key in MEASURES[4:]),
        ]
        for row, threshold in enumerate(threshold_texts(marker, points))
    ]
    names = [words(f"common.{measure}") for measure in MEASURES]
    head = [words(f"thresholds.head.{marker.direction}"), *(formula(cell.upper()) for cell in CELLS)]
    yield ReportTable(
        (),
        [*head, *names[:2], formula("J", italic=True), *names[2:]],
        rows,
        words("thresholds.rows", first=start + 1, last=start + len(points), total=total),
        guide="thresholds",
        highlighted=current - start,
    )
