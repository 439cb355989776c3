"""How often each cut-off wins across the resamples."""

from collections.abc import Iterator

import numpy as np

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, Paragraph, Table
from rocwise.document.figure import Boxes, Chart, Dots, Key, Mark, Segments
from rocwise.document.text import Text, plain
from rocwise.i18n import Words
from rocwise.sections.core.cutoffs import criterion_name
from rocwise.sections.resampling.pairs import pictured
from rocwise.sections.resampling.plan import plan_cautions, plan_sentence
from rocwise.sections.resampling.threshold_axis import drawable, threshold_axis
from rocwise.sections.resampling.validation import (
    Row,
    has_chosen_cutoff,
    reported_rows,
    validation_plan,
    validation_record,
)
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import full_rule, marker_name, rule
from rocwise.stats.resampling import Plan

_MOST_LISTED = 6
_MOST_DOTTED = 40


def _rows(analysis: Analysis, plan: Plan) -> list[Row]:
    """One for each marker: the quoted cut-off if that was chosen on the data, else Youden's."""
    firsts = {row.marker: row for row in reversed(reported_rows(analysis, plan))}
    return [firsts[marker] for marker in analysis.markers if marker in firsts]


def _blocks(whole: Analysis, words: Words) -> Iterator[Block]:
    analysis = whole.training
    if whole.split is not None:
        yield Paragraph(words("split.training_only"), "note")
    plan = validation_plan(analysis)
    for row in _rows(analysis, plan) if plan else ():
        if row.marker in pictured(analysis):
            yield Group([*_figure(analysis, row, words), _table(analysis, row, words)])
    yield from plan_cautions(analysis, plan, words)


def _figure(analysis: Analysis, row: Row, words: Words) -> Iterator[Figure]:
    marker, style, confidence = row.marker, row.marker.index, analysis.settings.confidence
    points, shares = row.validation.wins
    thresholds = marker.curve.thresholds(points)
    if not (shown := drawable(thresholds)).any():
        return
    x, y = thresholds[shown].tolist(), (100 * shares[shown]).tolist()
    across = threshold_axis(analysis, marker, thresholds[shown], words)
    up = axis(words.plain("validation.stability.axis"), 0, min(1.05 * max(y), 100))
    low, high = np.clip(row.validation.interval(confidence), across.low, across.high).tolist()
    marks: list[Mark] = [Boxes([low], [0], [high], [up.high], style, 0.12), Segments(x, [0] * len(x), x, y, style)]
    if len(x) <= _MOST_DOTTED:
        tips = [f"\u200e{plain(rule(marker, at))}\n{won:.1f}%" for at, won in zip(x, y, strict=True)]
        marks.append(Dots(x, y, style, tips, hollow=True))
    if (chosen := row.cutoff.accuracy.threshold) in x:
        marks.append(Dots([chosen], [y[x.index(chosen)]], style))
    legend = [
        Key(words.plain("validation.stability.reported"), style, "dot"),
        Key(words.plain("validation.head.interval", level=apa.percent(confidence)), style, "box"),
    ]
    yield Figure(
        words("validation.stability.figure", marker=marker_name(analysis, marker)),
        Chart(across, up, marks, legend, aspect=0.62),
        words("validation.stability.figure_note", criterion=criterion_name(row.criterion, words)),
        guide="cutoffs",
        name=f"cutoff_wins_{marker.name}",
    )


def _table(analysis: Analysis, row: Row, words: Words) -> Table:
    curve, (points, shares) = row.marker.curve, row.validation.wins
    listed = points[np.argsort(-shares, kind="stable")[:_MOST_LISTED]].tolist()
    listed = sorted({*listed, row.cutoff.accuracy.point}, key=curve.threshold)
    body = [
        [
            full_rule(row.marker, curve.threshold(point), words)
            if 0 < point < len(curve.scores)
            else words("validation.stability.everyone" if point else "validation.stability.no_one"),
            apa.percent(row.validation.share_won(point), 1),
            apa.proportion(curve.tp[point] / curve.cases),
            apa.proportion(1 - curve.fp[point] / curve.controls),
        ]
        for point in listed
    ]
    heads = ("cutoff.positive_if", "validation.stability.won", "common.sensitivity", "common.specificity")
    return Table(
        words("validation.stability.table", marker=marker_name(analysis, row.marker)),
        [words(key) for key in heads],
        body,
        words("validation.stability.table_note", count=len(points)),
        guide="cutoffs",
        name=f"cutoff_wins_{row.marker.name}",
        highlighted=listed.index(row.cutoff.accuracy.point),
    )


def _findings(whole: Analysis, words: Words) -> Iterator[Text]:
    analysis = whole.training
    plan = validation_plan(analysis)
    for row in _rows(analysis, plan) if plan else ():
        yield words(
            "validation.stability.finding",
            marker=marker_name(analysis, row.marker),
            rule=rule(row.marker, row.cutoff.accuracy.threshold),
            share=apa.percent(row.validation.share_won(row.cutoff.accuracy.point), 0),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    if (plan := validation_plan(analysis.training)) is not None:
        yield plan_sentence(plan, words)
        yield words("validation.stability.methods")


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    """Without a split, the section on validation records the same."""
    if is_reported and analysis.split is not None and (plan := validation_plan(analysis.training)) is not None:
        for row in _rows(analysis.training, plan):
            record["markers"][row.marker.index]["stability"] = validation_record(
                row, plan, analysis.settings.confidence
            )


SECTION = Section(
    "validation.stability",
    "cutoffs",
    _blocks,
    has_chosen_cutoff,
    optional=True,
    controls=("focus",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
