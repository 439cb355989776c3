"""The cut-offs at a horizon in words, a table and figures."""

import math
from collections.abc import Iterator
from functools import partial

from rocwise.analyses.common.phrases import cautions, full_rule, marker_name, rate_cell, rate_phrase
from rocwise.analyses.cutoffs.report import criterion_name
from rocwise.analyses.horizon_cutoffs.figure import course_figure, log_rank_phrase
from rocwise.analyses.horizon_cutoffs.results import RATES, HorizonCutoff, HorizonCutoffs
from rocwise.document import numerals
from rocwise.document.blocks import Block, ByMarker, ReportTable
from rocwise.document.text import Text, join
from rocwise.i18n import Translator

_MOST_FIGURES = 6


def blocks(result: HorizonCutoffs, words: Translator) -> Iterator[Block]:
    if result.markers:
        yield _table(result, words)
    yield from cautions(result.notices, words)
    figures = {name: partial(_figure, result, each, words) for name, each in result.markers.items()}
    yield ByMarker(figures, _MOST_FIGURES)


def _figure(result: HorizonCutoffs, cutoff: HorizonCutoff, words: Translator) -> list[Block]:
    return [course_figure(result, cutoff, words)]


def _table(result: HorizonCutoffs, words: Translator) -> ReportTable:
    head = [words("common.marker"), words("cutoff.positive_if"), words("horizon_cutoffs.positive")]
    rows = [
        [
            marker_name(each.marker),
            full_rule(each.marker, each.threshold, words),
            numerals.count(each.positive.size if each.positive else 0),
            *(rate_cell(getattr(each, rate), words) for rate in RATES),
        ]
        for each in result.markers.values()
    ]
    time = result.timeline.at(result.time, words)
    note = words("horizon_cutoffs.note", time=time, level=numerals.percent(result.confidence))
    return ReportTable(
        words("horizon_cutoffs.title", time=time),
        [*head, *(words(f"common.{rate}") for rate in RATES)],
        rows,
        join([*_bases(result, words), note]),
        guide="survival",
        name="cutoffs",
        worded=(1,),
        is_stacked=True,
    )


def _bases(result: HorizonCutoffs, words: Translator) -> Iterator[Text]:
    found = result.markers.values()
    if fixed := [each.marker.label for each in found if each.basis == "prespecified"]:
        yield words("cutoff.methods.fixed", markers=fixed, count=len(fixed))
    if any(each.basis == "chosen" for each in found):
        time = result.timeline.at(result.time, words)
        yield words("horizon_cutoffs.methods.chosen", criterion=criterion_name(result.criterion, words), time=time)


def findings(result: HorizonCutoffs, words: Translator) -> Iterator[Text]:
    """Of one marker: a prespecified cut-off before others, and then the largest Youden's index."""
    if not result.markers:
        return
    cutoff = max(
        result.markers.values(),
        key=lambda each: (each.basis == "prespecified", each.sensitivity.value + each.specificity.value),
    )
    places = words.style.quoted_places(*(getattr(cutoff, rate) for rate in RATES))
    rates = {rate: rate_phrase(getattr(cutoff, rate), result.confidence, words, places=places) for rate in RATES}
    yield words(
        f"horizon_cutoffs.findings.{cutoff.basis}",
        marker=cutoff.marker.label,
        rule=full_rule(cutoff.marker, cutoff.threshold, words),
        time=result.timeline.at(result.time, words),
        sensitivity=rates["sensitivity"],
        specificity=rates["specificity"],
    )
    if not math.isnan(cutoff.ppv.value + cutoff.npv.value):
        yield words("horizon_cutoffs.predictive", ppv=rates["ppv"], npv=rates["npv"])
    if cutoff.log_rank is not None and not math.isnan(cutoff.log_rank.p):
        key = "horizon_cutoffs.differed" if cutoff.log_rank.p < 1 - result.confidence else "horizon_cutoffs.unclear"
        yield words(key, test=log_rank_phrase(cutoff, words))


def methods(result: HorizonCutoffs, words: Translator) -> Iterator[Text]:
    found = result.markers.values()
    if not found:
        return
    yield from _bases(result, words)
    yield words(
        "horizon_cutoffs.methods.incidence" if result.timeline.has_competing else "horizon_cutoffs.methods.rates"
    )
    yield words("horizon_cutoffs.methods.intervals")
    if any(each.log_rank for each in found):
        yield words("horizon_cutoffs.methods.log_rank")
    if any(each.basis == "chosen" for each in found):
        yield words("horizon_cutoffs.methods.untested")
