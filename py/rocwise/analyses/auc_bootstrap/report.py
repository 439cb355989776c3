"""The bootstrap intervals in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.auc_bootstrap.results import BootstrappedAucs
from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.phrases import cautions, ci_head, ci_phrase, marker_name, quoted_places
from rocwise.document.blocks import Block, ReportTable
from rocwise.document.text import Text, formula
from rocwise.i18n import Translator


def blocks(result: BootstrappedAucs, words: Translator) -> Iterator[Block]:
    ci = ci_head(result.confidence, words)
    heads = [words(f"resampling.bootstrap.head.{key}", ci=ci) for key in ("se", "ci", "quoted")]
    rows = [
        [
            marker_name(marker),
            *map(words.style.proportion, (found.value, se)),
            *map(words.style.interval, (found.ci, quoted)),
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
    for marker, (value, ci), *_ in result.markers:
        if not math.isnan(ci.low):
            phrase = ci_phrase(ci, result.confidence, words, quoted_places(value, *ci))
            yield words("resampling.bootstrap.finding", marker=marker_name(marker), ci=phrase)


def methods(result: BootstrappedAucs, words: Translator) -> Iterator[Text]:
    yield plan_sentence(result.bootstrap, words)
    yield words("resampling.bootstrap.methods")
