"""The smooth binormal curve of each marker."""

from collections.abc import Iterator

import numpy as np

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Figure, Table
from rocwise.document.figure import Dots, Key, Line, Mark
from rocwise.document.text import Text, formula, printable
from rocwise.i18n import Words
from rocwise.memo import Steps
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.roc_chart import curve_line, drawn_points, roc_chart
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, number_cell, share_cell, share_phrase
from rocwise.stats import binormal
from rocwise.stats.binormal import Binormal, Failure
from rocwise.stats.curve import Ranking
from rocwise.stats.special import ndtr
from rocwise.study import Marker

_POINTS_SHOWN = 40


def _fit_each(rankings: tuple[Ranking, ...], confidence: float) -> Steps[list[Binormal | Failure]]:
    fits: list[Binormal | Failure] = []
    for ranking in rankings:
        fits.append(binormal.fit(ranking, confidence))
        yield len(fits) / len(rankings)
    return fits


def _outcomes(analysis: Analysis) -> list[tuple[Marker, Binormal | Failure]]:
    rankings = tuple(marker.ranking for marker in analysis.markers)
    fits = analysis.memo.job(_fit_each, rankings, analysis.settings.confidence)
    return list(zip(analysis.markers, fits, strict=True))


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    fitted = [(marker, fit) for marker, fit in _outcomes(analysis) if isinstance(fit, Binormal)]
    if fitted:
        yield _table(analysis, fitted, words)
    for marker, fit in _outcomes(analysis):
        if not isinstance(fit, Binormal):
            yield caution(Notice(f"binormal.{fit}", marker=analysis.label(marker)), words)
        elif fit.hook is not None:
            yield caution(
                Notice("binormal.hook", marker=analysis.label(marker), fpr=apa.proportion(fit.hook, 2)), words
            )
    if fitted:
        yield _figure(analysis, fitted, words)


def _table(analysis: Analysis, fitted: list[tuple[Marker, Binormal]], words: Words) -> Table:
    head = [words("common.marker"), *(formula(symbol, italic=True) for symbol in "ab"), words("binormal.auc")]
    rows = [
        [
            marker_name(analysis, marker),
            *map(number_cell, (fit.a, fit.b)),
            share_cell(fit.auc),
            *map(apa.proportion, (fit.se_auc, analysis.area(marker).auc)),
        ]
        for marker, fit in fitted
    ]
    head += [formula("SE", italic=True), words("binormal.empirical")]
    note = words("binormal.note", level=apa.percent(analysis.settings.confidence))
    return Table(words("binormal.title"), head, rows, note, guide="smooth", name="binormal")


def _figure(analysis: Analysis, fitted: list[tuple[Marker, Binormal]], words: Words) -> Figure:
    deviates, marks = np.linspace(-4.5, 4.5, 91), list[Mark]()
    rates = [0.0, *ndtr(deviates).tolist(), 1.0]
    for marker, fit in fitted:
        observed = curve_line(marker.curve, marker.index, drawn_points(marker.curve, _POINTS_SHOWN)[1:-1])
        marks.append(Line(rates, [0.0, *fit.tpr(deviates).tolist(), 1.0], marker.index))
        marks.append(Dots(observed.x, observed.y, marker.index, hollow=True))
    chart = roc_chart(marks, [Key(printable(analysis.label(marker)), marker.index) for marker, _ in fitted], words)
    return Figure(words("binormal.figure"), chart, words("binormal.figure_note"), guide="smooth", name="binormal")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    for marker, fit in _outcomes(analysis):
        if isinstance(fit, Binormal):
            yield words(
                "binormal.findings",
                marker=marker_name(analysis, marker),
                a=apa.equation("a", apa.number(fit.a.value)),
                b=apa.equation("b", apa.number(fit.b.value)),
                auc=share_phrase(fit.auc, analysis.settings.confidence, words),
            )
        else:
            yield words("binormal.not_fitted", marker=marker_name(analysis, marker))


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words("binormal.methods")
    if any(isinstance(fit, Binormal) and fit.categories == binormal.MAX_CATEGORIES for _, fit in _outcomes(analysis)):
        yield words("binormal.pooled", categories=binormal.MAX_CATEGORIES)
    if analysis.study.sample.clusters is not None:
        yield words("binormal.clustered")


def _entry(fit: Binormal) -> Record:
    entry: Record = {"categories": fit.categories}
    for name in ("a", "b", "auc"):
        entry[name], entry[f"{name}_ci"] = getattr(fit, name)
        entry[f"{name}_se"] = getattr(fit, f"se_{name}")
    return entry


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if is_reported:
        for (_, fit), entry in zip(_outcomes(analysis), record["markers"], strict=True):
            entry["binormal"] = _entry(fit) if isinstance(fit, Binormal) else None


SECTION = Section("binormal", "curves", _blocks, optional=True, findings=_findings, methods=_methods, record=_record)
