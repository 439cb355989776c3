"""The area under part of each curve."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Figure, Table
from rocwise.document.figure import Boxes, Key, Mark
from rocwise.document.text import Text, printable
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.resampling.plan import plan_cautions, plan_sentence
from rocwise.sections.resampling.readings import Readings, pair_findings, pair_records, pair_table, read, reading_plan
from rocwise.sections.roc_chart import curve_line, roc_chart
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, share_cell, share_phrase
from rocwise.stats.intervals import Estimate, Interval
from rocwise.stats.reading_intervals import FEWEST_BEYOND, partial_differences, partial_estimate, reaching
from rocwise.stats.readings import PartialArea

_THIN_RANGE = 5  # subjects


def _reading(analysis: Analysis) -> PartialArea:
    assert analysis.settings.partial is not None
    return PartialArea(analysis.settings.partial_over, *analysis.settings.partial)


def _read(analysis: Analysis) -> Readings:
    reading, sample, confidence = _reading(analysis), analysis.study.sample, analysis.settings.confidence
    found = read(analysis, reading, partial_estimate)
    return found._replace(pairs=partial_differences(found.pairs, reading, sample, confidence))


def _standardized(reading: PartialArea, area: Estimate) -> Estimate:
    return Estimate(reading.standardized(area.value), Interval(*map(reading.standardized, area.ci)))


def _range(analysis: Analysis, words: Words) -> Text:
    over, low, high = _reading(analysis)
    return words(f"partial.range.{over}", low=apa.percent(low), high=apa.percent(high))


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    yield _figure(analysis, words)
    reading, found, plan = _reading(analysis), _read(analysis), reading_plan(analysis)
    rows = [
        [marker_name(analysis, marker), share_cell(area), share_cell(_standardized(reading, area))]
        for marker, area in zip(analysis.markers, found.estimates, strict=True)
    ]
    note = words(
        "partial.note",
        range=_range(analysis, words),
        chance=apa.proportion(reading.by_chance),
        largest=apa.proportion(reading.largest),
        level=apa.percent(analysis.settings.confidence),
    )
    heads = [words("common.marker"), words("partial.head.area"), words("partial.head.standardized")]
    yield Table(words("partial.title"), heads, rows, note, guide="partial", name="partial_areas")
    yield from (caution(notice, words) for notice in _notices(analysis, found))
    yield from plan_cautions(analysis, plan, words)
    yield from pair_table(analysis, found.pairs, words("partial.pairs"), "partial_comparisons", "t", words)


def _notices(analysis: Analysis, found: Readings) -> Iterator[Notice]:
    reading = _reading(analysis)
    if reaching(reading, analysis.study.sample) < _THIN_RANGE:
        yield Notice(f"partial.thin.{reading.over}", least=_THIN_RANGE)
    for marker, area in zip(analysis.markers, found.estimates, strict=True):
        if reading.standardized(area.value) < 0.5 - 1e-9:
            yield Notice("partial.below_chance", marker=analysis.label(marker))
        if math.isnan(area.ci.low) and reading_plan(analysis) is not None:
            yield Notice("resampling.no_variation", marker=analysis.label(marker))


def _figure(analysis: Analysis, words: Words) -> Figure:
    over, low, high = _reading(analysis)
    strip = Boxes([1 - high], [0], [1 - low], [1]) if over == "specificity" else Boxes([0], [low], [1], [high])
    marks: list[Mark] = [strip._replace(style="guide", opacity=0.2)]
    marks += [curve_line(marker.curve, marker.index) for marker in analysis.markers]
    legend = [Key(printable(analysis.label(marker)), marker.index) for marker in analysis.markers]
    note = words("partial.figure_note", range=_range(analysis, words))
    return Figure(words("partial.figure"), roc_chart(marks, legend, words), note, guide="partial", name="partial")


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    reading, found = _reading(analysis), _read(analysis)
    results = [
        words(
            "partial.result",
            marker=marker_name(analysis, marker),
            area=apa.proportion(area.value),
            standardized=share_phrase(_standardized(reading, area), analysis.settings.confidence, words),
        )
        for marker, area in zip(analysis.markers, found.estimates, strict=True)
    ]
    yield words("partial.finding", range=_range(analysis, words), results=results)
    yield from pair_findings(analysis, found.pairs, words("partial.measure"), words)


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words("partial.methods.area", range=_range(analysis, words))
    if (plan := reading_plan(analysis)) is not None:
        yield plan_sentence(plan, words)
        reading = _reading(analysis)
        yield words(f"partial.methods.interval.{reading.over}")
        if reaching(reading, plan.sample) < FEWEST_BEYOND:
            yield words("partial.methods.floor")
        yield from [words("partial.methods.pairs")] * (len(analysis.markers) > 1)
        yield from [words("resampling.methods.holm")] * (len(analysis.markers) > 2)


def _record(analysis: Analysis, record: Record, is_reported: bool) -> None:
    if not is_reported:
        return
    reading, found = _reading(analysis), _read(analysis)
    for entry, area, plain in zip(record["markers"], found.estimates, found.percentile_cis, strict=True):
        standardized = _standardized(reading, area)
        entry["partial"] = {
            "over": reading.over,
            "range": (reading.low, reading.high),
            "area": area.value,
            "ci": area.ci,
            "ci_percentile": plain,
            "standardized": standardized.value,
            "standardized_ci": standardized.ci,
        }
    record["partial_comparisons"] = pair_records(analysis, found.pairs)


SECTION = Section(
    "partial",
    "inference",
    _blocks,
    applies=lambda analysis: analysis.settings.partial is not None,
    controls=("partial", "partial_over"),
    findings=_findings,
    methods=_methods,
    record=_record,
)
