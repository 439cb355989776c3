"""Harrell's C in words and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import ci_head, marker_name, proportion_phrase
from rocwise.analyses.common.timeline import in_series
from rocwise.analyses.concordance.results import Concordances
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate

_MOST_QUOTED = 3


def blocks(result: Concordances, words: Translator) -> Iterator[Block]:
    style = words.style
    head = [words("common.marker"), words("horizons.concordance.harrell"), ci_head(result.confidence, words)]
    rows = [
        [marker_name(marker), style.proportion(value), style.interval(ci), style.fine(se), style.p_value(p)]
        for marker, value, se, ci, p in result.markers.values()
    ]
    notes = [words("horizons.concordance.note"), *_competing(result, words)]
    yield ReportTable(
        words("horizons.concordance.title"),
        [*head, formula("SE", italic=True), style.p_head],
        rows,
        join(notes),
        guide="survival",
        name="concordance",
    )


def _competing(result: Concordances, words: Translator) -> list[Text]:
    return [words("horizons.concordance.competing")] * result.timeline.has_competing


def findings(result: Concordances, words: Translator) -> Iterator[Text]:
    found = list(result.markers.values())
    quoted = found if len(found) <= _MOST_QUOTED else [max(found, key=lambda each: each.harrell)]
    estimates = [Estimate(each.harrell, each.ci) for each in quoted]
    places = words.style.quoted_places(*estimates)
    items = [
        words(
            "horizons.concordance.of_marker",
            estimate=proportion_phrase(estimate, result.confidence, words, places),
            marker=each.marker.label,
        )
        for each, estimate in zip(quoted, estimates, strict=True)
    ]
    key = "horizons.concordance.findings" if quoted is found else "horizons.concordance.largest"
    yield words(key, values=in_series(items, words))


def methods(result: Concordances, words: Translator) -> Iterator[Text]:
    yield words("horizons.concordance.methods")
    yield from _competing(result, words)
