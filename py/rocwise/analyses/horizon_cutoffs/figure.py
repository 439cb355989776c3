"""Kaplan–Meier curves, or with competing events cumulative incidence curves, on either side of a cut-off."""

import math

import numpy as np

from rocwise.analyses.common.phrases import full_rule, rule, signed, threshold_text, with_unit
from rocwise.analyses.horizon_cutoffs.results import HorizonCutoff, HorizonCutoffs, RiskGroup
from rocwise.arrays import thinned
from rocwise.document import numerals
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Figure
from rocwise.document.figure import AxisRow, Chart, Key, Line, Mark, Segments
from rocwise.document.text import Text, join, plain
from rocwise.i18n import Translator

_OTHER_SIDE = {"high": "< ", "low": "> "}
_POSITIVE, _NEGATIVE = 1, 0  # their styles: the higher risk takes the warm colour
_MOST_STEPS, _MOST_TICKS = 600, 400
_TICK = 0.012


def group_labels(cutoff: HorizonCutoff, words: Translator) -> tuple[Text, Text]:
    marker, threshold = cutoff.marker, cutoff.threshold
    if cutoff.basis == "binary" or marker.source.levels:
        return full_rule(marker, threshold, words), words("horizon_cutoffs.figure.other")
    value = threshold_text(marker, threshold)
    return rule(marker, threshold), with_unit(signed(_OTHER_SIDE[marker.direction], value), marker.unit)


def course_figure(result: HorizonCutoffs, cutoff: HorizonCutoff, words: Translator) -> Figure:
    timeline, is_rising = result.timeline, result.timeline.has_competing
    x = timeline.axis(float(timeline.follow_up.times[-1]), words)
    times = [time for time, _ in x.ticks]
    marks: list[Mark] = [Line([result.time] * 2, [0.0, 1.0], "guide")]
    legend, rows = [], []
    sides = zip((cutoff.positive, cutoff.negative), group_labels(cutoff, words), (_POSITIVE, _NEGATIVE), strict=True)
    has_ticks = int(np.count_nonzero(timeline.follow_up.censored)) <= _MOST_TICKS
    for group, text, style in sides:
        if group is not None:
            label = plain(text, rtl=words.rtl)
            marks += [_steps(group, style, is_rising), *[_censoring(group, style, is_rising)] * has_ticks]
            legend.append(Key(label, style))
            counts = [numerals.count(group.follow_up.at_risk_at(time))[0].text for time in times]
            rows.append(AxisRow(label, times, counts, style))
    kind = "incidence" if is_rising else "kaplan_meier"
    chart = Chart(
        x,
        unit_axis(words.plain(f"horizon_cutoffs.axis.{kind}")),
        marks,
        legend,
        aspect=0.6,
        legend_inside=True,
        rows=rows,
        rows_title=words.plain("horizon_cutoffs.figure.at_risk"),
    )
    notes = [words("horizon_cutoffs.figure.note", time=timeline.at(result.time, words))]
    notes += [words("horizon_cutoffs.figure.ticks")] * has_ticks
    notes += [words("horizon_cutoffs.figure.chosen")] * (cutoff.basis == "chosen")
    if cutoff.log_rank is not None and not math.isnan(cutoff.log_rank.p):
        notes.append(words("horizon_cutoffs.figure.log_rank", test=log_rank_phrase(cutoff, words)))
    title = words(f"horizon_cutoffs.figure_title.{kind}", marker=cutoff.marker.label)
    return Figure(title, chart, join(notes), guide="survival", name=f"{kind}-{cutoff.marker.index + 1}")


def log_rank_phrase(cutoff: HorizonCutoff, words: Translator) -> Text:
    assert cutoff.log_rank is not None
    statistic = numerals.chi_square(cutoff.log_rank.chi2, 1) if words.style.quotes_test_statistics else ()
    return join([statistic, words.style.p_equation(cutoff.log_rank.p)], ", ")


def _steps(group: RiskGroup, style: int, is_rising: bool) -> Line:
    follow_up = group.follow_up
    jumps = np.flatnonzero(follow_up.events)
    jumps = jumps[thinned(group.risks[jumps] + follow_up.times[jumps] / max(follow_up.times[-1], 1e-300), _MOST_STEPS)]
    x = [0.0, *np.repeat(follow_up.times[jumps], 2).tolist(), float(follow_up.times[-1])]
    risks = np.repeat(np.append(0.0, group.risks[jumps]), 2)
    return Line(x, (risks if is_rising else 1 - risks).tolist(), style)


def _censoring(group: RiskGroup, style: int, is_rising: bool) -> Segments:
    steps = np.flatnonzero(group.follow_up.censored)
    x, y = group.follow_up.times[steps].tolist(), group.risks[steps] if is_rising else 1 - group.risks[steps]
    return Segments(x, (y - _TICK).tolist(), x, (y + _TICK).tolist(), style)
