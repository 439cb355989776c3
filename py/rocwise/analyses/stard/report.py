"""The tables of the STARD pack."""

import math
from collections.abc import Iterator
from typing import get_args

from rocwise.analyses.common.phrases import for_each_marker, name_and_unit, score_text
from rocwise.analyses.stard.flow_diagram import flow_figure
from rocwise.analyses.stard.results import Stard
from rocwise.analyses.stard.stages import REASONS
from rocwise.document import numerals
from rocwise.document.blocks import Block, Group, Paragraph, ReportTable
from rocwise.document.text import Text, bold, formula, join
from rocwise.i18n import Group as GroupName
from rocwise.i18n import Translator


def blocks(result: Stard, words: Translator) -> Iterator[Block]:
    yield Paragraph(words("stard.no_claim"), "advice")
    yield Group(
        [
            for_each_marker(result.markers, lambda found: [flow_figure(result, found, words)], 1),
            _exclusions(result, words),
        ]
    )
    yield _markers_by_group(result, words)
    yield _items(result, words)


def _exclusions(result: Stard, words: Translator) -> ReportTable:
    """Reasons that took no one are listed too, since STARD asks how many there were."""
    people, sample = result.participants, result.scope.sample
    counts: dict[Text, list[int]] = {}
    for reason in REASONS:
        found = [each for each in people.exclusions if each.reason == reason]
        what = words(f"stard.reasons.{reason}")
        for each in found:
            column = each.column and people.labels[each.column]
            label = words("stard.exclusions.in", reason=what, column=column) if column else what
            counts[label] = [each.cases, each.controls, each.unknown]
        if not found and reason not in ("hidden", "filtered", "where", "where_missing", "no_marker", "design_missing"):
            counts[what] = [0, 0, 0]
    counts[words("stard.exclusions.all")] = [sum(column) for column in zip(*counts.values(), strict=True)]
    counts[words("participants.analysed")] = [sample.cases, sample.controls, 0]
    rows = [[label, *map(numerals.count, (*cells, sum(cells)))] for label, cells in counts.items()]
    head = [
        words("stard.exclusions.reason"),
        words.group("cases"),
        words.group("controls"),
        *(words(f"participants.head.{key}") for key in ("unknown", "total")),
    ]
    return ReportTable(
        words("stard.exclusions.title"), head, rows, words("stard.exclusions.note"), "stard", "exclusions"
    )


def _markers_by_group(result: Stard, words: Translator) -> ReportTable:
    rows, lacks_mean = [], False
    for marker, summaries, *_ in result.markers:
        spread = max(each.upper_quartile - each.lower_quartile for each in summaries)
        places = min(max(1 - math.floor(math.log10(spread)), 2), 15) if 0 < spread < math.inf else 2
        for group, each in zip(get_args(GroupName), summaries, strict=True):
            low, first, median, third, high = (
                score_text(marker.source, value, 0 if marker.is_whole and value.is_integer() else places)
                for value in each[3:]
            )
            lacks_mean |= math.isnan(each.sd)
            mean = math.nan if math.isnan(each.sd) else each.mean
            cells = [numerals.count(each.n), numerals.number(mean, places), numerals.number(each.sd, places), median]
            spans = [words("stard.markers.span", low=a, high=b) for a, b in ((first, third), (low, high))]
            rows.append([name_and_unit(marker.label, marker.unit, words), words.group(group), *cells, *spans])
    head = [words("common.marker"), words("stard.markers.group"), formula("n", italic=True)]
    head += [words(f"stard.markers.{key}") for key in ("mean", "sd", "median", "quartiles", "range")]
    note = join([words("stard.markers.note"), *[words("stard.markers.no_mean")] * lacks_mean])
    return ReportTable(words("stard.markers.title"), head, rows, note, "stard", "markers_by_group", worded=(1,))


def _items(result: Stard, words: Translator) -> ReportTable:
    coverage, rows = result.coverage, []
    for item in words.entry("stard.items"):
        status = words("stard.status.open")
        if item in coverage:
            how_far, where = coverage[item]
            status = join([bold(words(f"stard.status.{how_far}")), words(f"stard.where.{where}")], ": ")
        rows.append([formula(item), words(f"stard.items.{item}"), status])
    head = [words(f"stard.list.{key}") for key in ("item", "asks", "status")]
    return ReportTable(words("stard.list.title"), head, rows, words("stard.list.note"), "stard", "stard", worded=(1, 2))
