"""The dot-and-box plot: one panel for each marker."""

from collections.abc import Iterator, Sequence

import numpy as np

from rocwise.analyses.common.phrases import cautions, marker_name, name_and_unit, rule
from rocwise.analyses.common.threshold_axis import as_typed
from rocwise.analyses.dot_plot.results import DotPlots, MarkerBoxes
from rocwise.document import numerals
from rocwise.document.axes import axis, log_axis
from rocwise.document.blocks import Block, Figure
from rocwise.document.figure import Axis, Boxes, Chart, Dots, Key, Line, Mark, Panels, Segments
from rocwise.document.layout.marks import shares
from rocwise.document.text import join, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.box_plot import MOST_DOTS, BoxPlot

_CONTROLS, _CASES = 0, 1  # their styles, and their places along the x axis
# In units of the distance between the groups.
_BOX, _CAP, _SWARM, _DOT = 0.27, 0.11, 0.4, 0.052
_LAYERS = 42  # of dots, up the plot
_NARROWEST_PANEL = 13.2  # ems


def blocks(result: DotPlots, words: Translator) -> Iterator[Block]:
    if result.markers:
        yield _figure(result.markers, words)
    yield from cautions(result.notices, words)


def _figure(found: Sequence[MarkerBoxes], words: Translator) -> Figure:
    charts = [_chart(each, words, is_panel=len(found) > 1) for each in found]
    is_thinned = any(box.n > MOST_DOTS for each in found for box in (each.cases, each.controls))
    notes = [words("dot_plot.note.some_dots", most=MOST_DOTS) if is_thinned else words("dot_plot.note.dots")]
    notes.append(words("dot_plot.note.boxes"))
    notes += [words("dot_plot.note.cutoff")] * any(each.threshold is not None for each in found)
    notes += [words("dot_plot.note.limits")] * any(each.marker.is_censored for each in found)
    graphic = charts[0] if len(found) == 1 else Panels(charts, columns=4, narrowest=_NARROWEST_PANEL)
    title = words("dot_plot.title", count=len(found), marker=marker_name(found[0].marker))
    return Figure(title, graphic, join(notes), guide="figures", name="dot_plot")


def _chart(found: MarkerBoxes, words: Translator, *, is_panel: bool) -> Chart:
    marker, controls, cases, threshold, _ = found
    groups = {_CONTROLS: (words.group("controls"), controls), _CASES: (words.group("cases"), cases)}
    ticks = [
        (float(place), f"{plain(name, rtl=words.rtl)}\nn = {plain(numerals.count(box.n))}")
        for place, (name, box) in groups.items()
    ]
    x, y = Axis("", -0.55, 1.55, ticks, measure="names"), _value_axis(found, words, is_panel=is_panel)
    marks: list[Mark] = [mark for place, (_, box) in groups.items() for mark in _dots_and_box(box, place, y)]
    legend = []
    if threshold is not None:
        marks.append(Line([x.low, x.high], [threshold, threshold], "reference"))
        legend.append(Key(words.plain("dot_plot.cutoff", rule=rule(marker, threshold)), "reference"))
    return Chart(x, y, marks, legend, aspect=1.0 if is_panel else 0.85, title=printable(marker.label) * is_panel)


def _value_axis(found: MarkerBoxes, words: Translator, *, is_panel: bool) -> Axis:
    marker, controls, cases, threshold, is_log = found
    ends = [float(box.dots[end]) for box in (controls, cases) for end in (0, -1)]
    ends += [] if threshold is None else [threshold]
    low, high = min(ends), max(ends)
    label = plain(name_and_unit(marker.label, marker.unit, words), rtl=words.rtl)
    label = (printable(marker.unit) or words.plain("dot_plot.value")) if is_panel else label
    if levels := marker.source.levels:
        ticks = [(float(score), printable(level)) for score, level in enumerate(levels, 1)]
        return Axis("" if is_panel else label, 0.5, len(levels) + 0.5, ticks, measure="names")
    if is_log:
        return as_typed(marker, log_axis(words.plain("dot_plot.log", label=label), low, high))
    rounded = as_typed(marker, axis(label, low, high))
    return rounded._replace(low=rounded.low - (rounded.high - rounded.low) / 40)  # the lowest dots clear the axis


def _dots_and_box(box: BoxPlot, place: int, y: Axis) -> Iterator[Mark]:
    values = box.dots.tolist()
    yield Dots([place + offset for offset in _swarm(shares(y, values))], values, place, is_swarm=True)
    left, right = place - _BOX, place + _BOX
    yield Boxes([left], [box.q1], [right], [box.q3], "ink", opacity=0, outlined=True)
    for edge, end in ((box.q1, box.lower_whisker), (box.q3, box.upper_whisker)):
        yield Segments([place, place - _CAP], [edge, end], [place, place + _CAP], [end, end])
    yield Segments([left], [box.median], [right], [box.median], "heavy")


def _swarm(heights: list[float]) -> list[float]:
    """How far each of these rising dots steps aside, so that a layer's width shows how many it holds."""
    _, firsts, sizes = np.unique(np.floor(np.array(heights) * _LAYERS), return_index=True, return_counts=True)
    turn = np.arange(len(heights)) - np.repeat(firsts, sizes)
    # To either side in turn, from the middle outwards.
    steps = np.where(turn % 2, (turn + 1) // 2, -(turn // 2)) - np.repeat(0.5 * (sizes % 2 == 0), sizes)
    offsets: list[float] = (steps * min(_DOT, 2 * _SWARM / sizes.max())).tolist()
    return offsets
