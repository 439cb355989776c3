"""Phrases that many reports share."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol, TypeAlias, TypeVar

from rocwise.arrays import Indices
from rocwise.data.study import Marker
from rocwise.data.study.scores import Scores
from rocwise.document import numerals
from rocwise.document.blocks import Block, Button, ByMarker, Caution
from rocwise.document.text import Run, Text, formula, name
from rocwise.i18n import Translator
from rocwise.problems import Notice
from rocwise.stats.intervals import Estimate, Interval


class _OfMarker(Protocol):
    @property
    def marker(self) -> Marker: ...


Row = TypeVar("Row", bound=_OfMarker)
Counts: TypeAlias = tuple[float, float]  # the numerator and denominator of a rate

SIGNS = {"high": "≥ ", "low": "≤ "}


def marker_name(marker: Marker) -> Text:
    return name(marker.label)


def ci_head(confidence: float, words: Translator) -> Text:
    """Such as "95% CI"."""
    return words("common.ci", level=numerals.percent(confidence))


def ci_phrase(ci: Interval, confidence: float, words: Translator, places: int | None = None) -> Text:
    """Such as "95% CI [.76, .88]", standing alone. After its estimate, use `quoted`."""
    interval = words.style.interval(ci, words.style.sentence_places if places is None else places)
    return words.style.labelled(ci_head(confidence, words), interval)


def proportion_cell(estimate: Estimate, words: Translator, places: int | None = None) -> Text:
    """Such as ".812 [.674, .911]" or "0.81 (0.67–0.91)", for a table."""
    return words.style.cell(words.style.proportion(estimate.value, places), words.style.interval(estimate.ci, places))


def rate_cell(estimate: Estimate, words: Translator, counts: Counts | None = None) -> Text:
    """Such as ".766 [.667, .847]" or "76.6% (72/94) [66.7%–84.7%]", for a table."""
    style = words.style
    return style.cell(style.counted_rate(estimate.value, counts), style.interval(estimate.ci, form=style.rate))


def number_cell(estimate: Estimate, words: Translator, places: int = 2) -> Text:
    """Such as "3.52 [2.10, 5.90]", for a table."""
    interval = words.style.interval(estimate.ci, places, numerals.number)
    return words.style.cell(numerals.number(estimate.value, places), interval)


def with_unit(value: Text, unit: str) -> Text:
    """Such as "2.35 mg/dL"."""
    if not unit:
        return value
    (run,) = name(unit)
    if unit == "%":
        return (*value, run)
    return (*value, Run(" ", isolate="ltr" if run.isolate == "ltr" else None), run)


def name_and_unit(label: str, unit: str, words: Translator) -> Text:
    """Such as "Bilirubin (mg/dL)", for an axis or a row of values."""
    return words("common.with_unit", name=label, unit=unit) if unit else name(label)


def score_text(source: Scores, value: float, places: int) -> Text:
    """A value as its column gives it: a number, a level, or such as "< 0.05" beyond a detection limit."""
    if source.levels:
        return name(source.levels[int(value) - 1])
    for sign, limit, stand_in in zip("<>", source.measured, source.tied_at, strict=True):
        if value == stand_in and math.isfinite(limit):
            return signed({"<": "≤ ", ">": "≥ "}[sign] if limit == stand_in else f"{sign} ", numerals.exact(limit))
    return numerals.number(value, places)


def threshold_text(marker: Marker, threshold: float) -> Text:
    return _threshold_at(marker, marker.curve.point(threshold), threshold)


def threshold_texts(marker: Marker, points: Indices) -> list[Text]:
    thresholds = zip(points.tolist(), marker.curve.thresholds(points).tolist(), strict=True)
    return [_threshold_at(marker, point, threshold) for point, threshold in thresholds]


def _threshold_at(marker: Marker, point: int, threshold: float) -> Text:
    shown = numerals.threshold(threshold, partial(marker.curve.falls_at, point))
    return numerals.in_percent(shown) if marker.is_share and math.isfinite(threshold) else shown


def typed_threshold(marker: Marker, threshold: float) -> str:
    """A threshold as a control holds it."""
    return threshold_text(marker, threshold)[0].text.replace("−", "-")


def rule(marker: Marker, threshold: float) -> Text:
    """Such as "≥ 10.5 mg/dL"."""
    return with_unit(signed(SIGNS[marker.direction], threshold_text(marker, threshold)), marker.unit)


def plain_rule(marker: Marker, threshold: float, words: Translator) -> Text:
    """Such as "11 or more", where that says more than the threshold of whole or ordinal scores."""
    if not marker.is_whole or not math.isfinite(threshold):
        return ()
    edge = math.ceil(threshold) if marker.direction == "high" else math.floor(threshold)
    if 1 <= edge <= len(marker.source.levels):
        return words(f"common.level_rule.{marker.direction}", level=marker.source.levels[edge - 1])
    return () if edge == threshold else words(f"common.rule.{marker.direction}", score=numerals.exact(edge))


def full_rule(marker: Marker, threshold: float, words: Translator) -> Text:
    """Such as "≥ 10.5 (11 or more)", or a yes/no test's positive result."""
    if marker.binary is not None and marker.binary.is_split_by(threshold):
        word = marker.source.word_for(marker.binary.positive)
        return words("yes_no.result", value=word) if word else numerals.exact(marker.binary.positive)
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


def quoted(value: Text, interval: Text, label: Text, words: Translator) -> Text:
    """An estimate with its interval, for a sentence. `label` is `ci_head`, or such as "unadjusted 95% CI"."""
    if interval[0].text == numerals.UNDEFINED:
        return value
    return words.style.quoted(value, words.style.labelled(label, interval))


def interval_label(confidence: float, words: Translator, tests: int = 1) -> Text:
    return unadjusted_ci(ci_head(confidence, words), tests, words)


def proportion_phrase(
    estimate: Estimate, confidence: float, words: Translator, places: int | None = None, *, tests: int = 1
) -> Text:
    """Such as ".81, 95% CI [.67, .91]" or "0.81 (95% CI, 0.67–0.91)". `tests` is as in `unadjusted_ci`."""
    style = words.style
    places = style.quoted_places(estimate) if places is None else places
    label = interval_label(confidence, words, tests)
    return quoted(style.proportion(estimate.value, places), style.interval(estimate.ci, places), label, words)


def rate_phrase(
    estimate: Estimate, confidence: float, words: Translator, counts: Counts | None = None, places: int | None = None
) -> Text:
    """Such as ".77, 95% CI [.67, .85]" or "76.6% (72/94; 95% CI, 66.7%–84.7%)"."""
    style = words.style
    places = style.quoted_places(estimate) if places is None else places
    value, interval = (
        style.counted_rate(estimate.value, counts, places),
        style.interval(estimate.ci, places, style.rate),
    )
    return quoted(value, interval, ci_head(confidence, words), words)


def rate_difference_phrase(estimate: Estimate, confidence: float, words: Translator, *, tests: int = 1) -> Text:
    """Such as ".05, 95% CI [−.01, .12]" or "5.3 percentage points (95% CI, −1.2 to 11.8)"."""
    style, places = words.style, words.style.quoted_places(estimate)
    value = style.rate_difference(estimate.value, places)
    value = words("common.percentage_points", value=value) if style.rates_in_percent else value
    interval = style.interval(estimate.ci, places, style.rate_difference)
    return quoted(value, interval, interval_label(confidence, words, tests), words)


def number_phrase(estimate: Estimate, confidence: float, words: Translator, places: int = 2) -> Text:
    """Such as "3.52, 95% CI [2.10, 5.90]" or "3.52 (95% CI, 2.10–5.90)"."""
    interval = words.style.interval(estimate.ci, places, numerals.number)
    return quoted(numerals.number(estimate.value, places), interval, ci_head(confidence, words), words)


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
