"""Calibration in words and a table, beside its plots."""

import math
from collections.abc import Iterator

from rocwise.analyses.calibration.plot import calibration_figure
from rocwise.analyses.calibration.results import MEASURES, Calibrations
from rocwise.analyses.common.phrases import (
    cautions,
    marker_name,
    number_cell,
    number_phrase,
    proportion_cell,
    proportion_phrase,
)
from rocwise.analyses.common.regression_phrases import in_sentence
from rocwise.document import numerals
from rocwise.document.blocks import Block, Group, ReportTable
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.stats.calibration import Calibration
from rocwise.stats.intervals import Estimate


def blocks(result: Calibrations, words: Translator) -> Iterator[Block]:
    if not result.markers:
        return
    figures: list[Block] = [calibration_figure(result, found, words) for found in result.markers]
    numbers: list[Block] = [_table(result, words), *cautions(result.notices, words)]
    if len(figures) == 1:
        yield Group([*figures, Group(numbers, "stack")])
    else:
        yield from numbers
        yield from (Group(figures[start : start + 2]) for start in range(0, len(figures), 2))


def _table(result: Calibrations, words: Translator) -> ReportTable:
    def cell(found: Calibration, measure: str) -> Text:
        estimate: Estimate = getattr(found, measure)
        if math.isnan(estimate.value):
            return numerals.number(math.nan)
        return proportion_cell(estimate, words) if measure.endswith("brier") else number_cell(estimate, words)

    rows = [
        [
            words(f"calibration.measures.{measure}"),
            numerals.count(measure not in ("intercept", "brier")),
            *(cell(found, measure) for _, found, _ in result.markers),
        ]
        for measure in MEASURES
    ]
    head = [words("calibration.head.measure"), words("calibration.head.ideal")]
    head += [marker_name(marker) for marker, _, _ in result.markers]
    note = words("calibration.note", level=numerals.percent(result.confidence))
    return ReportTable(words("calibration.title"), head, rows, note, guide="calibration", name="calibration")


def findings(result: Calibrations, words: Translator) -> Iterator[Text]:
    confidence = result.confidence

    def phrase(estimate: Estimate) -> Text:
        return number_phrase(estimate, confidence, words)

    for marker, found, _ in result.markers:
        name = in_sentence(marker, words)
        if not math.isnan(found.slope.value):
            yield words(
                "calibration.findings.fit", marker=name, intercept=phrase(found.intercept), slope=phrase(found.slope)
            )
        if marker.is_model:  # it has sentences enough; the rest is in the table
            continue
        yield words(
            "calibration.findings.overall",
            marker=name,
            ratio=phrase(found.observed_expected),
            brier=proportion_phrase(found.brier, confidence, words),
            scaled=proportion_phrase(found.scaled_brier, confidence, words),
        )


def methods(result: Calibrations, words: Translator) -> Iterator[Text]:
    if result.markers:
        yield words("calibration.methods.measures")
        if any(found.certain for _, found, _ in result.markers):
            yield words("calibration.methods.certain")
        if result.is_clustered:
            yield words("calibration.methods.clustered")
