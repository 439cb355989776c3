"""The gap between two curves: its plot, and the table of leads."""

import numpy as np

from rocwise.analyses.common.fractions import area_between, rate_text, span
from rocwise.analyses.common.roc_chart import fpr_axis
from rocwise.analyses.dominance.results import CurvePair, NamedCurve
from rocwise.analyses.dominance.verdicts import balance, curve_names
from rocwise.arrays import Floats, thinned
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Figure, ReportTable
from rocwise.document.figure import Band, Chart, Dots, Key, Line, Mark, Style
from rocwise.document.text import join, name
from rocwise.i18n import Translator
from rocwise.stats.bands import DifferenceBand

MOST_CROSSINGS_MARKED = 12
_LEAST_REACH = 1e-6  # of the axis


def gap_figure(
    pair: CurvePair, words: Translator, band: DifferenceBand | None = None, confidence: float = 0.95
) -> Figure:
    rates, gaps = _through_zero(pair.gap.rates, pair.gap.gaps)
    x, level, reach = rates.tolist(), [0.0] * len(rates), [gaps.min(), gaps.max()]
    marks: list[Mark] = []
    legend: list[Key] = []
    for by_first, shaded in ((True, gaps.clip(min=0)), (False, gaps.clip(max=0))):
        if shaded.any():
            leader = pair.leader(by_first)
            marks.append(Band(x, level, shaded.tolist(), leader.style, 0.45))
            legend.append(Key(words.plain("dominance.gap.higher", leader=leader.label), leader.style, "box"))
    if band is not None:
        marks.insert(0, Band(band.rates.tolist(), band.low.tolist(), band.high.tolist(), "guide", 0.25))
        legend.append(Key(words.plain("bands.simultaneous", level=numerals.percent(confidence)), "guide", "box"))
        reach += [band.low.min(), band.high.max()]
    marks += [Line([0.0, 1.0], [0.0, 0.0], "guide"), Line(x, gaps.tolist(), "ink")]
    if 0 < len(crossings := pair.leads.crossings) <= MOST_CROSSINGS_MARKED:
        tips = [words.plain("dominance.gap.crossing_at", rate=rate_text(rate, words)) for rate in crossings]
        marks.append(Dots(list(map(float, crossings)), [0.0] * len(crossings), "ink", tips))
        legend.append(Key(words.plain("dominance.gap.crossing"), "ink", "dot"))
    low, high = float(min(reach)), float(max(reach))
    up = axis(words.plain("bands.difference_band.axis"), low, max(high, low + _LEAST_REACH), leading_zero=False)
    return Figure(
        words("bands.difference_band.title", **curve_names(pair)),
        Chart(fpr_axis(words), up, marks, legend, aspect=0.62, of_markers=True),
        words("dominance.gap.note"),
        guide="dominance",
        name=f"gap_{pair.first.name}_{pair.second.name}",
    )


def _through_zero(rates: Floats, gaps: Floats) -> tuple[Floats, Floats]:
    """With a node wherever the line passes zero, so that each shaded part ends there."""
    before = np.flatnonzero(np.sign(gaps[:-1]) * np.sign(gaps[1:]) < 0)
    along = gaps[before] / (gaps[before] - gaps[before + 1])
    zeros = rates[before] + along * (rates[before + 1] - rates[before])
    return np.insert(rates, before + 1, zeros), np.insert(gaps, before + 1, 0.0)


def lead_table(pair: CurvePair, words: Translator, most: int) -> ReportTable:
    leads = pair.leads
    shown = np.sort(np.argsort(-leads.areas, kind="stable")[:most])
    rows = [
        [
            name(pair.leader(by_first).label),
            rate_text(start, words),
            rate_text(end, words),
            span(rate_text(1 - start, words), rate_text(1 - end, words)),
            area_between(area, words),
        ]
        for by_first, start, end, area in zip(*(part[shown].tolist() for part in leads), strict=True)
    ]
    notes = [words("dominance.leads.note", **curve_names(pair), **balance(pair, words))]
    notes += [words("dominance.leads.largest", shown=most, total=len(leads.areas))] * (most < len(leads.areas))
    return ReportTable(
        words("dominance.leads.title", **curve_names(pair)),
        [words(f"dominance.leads.{column}") for column in ("leader", "start", "end", "specificity", "area")],
        rows,
        join(notes),
        guide="dominance",
        name=f"leads_{pair.first.name}_{pair.second.name}",
    )


def drawn(curve: NamedCurve, style: Style | None = None, most: int = 600) -> Line:
    x, y = curve.line.rates()
    kept = thinned(x + y, most)
    return Line(x[kept].tolist(), y[kept].tolist(), curve.style if style is None else style)
