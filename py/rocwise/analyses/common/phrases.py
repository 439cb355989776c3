"""Phrases that many reports share."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, TypeVar

from rocwise.arrays import Indices
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, Button, ByMarker, Caution
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator
from rocwise.problems import Notice
from rocwise.stats.curve import Curve
from rocwise.stats.intervals import Estimate, Interval


class _OfMarker(Protocol):
    @property
    def marker(self) -> Marker: ...


Row = TypeVar("Row", bound=_OfMarker)

SIGNS = {"high": "≥ ", "low": "≤ "}


def marker_name(marker: Marker) -> Text:
    return name(marker.label)


def ci_head(confidence: float, words: Translator) -> Text:
    """Such as "95% CI"."""
    return words("common.ci", level=numerals.percent(confidence))


def ci_phrase(ci: Interval, confidence: float, words: Translator, places: int = 2) -> Text:
    """Such as "95% CI [.76, .88]", for a sentence."""
    return join([ci_head(confidence, words), words.style.interval(ci, places)])


def proportion_cell(estimate: Estimate, words: Translator) -> Text:
    """Such as ".812 [.674, .911]", for a table."""
    return _with_interval(words.style.proportion(estimate.value), words.style.interval(estimate.ci))


def number_cell(estimate: Estimate, words: Translator, places: int = 2) -> Text:
    """Such as "3.52 [2.10, 5.90]", for a table."""
    return _with_interval(
        numerals.number(estimate.value, places), words.style.interval(estimate.ci, places, numerals.number)
    )


def _with_interval(value: Text, interval: Text) -> Text:
    return value + formula(" ") + interval


def threshold_text(marker: Marker, threshold: float) -> Text:
    return numerals.threshold(threshold, partial(marker.curve.falls_at, marker.curve.point(threshold)))


def threshold_texts(curve: Curve, points: Indices) -> list[Text]:
    thresholds = zip(points.tolist(), curve.thresholds(points).tolist(), strict=True)
    return [numerals.threshold(threshold, partial(curve.falls_at, point)) for point, threshold in thresholds]


def typed_threshold(marker: Marker, threshold: float) -> str:
    """A threshold as a control holds it."""
    return threshold_text(marker, threshold)[0].text.replace("−", "-")


def rule(marker: Marker, threshold: float) -> Text:
    """Such as "≥ 10.5"."""
    return signed(SIGNS[marker.direction], threshold_text(marker, threshold))


def plain_rule(marker: Marker, threshold: float, words: Translator) -> Text:
    """Such as "11 or more", where scores are whole or ordinal; else nothing."""
    if not marker.is_whole or not math.isfinite(threshold):
        return ()
    edge = math.ceil(threshold) if marker.direction == "high" else math.floor(threshold)
    if 1 <= edge <= len(marker.source.levels):
        return words(f"common.level_rule.{marker.direction}", level=marker.source.levels[edge - 1])
    return words(f"common.rule.{marker.direction}", score=edge)


def full_rule(marker: Marker, threshold: float, words: Translator) -> Text:
    """Such as "≥ 10.5 (11 or more)"."""
    plainly = plain_rule(marker, threshold, words)
    if plainly and marker.source.levels:
        return plainly
    return (
        words("common.full_rule", rule=rule(marker, threshold), plainly=plainly) if plainly else rule(marker, threshold)
    )


def quoted_places(value: float, low: float, high: float) -> int:
    """Two places in a sentence, or three where two would turn a near miss into 0 or 1, or hide an interval's width."""
    is_near_edge = any(0 < abs(each) < 0.005 or 0.995 <= each < 1 for each in (value, low, high))
    return 3 if is_near_edge or high - low < 0.02 else 2


def quoted_proportion(estimate: Estimate, words: Translator) -> Text:
    return words.style.proportion(estimate.value, quoted_places(estimate.value, *estimate.ci))


def proportion_phrase(estimate: Estimate, confidence: float, words: Translator) -> Text:
    """Such as ".81, 95% CI [.67, .91]", for a sentence."""
    if math.isnan(estimate.ci.low):
        return quoted_proportion(estimate, words)
    places = quoted_places(estimate.value, *estimate.ci)
    return join([quoted_proportion(estimate, words), ci_phrase(estimate.ci, confidence, words, places)], ", ")


def cautions(notices: Iterable[Notice], words: Translator) -> list[Caution]:
    return [caution(notice, words) for notice in notices]


def caution(notice: Notice, words: Translator, *, is_error: bool = False) -> Caution:
    buttons = [Button(fix.label(words), fix.changes) for fix in notice.fixes]
    return Caution(notice.text(words), notice.code, buttons, is_error)


def for_each_marker(
    rows: Iterable[Row], blocks: Callable[[Row], Iterable[Block]], most_printed: int | None = None
) -> ByMarker:
    return ByMarker({row.marker.name: partial(blocks, row) for row in rows}, most_printed)


def signed(sign: str, threshold: Text) -> Text:
    """Such as "< 10.5"."""
    return formula(sign) + tuple(run._replace(is_threshold=True) for run in threshold)


def pair_names(first: Marker, second: Marker) -> dict[str, Text]:
    return {"first": marker_name(first), "second": marker_name(second)}


def unadjusted_ci(phrase: Text, tests: int, words: Translator) -> Text:
    """Beside an adjusted p, an interval says that it is not adjusted, since the two can disagree."""
    return words("comparison.findings.unadjusted", ci=phrase) if tests > 1 else phrase
