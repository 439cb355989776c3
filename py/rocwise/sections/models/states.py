"""More than two states: each against the rest, each pair, Hand and Till's M and the volume under the surface."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Button, Controls, Figure, Group, Paragraph, Table
from rocwise.document.figure import Key, Line
from rocwise.document.text import Text, formula, join, name, plain
from rocwise.i18n import Words
from rocwise.problems import Fix, Notice
from rocwise.sections.controls import caution, control, controls_for
from rocwise.sections.core.areas import fallback_methods
from rocwise.sections.models.state_groups import (
    MAX_STATES,
    MIN_STATES,
    StateGroups,
    StateResult,
    analysed_states,
    ordered_values,
    state_results,
)
from rocwise.sections.roc_chart import curve_line, roc_chart
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, share_cell, share_phrase
from rocwise.stats.curve import Ranking
from rocwise.stats.intervals import Estimate
from rocwise.stats.states import Contrast, between, state_sizes

_MOST_COLUMNS = 4  # markers in one table
_MOST_PAIRS_DRAWN = 6


def _applies(analysis: Analysis) -> bool:
    state, settings = analysis.study.state, analysis.settings
    can_offer = analysis.is_live and len(state.positive + state.negative) >= MIN_STATES
    return can_offer or bool(settings.states or settings.state_scores)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    if analysis.is_live:
        yield from _choices(analysis, words)
    results = state_results(analysis)
    ordered = [result for result in results if result.marker is not None]
    for kind in filter(None, (ordered, results[len(ordered) :])):
        for start in range(0, len(kind), _MOST_COLUMNS):
            yield _table(analysis, kind[start : start + _MOST_COLUMNS], words, start // _MOST_COLUMNS)
        if kind[0].groups.left_out:
            yield caution(Notice("states.left_out", count=kind[0].groups.left_out), words)
        if analysis.is_live and len(kind) > 1:
            yield Controls(controls_for(analysis, words, "focus"))
        shown = (each for each in kind if each.marker is not None and each.marker.name == analysis.focus.name)
        yield _figure(analysis, next(shown, kind[0]), words)


def _choices(analysis: Analysis, words: Words) -> Iterator[Block]:
    """The order is built a click at a time. Only numbers are offered a whole order, since words suggest none."""
    found, chosen = analysis.memo(analysed_states, analysis.study), ordered_values(analysis)
    rest = [value for value in found.values if value not in chosen]
    buttons = [Button(name(found.label(value)), {"states": [*chosen, value]}) for value in rest]
    if chosen:
        buttons.append(Button(words("states.choose.again"), {"states": None}))
    elif not set(found.values) & set(found.column.texts) and MIN_STATES <= len(rest) <= MAX_STATES:
        order = _order([found.label(value) for value in rest], words)
        buttons.insert(0, Button(words("states.choose.numeric", order=order), {"states": rest}))
    step = "first" if not chosen else "next" if rest else "done"
    yield Paragraph(words(f"states.choose.{step}", order=_order([found.label(value) for value in chosen], words)))
    yield Controls(buttons)
    if len(analysis.markers) >= MIN_STATES:
        values = [(value, found.label(value)) for value in found.values]
        choosers = [
            control(analysis.settings, words, "state_scores", values, marker.name)._replace(
                label=marker_name(analysis, marker), help=()
            )
            for marker in analysis.markers
        ]
        about = Paragraph(words("states.options.state_scores.help"), "note")
        yield Group([about, Controls(choosers)], "fold", words("states.options.state_scores.label"))
    if 0 < (chosen_scores := len(analysis.settings.state_scores)) < MIN_STATES:
        clear = Fix("states.fix.no_scores", {"state_scores": None})
        yield caution(Notice("states.more_scores", clear, chosen=chosen_scores, least=MIN_STATES), words)


def _order(labels: list[str] | tuple[str, ...], words: Words) -> Text:
    return join(map(name, labels), words.entry("states.then"))


def _contrast_name(groups: StateGroups, contrast: Contrast, words: Words) -> Text:
    higher, lower = (None if side is None else groups.labels[side] for side in contrast[:2])
    key = "rest_against" if higher is None else "against_rest" if lower is None else "pair"
    return words(f"states.contrast.{key}", higher=higher, lower=lower)


def _title(analysis: Analysis, result: StateResult, words: Words) -> Text:
    return words("states.own_scores") if result.marker is None else marker_name(analysis, result.marker)


def _table(analysis: Analysis, results: list[StateResult], words: Words, part: int) -> Table:
    first = results[0]
    groups, kind = first.groups, "scored" if first.marker is None else "ordered"
    names = [_contrast_name(groups, each, words) for each in (*first.areas.pairs, *first.areas.against_rest)]
    names += [words("states.m"), *[words("states.volume")] * (first.areas.volume is not None)]
    estimates = [
        [Estimate(each.area.auc, each.area.ci) for each in (*areas.pairs, *areas.against_rest)]
        + [each for each in (areas.m, areas.volume) if each is not None]
        for areas in (result.areas for result in results)
    ]
    rows = [[label, *map(share_cell, cells)] for label, *cells in zip(names, *estimates, strict=True)]
    sizes = zip(groups.labels, state_sizes(groups.codes, groups.study.sample).tolist(), strict=True)
    counts = join((words("participants.reason_count", reason=label, total=size) for label, size in sizes), "; ")
    level = apa.percent(analysis.settings.confidence)
    notes = [
        words(f"states.note.{kind}", level=level, end=groups.labels[-1]),
        words("states.note.sizes", counts=counts),
    ]
    notes += [words("states.note.volume")] * (first.areas.volume is not None)
    notes += [words("states.note.no_variance")] * any(math.isnan(each.ci.low) for row in estimates for each in row)
    head = [words("states.comparison"), *(_title(analysis, result, words) for result in results)]
    key = ("states" if kind == "ordered" else "state_scores") + (f"_{part + 1}" if part else "")
    return Table(words(f"states.title.{kind}"), head, rows, join(notes), guide="states", name=key)


def _line(ranking: Ranking, groups: StateGroups, higher: int | None, lower: int | None, style: int) -> Line:
    return curve_line(between(ranking, groups.codes, higher, lower).curve, style)


def _figure(analysis: Analysis, result: StateResult, words: Words) -> Figure:
    groups, contrasts, kind = result.groups, result.areas.pairs, "pairs"
    if result.marker is None:
        contrasts, kind = result.areas.against_rest, "scored"
    elif len(contrasts) > _MOST_PAIRS_DRAWN:
        contrasts, kind = [each for each in contrasts if each.lower == (each.higher or 0) - 1], "neighbours"
    lines, legend = [], []
    for style, each in enumerate(contrasts):
        lines.append(analysis.memo(_line, result.rankings[each.higher or 0], groups, each.higher, each.lower, style))
        label = words("overview.key", marker=_contrast_name(groups, each, words), auc=apa.proportion(each.area.auc))
        legend.append(Key(plain(label, rtl=words.rtl), style))
    title = words(f"states.figure.{kind}", marker=_title(analysis, result, words))
    key = "state_scores" if result.marker is None else "states"
    return Figure(title, roc_chart(lines, legend, words), words("states.figure.note"), guide="states", name=key)


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    confidence = analysis.settings.confidence
    for place, result in enumerate(state_results(analysis)):
        areas, labels = result.areas, result.groups.labels
        states = join(map(name, labels[::-1] if result.is_reversed else labels), ", ")
        if place == 0 and result.marker is not None:
            yield words("states.findings.order", states=states)
        kind = "scored" if result.marker is None else "ordered" if areas.volume is None else "three"
        yield words(
            f"states.findings.{kind}",
            marker=_title(analysis, result, words),
            states=states,
            m=share_phrase(areas.m, confidence, words),
            volume=() if areas.volume is None else share_phrase(areas.volume, confidence, words),
            chance=formula("1/6"),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    for result in state_results(analysis):
        yield words("states.methods.scored" if result.marker is None else "states.methods.ordered")
        if result.areas.volume is not None:
            yield words("states.methods.volume")
        yield words("states.methods.intervals")
        contrasts = (*result.areas.pairs, *result.areas.against_rest)
        yield from fallback_methods(analysis, [each.area for each in contrasts], words)


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    for result in state_results(analysis):
        areas, groups = result.areas, result.groups
        entry: Record = {"states": groups.labels, "n": state_sizes(groups.codes, groups.study.sample)}
        entry |= {
            key: [_contrast_record(groups, each) for each in getattr(areas, key)] for key in ("pairs", "against_rest")
        }
        entry |= {"m": areas.m.value, "m_ci": areas.m.ci}
        if areas.volume is not None:
            entry |= {"vus": areas.volume.value, "vus_ci": areas.volume.ci}
        if result.marker is None:
            record["state_scores"] = entry
        else:
            record["markers"][result.marker.index]["states"] = entry


def _contrast_record(groups: StateGroups, contrast: Contrast) -> Record:
    higher, lower = (None if side is None else groups.labels[side] for side in contrast[:2])
    return {"first": higher, "second": lower, "auc": contrast.area.auc, "se": contrast.area.se, "ci": contrast.area.ci}


SECTION = Section("states", "groups", _blocks, applies=_applies, findings=_findings, methods=_methods, record=_record)
