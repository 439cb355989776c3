"""The bootstrap intervals in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.auc_bootstrap.results import BootstrappedAucs
from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.phrases import cautions, ci_head, marker_name
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula
from rocwise.i18n import Translator


def blocks(result: BootstrappedAucs, words: Translator) -> Iterator[Block]:
    ci = ci_head(result.confidence, words)
    heads = [words(f"resampling.bootstrap.head.{key}", ci=ci) for key in ("se", "ci", "quoted")]
    rows = [
        [
            marker_name(marker),
            *map(words.style.fine, (found.value, se)),
            *(words.style.interval(each, words.style.fine_places) for each in (found.ci, quoted)),
        ]
        for marker, found, se, quoted in result.markers
    ]
    yield ReportTable(
        words("resampling.bootstrap.title"),
        [words("common.marker"), formula("AUC"), *heads],
        rows,
        words("resampling.bootstrap.note", resamples=result.bootstrap.resamples),
        guide="intervals",
        name="bootstrap_areas",
    )
    yield from cautions(result.notices, words)


def findings(result: BootstrappedAucs, words: Translator) -> Iterator[Text]:
    found = [each for each in result.markers if not math.isnan(each[1].ci.low)]
    places = words.style.quoted_places(*(estimate for _, estimate, *_ in found))
    intervals = [
        words("brief.value_of", value=words.style.interval(estimate.ci, places), marker=marker_name(marker))
        for marker, estimate, *_ in found
    ]
    if intervals:
        yield words(
            "resampling.bootstrap.finding", ci=ci_head(result.confidence, words), intervals=words.listing(intervals)
        )


def methods(result: BootstrappedAucs, words: Translator) -> Iterator[Text]:
    yield plan_sentence(result.bootstrap, words)
    yield words("resampling.bootstrap.methods")
