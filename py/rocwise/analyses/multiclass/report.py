"""The areas between states, in words, tables and a figure."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from rocwise.analyses.auc.report import fallback_methods
from rocwise.analyses.common.phrases import caution, marker_name, proportion_cell, proportion_phrase
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.multiclass.results import Multiclass, StateCurves
from rocwise.analyses.multiclass.states import StateGroups, StateResult
from rocwise.document import numerals
from rocwise.document.blocks import Block, ByMarker, Figure, ReportTable
from rocwise.document.figure import Key
from rocwise.document.text import Text, formula, join, name, plain
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate
from rocwise.stats.multiclass import Contrast

_MOST_COLUMNS = 4  # markers in one table


def blocks(result: Multiclass, words: Translator) -> Iterator[Block]:
    notices = iter(result.notices)
    for kind in filter(None, (result.ordered, result.scored)):
        for start in range(0, len(kind), _MOST_COLUMNS):
            yield _table(result, kind[start : start + _MOST_COLUMNS], words, start // _MOST_COLUMNS)
        if kind[0].states.groups.left_out:
            yield caution(next(notices), words)
        figures = {
            each.states.marker.name if each.states.marker else "": partial(_figure, each, words) for each in kind
        }
        yield ByMarker(figures, most_printed=1)


def _contrast_name(groups: StateGroups, contrast: Contrast, words: Translator) -> Text:
    higher, lower = (None if side is None else groups.labels[side] for side in contrast[:2])
    key = "rest_against" if higher is None else "against_rest" if lower is None else "pair"
    return words(f"states.contrast.{key}", higher=higher, lower=lower)


def _title(found: StateResult, words: Translator) -> Text:
    return words("states.own_scores") if found.marker is None else marker_name(found.marker)


def _table(result: Multiclass, shown: Sequence[StateCurves], words: Translator, part: int) -> ReportTable:
    markers = [each.states for each in shown]
    first = markers[0]
    groups, kind = first.groups, "scored" if first.marker is None else "ordered"
    names = [_contrast_name(groups, each, words) for each in (*first.areas.pairs, *first.areas.against_rest)]
    names += [words("states.m"), *[words("states.volume")] * (first.areas.volume is not None)]
    estimates = [
        [Estimate(each.area.auc, each.area.ci) for each in (*areas.pairs, *areas.against_rest)]
        + [each for each in (areas.m, areas.volume) if each is not None]
        for areas in (found.areas for found in markers)
    ]
    rows = [
        [label, *(proportion_cell(each, words) for each in cells)]
        for label, *cells in zip(names, *estimates, strict=True)
    ]
    sizes = zip(groups.labels, shown[0].sizes, strict=True)
    counts = join((words("participants.reason_count", reason=label, total=size) for label, size in sizes), "; ")
    level = numerals.percent(result.confidence)
    notes = [
        words(f"states.note.{kind}", level=level, end=groups.labels[-1]),
        words("states.note.sizes", counts=counts),
    ]
    notes += [words("states.note.volume")] * (first.areas.volume is not None)
    notes += [words("states.note.no_variance")] * any(math.isnan(each.ci.low) for row in estimates for each in row)
    head = [words("states.comparison"), *(_title(found, words) for found in markers)]
    key = ("states" if kind == "ordered" else "state_scores") + (f"_{part + 1}" if part else "")
    return ReportTable(words(f"states.title.{kind}"), head, rows, join(notes), guide="states", name=key)


def _figure(found: StateCurves, words: Translator) -> list[Block]:
    lines, legend = [], []
    for style, each in enumerate(found.contrasts):
        lines.append(curve_line(found.curve(each), style))
        contrast = _contrast_name(found.states.groups, each, words)
        label = words("overview.key", marker=contrast, auc=words.style.proportion(each.area.auc))
        legend.append(Key(plain(label, rtl=words.rtl), style))
    title = words(f"states.figure.{found.drawn}", marker=_title(found.states, words))
    key = "state_scores" if found.drawn == "scored" else "states"
    return [Figure(title, roc_chart(lines, legend, words), words("states.figure.note"), guide="states", name=key)]


def findings(result: Multiclass, words: Translator) -> Iterator[Text]:
    confidence = result.confidence
    for place, found in enumerate(each.states for each in result.ordered + result.scored):
        areas, labels = found.areas, found.groups.labels
        states = join(map(name, labels[::-1] if found.is_reversed else labels), ", ")
        if place == 0 and found.marker is not None:
            yield words("states.findings.order", states=states)
        kind = "scored" if found.marker is None else "ordered" if areas.volume is None else "three"
        places = words.style.quoted_places(*filter(None, (areas.m, areas.volume)))
        yield words(
            f"states.findings.{kind}",
            marker=_title(found, words),
            states=states,
            m=proportion_phrase(areas.m, confidence, words, places),
            volume=() if areas.volume is None else proportion_phrase(areas.volume, confidence, words, places),
            chance=formula("1/6"),
        )


def methods(result: Multiclass, words: Translator) -> Iterator[Text]:
    for found in (each.states for each in result.ordered + result.scored):
        yield words("states.methods.scored" if found.marker is None else "states.methods.ordered")
        if found.areas.volume is not None:
            yield words("states.methods.volume")
        yield words("states.methods.intervals")
        contrasts = (*found.areas.pairs, *found.areas.against_rest)
        yield from fallback_methods(result, [each.area for each in contrasts], words)
