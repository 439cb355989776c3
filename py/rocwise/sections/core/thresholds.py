"""Any threshold, typed or dragged to, and the table of every threshold."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from rocwise.analysis import Analysis
from rocwise.arrays import Floats
from rocwise.document import apa
from rocwise.document.blocks import Block, Button, Controls, Figure, Group, Paragraph, Sheet, Table
from rocwise.document.figure import Mark
from rocwise.document.text import formula
from rocwise.i18n import Words
from rocwise.sections.controls import caution, control
from rocwise.sections.core.cutoffs import CELLS, measure_cell, predictive_note, threshold_notices, two_by_two
from rocwise.sections.roc_chart import point_dot, pointable_line, roc_chart
from rocwise.sections.section import Section
from rocwise.sections.wording import ci_head, full_rule, marker_name, threshold_texts, typed_threshold
from rocwise.stats.accuracy import MEASURES, cells_at, measures
from rocwise.study import Marker

_ROWS_SHOWN = 40


def probe(analysis: Analysis, marker: Marker) -> float:
    """The threshold being tried on screen. It starts at the quoted cut-off."""
    if marker.name in analysis.settings.probes:
        return analysis.settings.probes[marker.name]
    cutoff = analysis.cutoff(marker)
    return marker.curve.threshold(len(marker.curve.scores) // 2) if cutoff is None else cutoff.accuracy.threshold


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    marker, settings = analysis.focus, analysis.settings
    threshold = probe(analysis, marker)
    accuracy = analysis.accuracy(marker, threshold)
    typed = control(settings, words, "probes", key=marker.name)._replace(value=typed_threshold(marker, threshold))
    marks: list[Mark] = [
        pointable_line(analysis, marker, words, control=typed.name),
        point_dot(marker.curve, accuracy.point, "ink"),
    ]
    rows = [[words(f"common.{measure}"), measure_cell(accuracy, measure)] for measure in MEASURES]
    rows.insert(2, [formula("J", italic=True), apa.proportion(accuracy.j)])
    head = [(), words("thresholds.estimate", ci=ci_head(settings.confidence, words))]
    stated = words("thresholds.rule", marker=marker_name(analysis, marker), rule=full_rule(marker, threshold, words))
    readout: list[Block] = [
        Controls([typed]),
        Paragraph(stated, "lead"),
        *[Paragraph(words("split.both_sets"), "note")] * (analysis.split is not None),
        *(caution(notice, words) for notice in threshold_notices(analysis, marker, threshold)),
        two_by_two(accuracy, words),
        Table((), head, rows, predictive_note(analysis, [accuracy], words), guide="prevalence"),
    ]
    figure = Figure((), roc_chart(marks, (), words), words("thresholds.drag"), name="probe")
    yield Group([figure, Group(readout, "stack")])
    yield Controls([control(settings, words, "every_threshold")])
    if settings.every_threshold:
        yield from _every_threshold(analysis, marker, accuracy.point, words)


def _every_threshold(analysis: Analysis, marker: Marker, current: int, words: Words) -> Iterator[Block]:
    """A page at a time, so that a million thresholds cost no more than forty."""
    total, settings = len(marker.curve.scores) + 1, analysis.settings
    start = min(settings.first_threshold_row - 1, max(total - _ROWS_SHOWN, 0))
    points = np.arange(start, min(start + _ROWS_SHOWN, total))
    if total > _ROWS_SHOWN:
        targets = {"earlier": start - _ROWS_SHOWN, "later": start + _ROWS_SHOWN, "here": current - _ROWS_SHOWN // 2}
        steps = [
            Button(words(f"thresholds.{key}"), {"first_threshold_row": max(row, 0) + 1}) for key, row in targets.items()
        ]
        yield Controls([control(settings, words, "first_threshold_row")._replace(value=str(start + 1)), *steps])
    cells = cells_at(marker.curve, points)
    values = measures(cells, settings.confidence, settings.prevalence)[:, 0]
    rows = [
        [
            threshold,
            *map(apa.count, counts),
            *map(apa.proportion, [*row[:2], row[0] + row[1] - 1, *row[2:4]]),
            *map(apa.number, row[4:]),
        ]
        for threshold, counts, row in zip(
            threshold_texts(marker.curve, points), cells.T.tolist(), values.T.tolist(), strict=True
        )
    ]
    names = [words(f"common.{measure}") for measure in MEASURES]
    head = [words(f"thresholds.head.{marker.direction}"), *(formula(cell.upper()) for cell in CELLS)]
    yield Table(
        (),
        [*head, *names[:2], formula("J", italic=True), *names[2:]],
        rows,
        words("thresholds.rows", first=start + 1, last=start + len(points), total=total),
        guide="thresholds",
        highlighted=current - start,
    )


def threshold_sheet(analysis: Analysis, marker: Marker, words: Words) -> Sheet:
    """Every threshold of a marker, for a spreadsheet."""
    # An interval that respects clusters needs a pass over the rows, too slow to repeat at every threshold.
    with_intervals = analysis.study.sample.clusters is None
    names = [words.plain(f"common.{measure}") for measure in MEASURES]
    level = apa.percent(analysis.settings.confidence)
    rates = [
        head
        for name in names[:2]
        for head in [
            name,
            *(words.plain(f"thresholds.{end}", measure=name, level=level) for end in ("low", "high") if with_intervals),
        ]
    ]
    head = [
        words.plain(f"thresholds.head.{marker.direction}"),
        *(cell.upper() for cell in CELLS),
        *rates,
        "J",
        *names[2:],
    ]
    formats = ["General", *["#,##0"] * len(CELLS), *[".000"] * (len(rates) + 3), "0.00", "0.00"]
    rows = partial(_sheet_rows, analysis, marker, with_intervals)
    return Sheet(analysis.label(marker), head, formats, len(marker.curve.scores) + 1, rows)


def _sheet_rows(analysis: Analysis, marker: Marker, with_intervals: bool, start: int, stop: int) -> Floats:
    points = np.arange(start, stop)
    cells = cells_at(marker.curve, points)
    table = measures(cells, analysis.settings.confidence, analysis.settings.prevalence)
    rates = table[:2].reshape(6, -1) if with_intervals else table[:2, 0]
    return np.vstack([marker.curve.thresholds(points), cells, rates, table[0, 0] + table[1, 0] - 1, table[2:, 0]]).T


SECTION = Section("thresholds", "cutoffs", _blocks, applies=lambda analysis: analysis.is_live, controls=("focus",))
