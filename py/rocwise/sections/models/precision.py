"""Precision-recall curves and average precision."""

import math
from collections.abc import Iterator

import numpy as np

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.axes import thinned, unit_axis
from rocwise.document.blocks import Block, Figure, Group, Table
from rocwise.document.figure import Chart, Key, Line, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.models.risks import prevalence_of, prevalence_text
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import ci_head, marker_name, share_cell, share_phrase
from rocwise.stats import precision_recall
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.precision_recall import AveragePrecision
from rocwise.stats.resampling import Plan
from rocwise.study import Marker

_POINTS_IN_ALL = 3000
_FEWEST_IMPLIED_CASES = 10  # how many cases the population holds for as many controls as were sampled


def _average(analysis: Analysis, marker: Marker, prevalence: float | None) -> AveragePrecision:
    return analysis.memo(precision_recall.with_interval, marker.ranking, prevalence, analysis.settings.confidence)


def _estimate(analysis: Analysis, marker: Marker, prevalence: float | None) -> Estimate:
    average = _average(analysis, marker, prevalence)
    return Estimate(average.value, average.ci)


def _bootstrapped(analysis: Analysis, marker: Marker) -> Interval:
    settings = analysis.settings
    plan = Plan(analysis.study.sample, settings.bootstrap or 0, settings.seed)
    return analysis.memo.job(precision_recall.bootstrap_interval, marker.ranking, plan, settings.confidence)


def _prevalences(analysis: Analysis) -> dict[str, float | None]:
    stated = analysis.settings.prevalence
    return {"sample": None} if stated is None else {"sample": None, "stated": stated}


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    blocks: list[Block] = [_table(analysis, words)]
    stated, controls = analysis.settings.prevalence, analysis.study.sample.subjects[1]
    if stated is not None and controls * stated / (1 - stated) < _FEWEST_IMPLIED_CASES:
        blocks.append(
            caution(Notice("precision.few_controls", controls=controls, prevalence=prevalence_text(analysis)), words)
        )
    if stated is None:
        blocks.append(caution(Notice("precision.own_prevalence", prevalence=prevalence_text(analysis)), words))
    yield Group([_figure(analysis, words), Group(blocks, "stack")])


def _table(analysis: Analysis, words: Words) -> Table:
    markers, settings = analysis.markers, analysis.settings
    columns = [[words("common.marker"), *(marker_name(analysis, marker) for marker in markers)]]
    for kind, prevalence in _prevalences(analysis).items():
        share = apa.percent(_average(analysis, markers[0], prevalence).prevalence, None if prevalence else 1)
        cells = [share_cell(_estimate(analysis, marker, prevalence)) for marker in markers]
        columns.append([words(f"precision.head.{kind}", prevalence=share), *cells])
        if settings.bootstrap and prevalence is None:
            head = words("precision.head.bootstrap", ci=ci_head(settings.confidence, words))
            columns.append([head, *(apa.interval(_bootstrapped(analysis, marker)) for marker in markers)])
    lacks_interval = any(math.isnan(_average(analysis, marker, settings.prevalence).ci.low) for marker in markers)
    notes = [words("precision.note", level=apa.percent(settings.confidence))]
    if settings.bootstrap and analysis.study.sample.clusters is None:
        notes.append(words("precision.stratified"))
    heads, *rows = zip(*columns, strict=True)
    note = join(notes + [words("precision.no_variance")] * lacks_interval)
    return Table(words("precision.title"), heads, rows, note, guide="precision", name="average_precision")


def _steps(marker: Marker, prevalence: float | None, most: int) -> Line:
    """Each precision holds over the rise in recall that ends at it, so the area underneath is the average."""
    curve = marker.curve
    rising = np.flatnonzero(curve.cases_at) + 1
    points = rising[thinned(curve.tp[rising], most)]
    edges = np.concatenate([[0.0], curve.tp[points] / curve.cases])
    heights = precision_recall.precision(curve, points, prevalence)
    return Line(np.repeat(edges, 2)[1:-1].tolist(), np.repeat(heights, 2).tolist(), marker.index)


def _figure(analysis: Analysis, words: Words) -> Figure:
    markers, stated, share = analysis.markers, analysis.settings.prevalence, prevalence_of(analysis)
    most = min(max(_POINTS_IN_ALL // len(markers), 60), 600)
    marks: list[Mark] = [Line([0.0, 1.0], [share, share], "guide")]
    legend = []
    for marker in markers:
        marks.append(analysis.memo(_steps, marker, stated, most))
        value = apa.proportion(_average(analysis, marker, stated).value)
        legend.append(Key(words.plain("precision.key", marker=analysis.label(marker), value=value), marker.index))
    legend.append(Key(words.plain("precision.prevalence_key", prevalence=prevalence_text(analysis)), "guide"))
    return Figure(
        words("precision.figure", count=len(markers)),
        Chart(unit_axis(words.plain("precision.x")), unit_axis(words.plain("precision.y")), marks, legend),
        words("precision.figure_note.stated" if stated else "precision.figure_note.sample"),
        guide="precision",
        name="precision_recall",
    )


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    for kind, prevalence in _prevalences(analysis).items():
        results = [
            words(
                "precision.findings.marker",
                marker=marker_name(analysis, marker),
                value=share_phrase(_estimate(analysis, marker, prevalence), analysis.settings.confidence, words),
            )
            for marker in analysis.markers
        ]
        share = apa.percent(_average(analysis, analysis.markers[0], prevalence).prevalence, None if prevalence else 1)
        yield words(f"precision.findings.{kind}", prevalence=share, results=join(results, "; "))


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    settings = analysis.settings
    yield words("precision.methods.average")
    is_clustered = analysis.study.sample.clusters is not None
    if not is_clustered:
        yield words("precision.methods.boyd")
    if settings.prevalence is not None:
        yield words("precision.methods.stated")
    if is_clustered or settings.prevalence is not None:
        yield words("precision.methods.clustered" if is_clustered else "precision.methods.adapted")
    if settings.bootstrap:
        yield words("precision.methods.bootstrap", resamples=settings.bootstrap)


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    for marker, entry in zip(analysis.markers, record["markers"], strict=True):
        entry["average_precision"] = precision_recall.average_precision(marker.curve)
        for kind, prevalence in _prevalences(analysis).items() if is_reported else ():
            details = _average(analysis, marker, prevalence)._asdict()
            if analysis.settings.bootstrap and prevalence is None:
                details["ci_bootstrap"] = _bootstrapped(analysis, marker)
            entry.setdefault("precision_recall", {})[kind] = details


SECTION = Section(
    "precision",
    "risk",
    _blocks,
    optional=True,
    controls=("prevalence",),
    findings=_findings,
    methods=_methods,
    record=_record,
)
