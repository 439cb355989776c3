"""Sensitivity at a fixed specificity, and specificity at a fixed sensitivity."""

from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.resampling.plan import plan_cautions, plan_sentence
from rocwise.sections.resampling.readings import Readings, pair_findings, pair_records, pair_table, read, reading_plan
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import marker_name, share_cell, share_phrase
from rocwise.stats.reading_intervals import FEWEST_BEYOND, group_sizes, rate_estimate
from rocwise.stats.readings import Rate, RateAt

_OTHER = {"specificity": "sensitivity", "sensitivity": "specificity"}


def _readings(analysis: Analysis) -> list[RateAt]:
    settings = analysis.settings
    asked: dict[Rate, float | None] = {"specificity": settings.at_specificity, "sensitivity": settings.at_sensitivity}
    return [RateAt(fixed, value) for fixed, value in asked.items() if value is not None]


def _read(analysis: Analysis) -> dict[RateAt, Readings]:
    return {reading: read(analysis, reading, rate_estimate) for reading in _readings(analysis)}


def _phrase(key: str, reading: RateAt, words: Words, **slots: object) -> Text:
    return words(f"fixed_rates.{reading.fixed}.{key}", value=apa.percent(reading.value), **slots)


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    results, plan = _read(analysis), reading_plan(analysis)
    yield Table(
        words("fixed_rates.title"),
        [words("common.marker"), *(_phrase("head", reading, words) for reading in results)],
        [
            [marker_name(analysis, marker), *(share_cell(found.estimates[marker.index]) for found in results.values())]
            for marker in analysis.markers
        ],
        words("fixed_rates.note", level=apa.percent(analysis.settings.confidence)),
        guide="partial",
        name="fixed_rates",
    )
    for reading in results:
        if (1 - reading.value) * group_sizes(analysis.study.sample, reading.fixed)[0] < FEWEST_BEYOND:
            yield caution(Notice(f"fixed_rates.{reading.fixed}.thin", value=apa.percent(reading.value)), words)
    yield from plan_cautions(analysis, plan, words)
    for reading, found in results.items():
        name = f"at_{reading.fixed}_comparisons"
        yield from pair_table(analysis, found.pairs, _phrase("pairs", reading, words), name, "z", words)


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    for reading, found in _read(analysis).items():
        for marker, rate in zip(analysis.markers, found.estimates, strict=True):
            phrase = share_phrase(rate, analysis.settings.confidence, words)
            yield _phrase("finding", reading, words, marker=marker_name(analysis, marker), rate=phrase)
        yield from pair_findings(analysis, found.pairs, _phrase("measure", reading, words), words)


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    yield words("fixed_rates.methods.reading")
    if (plan := reading_plan(analysis)) is not None:
        yield plan_sentence(plan, words)
        yield words("fixed_rates.methods.interval")
        yield from [words("fixed_rates.methods.pairs")] * (len(analysis.markers) > 1)
        yield from [words("resampling.methods.holm")] * (len(analysis.markers) > 2)


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    for (fixed, value), found in _read(analysis).items():
        for entry, rate, plain in zip(record["markers"], found.estimates, found.percentile_cis, strict=True):
            entry[f"at_{fixed}"] = {fixed: value, _OTHER[fixed]: rate.value, "ci": rate.ci, "ci_percentile": plain}
        record[f"at_{fixed}_comparisons"] = pair_records(analysis, found.pairs)


SECTION = Section(
    "fixed_rates",
    "inference",
    _blocks,
    applies=lambda analysis: bool(_readings(analysis)),
    controls=("at_specificity", "at_sensitivity"),
    findings=_findings,
    methods=_methods,
    record=_record,
)
