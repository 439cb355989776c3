"""Material for a report that follows STARD 2015: the flow, the exclusions, the markers by group and the items."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Group, Paragraph, Table
from rocwise.document.text import Text, bold, formula, join, name
from rocwise.i18n import Words
from rocwise.sections.models.risks import is_censored
from rocwise.sections.models.stard_flow import REASONS, flow_figure, lost_by_reason, stages
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name
from rocwise.stats.distribution import Summary, summary
from rocwise.study import Marker

_GROUPS = ("cases", "controls")


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    yield Paragraph(words("stard.no_claim"))
    yield Group([flow_figure(analysis, words), _exclusions(analysis, words)])
    yield _markers_by_group(analysis, words)
    yield _items(analysis, words)


def _exclusions(analysis: Analysis, words: Words) -> Table:
    """Reasons that took no one are listed too, since STARD asks how many there were."""
    study, sample = analysis.study, analysis.study.sample
    counts: dict[Text, list[int]] = {}
    for reason in REASONS:
        found = [each for each in study.exclusions if each.reason == reason]
        what = words(f"stard.reasons.{reason}")
        for each in found:
            column = each.column and analysis.label(study.table[each.column])
            label = words("stard.exclusions.in", reason=what, column=column) if column else what
            counts[label] = [each.cases, each.controls, each.unknown]
        if not found and reason not in ("hidden", "filtered", "design_missing"):
            counts[what] = [0, 0, 0]
    counts[words("stard.exclusions.all")] = [sum(column) for column in zip(*counts.values(), strict=True)]
    counts[words("participants.analysed")] = [sample.cases, sample.controls, 0]
    rows = [[label, *map(apa.count, (*cells, sum(cells)))] for label, cells in counts.items()]
    head = [
        words("stard.exclusions.reason"),
        *(words(f"participants.head.{key}") for key in (*_GROUPS, "unknown", "total")),
    ]
    return Table(words("stard.exclusions.title"), head, rows, words("stard.exclusions.note"), "stard", "exclusions")


def _summaries(marker: Marker) -> tuple[Summary, ...]:
    curve, rising = marker.curve, slice(None, None, -marker.curve.sign)
    is_measured = not (marker.source.levels or is_censored(marker))
    return tuple(
        summary(curve.scores[rising], at[rising], is_measured=is_measured) for at in (curve.cases_at, curve.controls_at)
    )


def _score(marker: Marker, value: float, places: int) -> Text:
    source = marker.source
    if source.levels:
        return name(source.levels[int(value) - 1])
    for sign, limit, stand_in in zip("<>", source.measured, source.tied_at, strict=True):
        if value == stand_in and math.isfinite(limit):
            return formula({"<": "≤ ", ">": "≥ "}[sign] if limit == stand_in else f"{sign} ") + apa.exact(limit)
    return apa.number(value, 0 if marker.is_whole and value.is_integer() else places)


def _markers_by_group(analysis: Analysis, words: Words) -> Table:
    rows, lacks_mean = [], False
    for marker in analysis.markers:
        summaries = analysis.memo(_summaries, marker)
        spread = max(each.upper_quartile - each.lower_quartile for each in summaries)
        places = min(max(1 - math.floor(math.log10(spread)), 2), 15) if 0 < spread < math.inf else 2
        for group, each in zip(_GROUPS, summaries, strict=True):
            low, first, median, third, high = (_score(marker, value, places) for value in each[3:])
            lacks_mean |= math.isnan(each.sd)
            mean = math.nan if math.isnan(each.sd) else each.mean
            cells = [apa.count(each.n), apa.number(mean, places), apa.number(each.sd, places), median]
            spans = [words("stard.markers.span", low=a, high=b) for a, b in ((first, third), (low, high))]
            rows.append([marker_name(analysis, marker), words(f"common.{group}"), *cells, *spans])
    head = [
        words("common.marker"),
        words("stard.markers.group"),
        *(formula(s, italic=True) for s in ("n", "M", "SD", "Mdn")),
    ]
    head += [words("stard.markers.quartiles"), words("stard.markers.range")]
    note = join([words("stard.markers.note"), *[words("stard.markers.no_mean")] * lacks_mean])
    return Table(words("stard.markers.title"), head, rows, note, "stard", "markers_by_group", worded=(1,))


def _coverage(analysis: Analysis) -> dict[str, tuple[str, str]]:
    """The items that this report helps with: how far, and the key of the sentence that says where."""
    settings = analysis.settings
    found = dict.fromkeys(("14", "15", "16", "24"), "supplied") | {"12b": "partly"}
    found["19"] = "partly" if settings.screened is None or settings.eligible is None else "supplied"
    cutoffs = [analysis.cutoff(marker) for marker in analysis.markers]
    if any(cutoffs):
        found |= {"12a": "partly", "23": "supplied"}
    if settings.group is not None:
        found["17"] = "partly"
    return {
        item: (status, item + "_complete" * (item == "19" and status == "supplied")) for item, status in found.items()
    }


def _items(analysis: Analysis, words: Words) -> Table:
    coverage, rows = _coverage(analysis), []
    for item in words.entry("stard.items"):
        status = words("stard.status.open")
        if item in coverage:
            how_far, where = coverage[item]
            status = join([bold(words(f"stard.status.{how_far}")), words(f"stard.where.{where}")], ": ")
        rows.append([formula(item), words(f"stard.items.{item}"), status])
    head = [words(f"stard.list.{key}") for key in ("item", "asks", "status")]
    return Table(words("stard.list.title"), head, rows, words("stard.list.note"), "stard", "stard", worded=(1, 2))


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    coverage = _coverage(analysis)
    record["stard"] = {
        "flow": {stage.key: stage.total for stage in stages(analysis)},
        "excluded": lost_by_reason(analysis.study),
        "items": {item: coverage.get(item, ("open",))[0] for item in Words().entry("stard.items")},
    }
    for marker, entry in zip(analysis.markers, record["markers"], strict=True):
        summaries = analysis.memo(_summaries, marker)
        entry["by_group"] = {group: each._asdict() for group, each in zip(_GROUPS, summaries, strict=True)}


SECTION = Section(
    "stard",
    "stard",
    _blocks,
    optional=True,
    controls=("screened", "ineligible_reasons", "eligible", "unenrolled_reasons", "focus"),
    record=_record,
)
