"""The winning thresholds in a figure, a table and a sentence."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.phrases import cautions, for_each_marker, full_rule, marker_name, rule
from rocwise.analyses.common.threshold_axis import drawable, threshold_axis
from rocwise.analyses.cutoff_stability.results import CutoffStability
from rocwise.analyses.cutoffs.report import criterion_name
from rocwise.analyses.internal_validation.results import ValidatedCutoff
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import Boxes, Chart, Dots, Key, Mark, Segments
from rocwise.document.text import Text, plain
from rocwise.i18n import Translator

_MOST_LISTED = 6
_MOST_DOTTED = 40


def blocks(result: CutoffStability, words: Translator) -> Iterator[Block]:
    if result.scope.is_split:
        yield Paragraph(words("split.training_only"), "note")
    yield for_each_marker(result.markers, lambda row: [Group([*_figure(result, row, words), _table(row, words)])])
    yield from cautions(result.notices, words)


def _figure(result: CutoffStability, row: ValidatedCutoff, words: Translator) -> Iterator[Figure]:
    marker, style, confidence = row.marker, row.marker.index, result.confidence
    points, shares = row.validation.wins
    thresholds = marker.curve.thresholds(points)
    if not (shown := drawable(thresholds)).any():
        return
    x, y = thresholds[shown].tolist(), (100 * shares[shown]).tolist()
    across = threshold_axis(marker, thresholds[shown], words)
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
        Key(words.plain("validation.head.interval", level=numerals.percent(confidence)), style, "box"),
    ]
    yield Figure(
        words("validation.stability.figure", marker=marker_name(marker)),
        Chart(across, up, marks, legend, aspect=0.62, of_markers=True),
        words("validation.stability.figure_note", criterion=criterion_name(row.criterion, words)),
        guide="cutoffs",
        name=f"cutoff_wins_{marker.name}",
    )


def _table(row: ValidatedCutoff, words: Translator) -> ReportTable:
    curve, (points, shares) = row.marker.curve, row.validation.wins
    listed = points[np.argsort(-shares, kind="stable")[:_MOST_LISTED]].tolist()
    listed = sorted({*listed, row.cutoff.accuracy.point}, key=curve.threshold)
    body = [
        [
            full_rule(row.marker, curve.threshold(point), words)
            if 0 < point < len(curve.scores)
            else words("validation.stability.everyone" if point else "validation.stability.no_one"),
            numerals.percent(row.validation.share_won(point), 1),
            words.style.rate(curve.tp[point] / curve.cases),
            words.style.rate(1 - curve.fp[point] / curve.controls),
        ]
        for point in listed
    ]
    heads = ("cutoff.positive_if", "validation.stability.won", "common.sensitivity", "common.specificity")
    return ReportTable(
        words("validation.stability.table", marker=marker_name(row.marker)),
        [words(key) for key in heads],
        body,
        words("validation.stability.table_note", count=len(points)),
        guide="cutoffs",
        name=f"cutoff_wins_{row.marker.name}",
        highlighted=listed.index(row.cutoff.accuracy.point),
    )


def findings(result: CutoffStability, words: Translator) -> Iterator[Text]:
    for row in result.markers:
        yield words(
            "validation.stability.finding",
            marker=marker_name(row.marker),
            rule=rule(row.marker, row.cutoff.accuracy.threshold),
            share=numerals.percent(row.validation.share_won(row.cutoff.accuracy.point), 0),
        )


def methods(result: CutoffStability, words: Translator) -> Iterator[Text]:
    if (plan := result.bootstrap) is not None:
        yield plan_sentence(plan, words)
        yield words("validation.stability.methods")
