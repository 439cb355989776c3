"""Decision curves for the markers that are predicted risks."""

import math
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from rocwise.analysis import Analysis
from rocwise.arrays import Bools, Floats
from rocwise.document import apa
from rocwise.document.axes import axis
from rocwise.document.blocks import Block, Figure, Group, Table
from rocwise.document.figure import Chart, Key, Line, Mark
from rocwise.document.text import Text, formula, join, printable
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.models.risks import has_risks, prevalence_of, prevalence_text, risk_markers
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, share_cell
from rocwise.stats.intervals import Estimate
from rocwise.stats.net_benefit import net_benefit, treat_all, with_interval
from rocwise.study import Marker

_FEWEST_STEPS = 30
_MOST_STRETCHES = 4  # past that, a sentence points to the figure


def _range(analysis: Analysis) -> tuple[float, float]:
    """Unless the user says otherwise, up to a half, or further where the condition is common."""
    return analysis.settings.risk_range or (0.0, min(max(math.ceil(15 * prevalence_of(analysis)) / 10, 0.5), 0.9))


def _thresholds(analysis: Analysis) -> Floats:
    """Whole percentages, or finer steps over a narrow range; each is the float that its decimal would be read as."""
    low, high = _range(analysis)
    steps = 10.0 ** min(max(math.ceil(math.log10(_FEWEST_STEPS / (high - low))), 2), 12)
    inner = np.arange(math.ceil(low * steps), math.floor(high * steps) + 1, dtype=float) / steps
    return np.unique(np.concatenate([[low, high], inner.clip(low, high)]))


def _tabled(analysis: Analysis) -> list[float]:
    low, high = _range(analysis)
    ticks = (round(value, 12) for value, _ in axis("", low, high).ticks)
    return sorted({value for value in (low, 0.05, *ticks, high) if low <= value <= high and value > 0})


def _benefit(analysis: Analysis, marker: Marker) -> Floats:
    return net_benefit(marker.curve, _thresholds(analysis), prevalence_of(analysis))


def _estimate(analysis: Analysis, marker: Marker, threshold: float) -> Estimate:
    settings = analysis.settings
    return analysis.memo(with_interval, marker.ranking, threshold, settings.prevalence, settings.confidence)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    markers = risk_markers(analysis)
    code = "decision.own_prevalence" if analysis.settings.prevalence is None else "decision.stated_prevalence"
    numbers: list[Block] = [
        _table(analysis, markers, words),
        caution(Notice(code, prevalence=prevalence_text(analysis)), words),
    ]
    yield Group([_figure(analysis, markers, words), Group(numbers, "stack")])


def _table(analysis: Analysis, markers: list[Marker], words: Words) -> Table:
    thresholds = _tabled(analysis)
    everyone = treat_all(np.array(thresholds), prevalence_of(analysis)).tolist()
    rows = [
        [
            apa.percent(threshold),
            apa.proportion(benefit),
            *(share_cell(_estimate(analysis, m, threshold)) for m in markers),
        ]
        for threshold, benefit in zip(thresholds, everyone, strict=True)
    ]
    head = [words("decision.threshold"), words("decision.all"), *(marker_name(analysis, marker) for marker in markers)]
    note = words("decision.note", level=apa.percent(analysis.settings.confidence))
    return Table(words("decision.title"), head, rows, note, guide="decision", name="net_benefit")


def _figure(analysis: Analysis, markers: list[Marker], words: Words) -> Figure:
    thresholds, prevalence = _thresholds(analysis), prevalence_of(analysis)
    steps, everyone = thresholds.tolist(), treat_all(thresholds, prevalence)
    x = axis(words.plain("decision.threshold"), *_range(analysis))
    x = x._replace(ticks=[(value, apa.percent(value)[0].text) for value, _ in x.ticks])
    y = axis(words.plain("decision.benefit"), -0.15 * prevalence, prevalence, leading_zero=False)
    marks: list[Mark] = [Line([x.low, x.high], [0.0, 0.0], "ink"), Line(steps, everyone.tolist(), "guide")]
    legend = []
    for marker in markers:
        benefit, label = _benefit(analysis, marker).tolist(), printable(analysis.label(marker))
        tips = [
            f"{label}\n" + words.plain("decision.tip", threshold=apa.percent(step), benefit=apa.proportion(value))
            for step, value in zip(steps, benefit, strict=True)
            if analysis.is_live
        ]
        marks.append(Line(steps, benefit, marker.index, tips))
        legend.append(Key(label, marker.index))
    legend += [Key(words.plain("decision.all"), "guide"), Key(words.plain("decision.none"), "ink")]
    return Figure(
        words("decision.figure", count=len(markers)),
        Chart(x, y, marks, legend, aspect=0.85),
        words("decision.figure_note", prevalence=prevalence_text(analysis)),
        guide="decision",
        name="decision_curves",
    )


def _useful_stretches(analysis: Analysis, marker: Marker) -> list[tuple[float, float]]:
    """The thresholds at which the marker does better than treating everyone and than treating no one."""
    thresholds = _thresholds(analysis)
    default = np.maximum(treat_all(thresholds, prevalence_of(analysis)), 0)
    is_better: Bools = _benefit(analysis, marker) > default + 1e-12
    runs = groupby(zip(thresholds.tolist(), is_better.tolist(), strict=True), key=lambda step: step[1])
    return [(run[0][0], run[-1][0]) for run in (list(steps) for better, steps in runs if better)]


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    def span(low: float, high: float) -> Text:
        return apa.percent(low) + (formula("–") + apa.percent(high) if high > low else ())

    for marker in risk_markers(analysis):
        stretches = _useful_stretches(analysis, marker)
        verdict = "never" if not stretches else "scattered" if len(stretches) > _MOST_STRETCHES else "better"
        yield words(
            f"decision.findings.{verdict}",
            marker=marker_name(analysis, marker),
            examined=span(*_range(analysis)),
            thresholds=join((span(*stretch) for stretch in stretches), ", "),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    kind = "sample" if analysis.settings.prevalence is None else "stated"
    yield words(f"decision.methods.{kind}", prevalence=prevalence_text(analysis))
    yield words(f"decision.methods.interval.{'rows' if analysis.study.sample.clusters is None else 'subjects'}")


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    for marker in risk_markers(analysis):
        thresholds, prevalence = _thresholds(analysis), prevalence_of(analysis)
        record["markers"][marker.index]["decision_curve"] = {
            "prevalence": prevalence,
            "thresholds": thresholds,
            "net_benefit": _benefit(analysis, marker),
            "treat_all": treat_all(thresholds, prevalence),
            "useful": _useful_stretches(analysis, marker),
            "table": [{"threshold": each, **_estimate(analysis, marker, each)._asdict()} for each in _tabled(analysis)],
        }


SECTION = Section(
    "decision",
    "risk",
    _blocks,
    applies=has_risks,
    controls=("risk_range",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
