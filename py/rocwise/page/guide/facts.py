"""The made-up example, analysed, and the numbers that the guide quotes from it."""

from functools import cache
from typing import Any

from rocwise.analyses.analysis import Analysis
from rocwise.analyses.common.phrases import plain_rule, rule
from rocwise.analyses.internal_validation.results import validated
from rocwise.data.dataset import Dataset
from rocwise.data.example import example_choices, example_columns
from rocwise.data.readers import from_columns
from rocwise.data.study import build_study
from rocwise.document import numerals
from rocwise.document.text import Text
from rocwise.i18n import Translator
from rocwise.settings import Settings
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.cutoffs import YOUDEN, Criterion
from rocwise.stats.grey_zone import zones
from rocwise.stats.resampling import DEFAULT_RESAMPLES, BootstrapSpec

NINETY_PERCENT = (Criterion("sensitivity", 0.9), Criterion("specificity", 0.9))


def column(key: str, words: Translator) -> str:
    return str(words.entry(f"example.columns.{key}.name"))


def example(words: Translator, *markers: str, **keywords: Any) -> Analysis:
    """Of markers on which cases score higher. The rows are those that the page's example analyses."""
    chosen = {column(key, words): "high" for key in markers}
    labels = {column(key, words): words.entry(f"example.columns.{key}.label") for key in markers}
    settings = Settings().changed({**example_choices(words), "markers": chosen, "labels": labels, **keywords})
    return Analysis(build_study(_complete_rows(words), settings), settings)


@cache
def _complete_rows(words: Translator) -> Dataset:
    columns = example_columns(words)
    rows = (row for row in zip(*columns.values(), strict=True) if None not in row)
    return from_columns(dict(zip(columns, map(list, zip(*rows, strict=True)), strict=True)))


def best(analysis: Analysis, criterion: Criterion = YOUDEN) -> Accuracy:
    cutoff = analysis.best(analysis.markers[0], criterion)
    assert cutoff is not None
    return cutoff.accuracy


def _post_test(ratio: float) -> float:
    """From a pre-test probability of 20%."""
    odds = ratio / 4
    return odds / (1 + odds)


def facts(words: Translator) -> dict[str, Text]:
    both, analysis = example(words, "screen_long", "screen_short"), example(words, "screen_long")
    marker, found, (pair,) = analysis.markers[0], best(analysis), both.differences
    area, curve, confidence = analysis.area(marker), marker.curve, analysis.settings.confidence
    plan = BootstrapSpec(analysis.study.sample, DEFAULT_RESAMPLES, analysis.settings.seed)
    validation = validated(analysis, plan)[0].cutoffs[YOUDEN]
    rule_out, rule_in = (best(analysis, criterion).threshold for criterion in NINETY_PERCENT)
    counts = {"cases": curve.cases, "controls": curve.controls, "total": curve.cases + curve.controls}
    counts |= {"pairs": sum(area.pairs), "wins": area.pairs.wins, "ties": area.pairs.ties}
    counts |= {"tp": found.tp, "fp": found.fp, "fn": found.fn, "tn": found.tn}
    shares = {"auc": area.auc, "se": area.se, "difference": pair.difference}
    shares |= {"sensitivity": found.sensitivity.value, "specificity": found.specificity.value}
    shares |= {"j": found.j, "validated_j": validation.j}
    intervals = {"auc_ci": area.ci, "short_ci": both.area(both.markers[1]).ci, "difference_ci": pair.ci}
    return {
        **{slot: numerals.count(value) for slot, value in counts.items()},
        **{slot: words.style.proportion(value) for slot, value in shares.items()},
        **{slot: words.style.interval(ci) for slot, ci in intervals.items()},
        "sensitivity_ci": words.style.interval(found.sensitivity.ci),
        "lr_positive": numerals.number(found.lr_positive.value),
        "lr_negative": numerals.number(found.lr_negative.value),
        "after_positive": numerals.percent(_post_test(found.lr_positive.value), 0),
        "after_negative": numerals.percent(_post_test(found.lr_negative.value), 0),
        "threshold": rule(marker, found.threshold),
        "rule": plain_rule(marker, found.threshold, words),
        "cutoff_ci": words.style.interval(validation.interval(confidence), 1, numerals.number),
        "rule_out": plain_rule(marker, rule_out, words),
        "rule_in": plain_rule(marker, rule_in, words),
        "grey_share": numerals.percent(zones(marker.ranking, NINETY_PERCENT, confidence).grey_share, 0),
    }
