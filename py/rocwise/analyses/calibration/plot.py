"""The calibration plot: a smooth curve, grouped points, and the distribution of the risks underneath."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.calibration.results import Calibrations, MarkerCalibration
from rocwise.analyses.common.phrases import marker_name
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Figure
from rocwise.document.figure import Band, Boxes, Chart, Dots, Key, Line, Mark, Segments, Style
from rocwise.document.text import join, plain
from rocwise.i18n import Translator
from rocwise.stats.calibration import Groups
from rocwise.stats.curve import Curve

_BINS = 50
# The strip under zero that holds the distribution, and its tallest bar, as shares of the axis.
_STRIP, _TALLEST = 0.24, 0.095


def calibration_figure(result: Calibrations, of_marker: MarkerCalibration, words: Translator) -> Figure:
    marker, found, (low, high) = of_marker
    groups, smooth, style = found.groups, found.smooth, marker.index
    confidence, is_clustered = result.confidence, result.is_clustered
    observed = groups.cases / groups.size
    reach = min(max(float(marker.curve.scores[0]), float(high.max())), 1.0)
    x = axis(words.plain("calibration.plot.x"), 0.0, reach, leading_zero=False)
    y = x._replace(label=words.plain("calibration.plot.y"), low=-_STRIP * x.high)
    marks: list[Mark] = [
        Line([0.0, x.high], [0.0, x.high], "guide"),
        *_distribution(marker.curve, x.high, style),
    ]
    legend = [Key(words.plain("calibration.plot.ideal"), "guide")]
    notes = [words("calibration.plot.note")]
    if smooth is not None:
        risks = smooth.risk.tolist()
        marks += [
            Band(risks, smooth.low.tolist(), smooth.high.tolist(), style),
            Line(risks, smooth.observed.tolist(), style),
        ]
        legend.append(Key(words.plain("calibration.plot.smooth"), style))
        kind = "spline" if smooth.knots > 2 else "straight"
        notes.append(words(f"calibration.plot.{kind}", knots=smooth.knots, level=numerals.percent(confidence)))
    centres = groups.risk.tolist()
    if not is_clustered:
        marks.append(Segments(centres, low.tolist(), centres, high.tolist()))
    marks.append(Dots(centres, observed.tolist(), "ink", list(_tips(groups, words))))
    legend.append(Key(words.plain("calibration.plot.groups"), "ink", "dot"))
    cases, controls = (plain(words.group(group), rtl=words.rtl) for group in ("cases", "controls"))
    legend += [Key(cases, style, "box"), Key(controls, "guide", "box")]
    notes.append(words(f"calibration.plot.{'no_bars' if is_clustered else 'bars'}", level=numerals.percent(confidence)))
    return Figure(
        words("calibration.plot.title", marker=marker_name(marker)),
        Chart(x, y, marks, legend, aspect=1.1, of_markers=True),
        join(notes),
        guide="calibration",
        name="calibration" if len(result.markers) == 1 else f"calibration_{marker.index + 1}",
    )


def _tips(groups: Groups, words: Translator) -> Iterator[str]:
    for risk, cases, size in zip(*(column.tolist() for column in groups), strict=True):
        yield words.plain("calibration.plot.tip", risk=words.style.proportion(risk), cases=cases, size=size)


def _distribution(curve: Curve, top: float, style: Style) -> Iterator[Mark]:
    """Cases above a line and controls below it, each as a share of its own group."""
    bins, width = np.minimum(curve.scores / top * _BINS, _BINS - 1).astype(np.intp), top / _BINS
    shares = [np.bincount(bins, at / at.sum(), minlength=_BINS) for at in (curve.cases_at, curve.controls_at)]
    base, scale = -_STRIP / 2 * top, _TALLEST * top / max(share.max() for share in shares)
    yield Segments([0.0], [base], [top], [base], "guide")
    sides: tuple[tuple[int, Style], ...] = ((1, style), (-1, "guide"))
    for share, (sign, colour) in zip(shares, sides, strict=True):
        filled = np.flatnonzero(share)
        left, right = ((filled + 0.1) * width).tolist(), ((filled + 0.9) * width).tolist()
        yield Boxes(left, [base] * len(filled), right, (base + sign * scale * share[filled]).tolist(), colour, 0.8)
