"""The histograms, the curve and the 2x2 table at one threshold."""

from collections.abc import Iterator, Sequence

import numpy as np

from rocwise.analyses.common.phrases import for_each_marker, full_rule, marker_name
from rocwise.analyses.common.roc_chart import curve_line, markers_chart, point_dot
from rocwise.analyses.common.threshold_axis import as_typed
from rocwise.analyses.cutoffs.report import two_by_two
from rocwise.analyses.distributions.results import Distribution, Distributions
from rocwise.arrays import Floats
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import NO_HANDLE, Axis, Band, Boxes, Chart, Dots, Handle, Key, Labels, Line, Mark, Segments
from rocwise.document.text import Text, join, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.histogram import Bars

CASES, CONTROLS = 1, 0  # styles


def blocks(result: Distributions, words: Translator) -> Iterator[Block]:
    yield for_each_marker(result.markers, lambda found: threshold_blocks(found, words))


def threshold_blocks(found: Distribution, words: Translator, handle: Handle = NO_HANDLE) -> Iterator[Block]:
    marker, accuracy = found.marker, found.accuracy
    stated = words("thresholds.rule", marker=marker_name(marker), rule=full_rule(marker, accuracy.threshold, words))
    yield Paragraph(stated, "lead")
    tables = Group([two_by_two(accuracy, words), _readout(found, words)], "stack")
    yield Group([Group([_score_figure(found, handle, words), tables], "stack"), _curve_figure(found, handle, words)])


def _readout(found: Distribution, words: Translator) -> ReportTable:
    accuracy = found.accuracy
    heads = ("common.sensitivity", "common.specificity", "working.accuracy", "working.auc")
    values = (accuracy.sensitivity.value, accuracy.specificity.value, accuracy.correct)
    row = [words("working.distributions.now"), *map(words.style.rate, values), words.style.proportion(found.auc)]
    return ReportTable((), [(), *map(words, heads)], [row], words("working.distributions.note"), name="at_threshold")


def _curve_figure(found: Distribution, handle: Handle, words: Translator) -> Figure:
    marker, accuracy = found.marker, found.accuracy
    line = curve_line(marker.curve, marker.index, np.array(found.points))
    dot = point_dot(marker.curve, accuracy.point, "ink")
    area = words.plain("working.distributions.auc", auc=words.style.proportion(found.auc))
    marks: list[Mark] = [
        Band(line.x, [0.0] * len(line.x), line.y, marker.index, 0.12),
        Labels([0.95], [0.07], [area], anchor="end"),
        Line([0.0, dot.x[0], dot.x[0]], [dot.y[0], dot.y[0], 0.0], "guide"),
        line._replace(control=handle.control, values=handle.values),
        dot,
    ]
    title = words("working.distributions.curve", marker=marker_name(marker))
    return Figure(title, markers_chart(marks, (), words), guide="thresholds", name=f"point_{marker.name}")


def _score_figure(found: Distribution, handle: Handle, words: Translator) -> Figure:
    marker, accuracy = found.marker, found.accuracy
    curve, shape = marker.curve, found.bars
    chart = score_chart(shape, printable(marker.label), words, marker.source.levels)
    places = curve.thresholds(np.array(found.points)).clip(chart.x.low, chart.x.high)[:: -curve.sign].tolist()
    cut = min(max(accuracy.threshold, chart.x.low), chart.x.high)
    if shape.is_binned:
        inner = np.clip(cut, shape.left, shape.right)
    else:  # the bar of one score goes whole to its side
        is_positive = (np.arange(len(curve.scores)) < accuracy.point)[:: -curve.sign]
        inner = np.where(is_positive == (curve.sign > 0), shape.left, shape.right)
    marks: list[Mark] = [
        *_boxes(shape, shape.left, shape.right, 0.25),
        *_boxes(shape, inner, shape.right if curve.sign > 0 else shape.left, 0.8),
        Line(places, [0.0] * len(places), "ink", control=handle.control, values=handle.values[:: -curve.sign]),
        Segments([cut], [chart.y.low], [cut], [chart.y.high]),
        Dots([cut], [0.0], "ink"),
    ]
    return Figure(
        words("working.distributions.scores", marker=marker_name(marker)),
        chart._replace(x=as_typed(marker, chart.x), marks=marks),
        join([words("working.distributions.dark"), tail_note(shape, words)]),
        name=f"scores_{marker.name}",
    )


def score_chart(shape: Bars, label: str, words: Translator, levels: Sequence[str] = ()) -> Chart:
    """Cases above the axis and controls below it."""
    x = axis(label, float(shape.left[0]), float(shape.right[-1]))
    if not shape.is_binned:  # round ends would leave a few wide bars adrift
        margin = float(shape.right[0] - shape.left[0]) / 2
        low, high = float(shape.left[0]) - margin, float(shape.right[-1]) + margin
        ticks = list(enumerate(map(printable, levels), 1)) if 0 < len(levels) <= 6 else x.ticks
        x = Axis(label, low, high, [(float(value), text) for value, text in ticks if low <= value <= high])
    y = axis(words.plain("working.distributions.share"), -float(shape.controls.max()), float(shape.cases.max()))
    y = y._replace(ticks=[(value, numerals.percent(abs(value))[0].text) for value, _ in y.ticks])
    legend = [Key(plain(words.group("cases")), CASES, "box"), Key(plain(words.group("controls")), CONTROLS, "box")]
    marks: list[Mark] = [*_boxes(shape, shape.left, shape.right, 0.7), Line([x.low, x.high], [0.0, 0.0], "ink")]
    return Chart(x, y, marks, legend, aspect=0.5)


def tail_note(shape: Bars, words: Translator) -> Text:
    return words("working.distributions.tails") if shape.holds_tails else ()


def _boxes(shape: Bars, start: Floats, end: Floats, opacity: float) -> Iterator[Boxes]:
    for heights, style in ((shape.cases, CASES), (-shape.controls, CONTROLS)):
        if (shown := (heights != 0) & (start != end)).any():
            floor = [0.0] * int(shown.sum())
            yield Boxes(start[shown].tolist(), floor, end[shown].tolist(), heights[shown].tolist(), style, opacity)
