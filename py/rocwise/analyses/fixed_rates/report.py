"""Rates at a fixed point, in words and tables."""

from collections.abc import Iterator

from rocwise.analyses.common.bootstrap_phrases import pair_findings, pair_table, plan_sentence
from rocwise.analyses.common.phrases import cautions, marker_name, rate_cell, rate_phrase
from rocwise.analyses.fixed_rates.results import FixedRates
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.stats.curve_statistics import RateAt


def _phrase(key: str, at: RateAt, words: Translator, **slots: object) -> Text:
    return words(f"fixed_rates.{at.fixed}.{key}", value=numerals.percent(at.value), **slots)


def blocks(result: FixedRates, words: Translator) -> Iterator[Block]:
    yield ReportTable(
        words("fixed_rates.title"),
        [words("common.marker"), *(_phrase("head", at, words) for at in result.rates)],
        [
            [
                marker_name(marker),
                *(rate_cell(found.estimates[marker.index], words) for found in result.rates.values()),
            ]
            for marker in result.scope.markers
        ],
        words("fixed_rates.note", level=numerals.percent(result.confidence)),
        guide="partial",
        name="fixed_rates",
    )
    yield from cautions(result.notices, words)
    for at, found in result.rates.items():
        name = f"at_{at.fixed}_comparisons"
        yield from pair_table(result, found.pairs, _phrase("pairs", at, words), name, "z", words, are_rates=True)


def findings(result: FixedRates, words: Translator) -> Iterator[Text]:
    for at, found in result.rates.items():
        places = words.style.quoted_places(*found.estimates)
        rates = (
            words(
                "brief.value_of",
                value=rate_phrase(rate, result.confidence, words, places=places),
                marker=marker_name(marker),
            )
            for marker, rate in zip(result.scope.markers, found.estimates, strict=True)
        )
        yield _phrase("finding", at, words, rates=words.listing(rates))
        yield from pair_findings(result, found.pairs, _phrase("measure", at, words), words, are_rates=True)


def methods(result: FixedRates, words: Translator) -> Iterator[Text]:
    yield words("fixed_rates.methods.reading")
    if (plan := result.bootstrap) is not None:
        yield plan_sentence(plan, words)
        yield words("fixed_rates.methods.interval")
        yield from [words("fixed_rates.methods.pairs")] * (len(result.scope.markers) > 1)
        yield from [words("resampling.methods.holm")] * (len(result.scope.markers) > 2)
