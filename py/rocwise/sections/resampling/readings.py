"""What partial areas and rates at a fixed point share: their resampling, and their paired comparison."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.sections.resampling.pairs import pair_names
from rocwise.sections.resampling.plan import default_plan
from rocwise.sections.section import Record
from rocwise.sections.wording import ci_head, ci_phrase
from rocwise.stats.bootstrapped import Bootstrapped, Reading, bootstrap, observed, paired_differences
from rocwise.stats.comparison import Difference
from rocwise.stats.curve import Sample
from rocwise.stats.intervals import NO_INTERVAL, Estimate, Interval
from rocwise.stats.resampling import Plan

R = TypeVar("R", bound=Reading)

_MOST_ROWS_WITHOUT_ASKING = 100_000
_MOST_IN_PROSE = 6
_MOST_ON_SCREEN = 200


class Readings(NamedTuple):
    """One entry per marker. Without resampling there are no intervals and no pairs."""

    estimates: list[Estimate]
    percentile_cis: list[Interval]
    pairs: list[Difference]


def reading_plan(analysis: Analysis) -> Plan | None:
    return default_plan(analysis, _MOST_ROWS_WITHOUT_ASKING)


def read(analysis: Analysis, reading: R, estimate: Callable[[Bootstrapped, R, Sample, float], Estimate]) -> Readings:
    rankings, confidence = tuple(marker.ranking for marker in analysis.markers), analysis.settings.confidence
    if (plan := reading_plan(analysis)) is None:
        values = [analysis.memo(observed, reading, ranking) for ranking in rankings]
        return Readings([Estimate(value, NO_INTERVAL) for value in values], [NO_INTERVAL] * len(values), [])
    found = analysis.memo.job(bootstrap, plan, rankings, reading)
    return Readings(
        [estimate(each, reading, plan.sample, confidence) for each in found],
        [each.estimate(confidence).ci for each in found],
        paired_differences(found, confidence),
    )


def _names(analysis: Analysis, pair: Difference) -> dict[str, Text]:
    return pair_names(analysis, analysis.markers[pair.first], analysis.markers[pair.second])


def pair_table(
    analysis: Analysis, pairs: list[Difference], title: Text, name: str, symbol: str, words: Words
) -> Iterator[Table]:
    if not pairs:
        return
    shown, notes = (
        pairs[:_MOST_ON_SCREEN] if analysis.is_live else pairs,
        [words("resampling.pairs.note", symbol=formula(symbol, italic=True))],
    )
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    notes += [words("resampling.pairs.untested")] * any(pair.se == 0 for pair in shown)
    notes += [words("comparison.cut_short", shown=len(shown), total=len(pairs))] * (len(shown) < len(pairs))
    heads = [words("comparison.pair"), words("comparison.difference"), ci_head(analysis.settings.confidence, words)]
    heads += [formula(symbol, italic=True), formula("p", italic=True), words("comparison.p_holm")]
    rows = [
        [
            words("comparison.minus", **_names(analysis, pair)),
            apa.proportion(pair.difference),
            apa.interval(pair.ci),
            apa.number(pair.z),
            *map(apa.p_value, (pair.p, pair.p_holm)),
        ]
        for pair in shown
    ]
    yield Table(title, heads, rows, join(notes), guide="partial", name=name)


def pair_findings(analysis: Analysis, pairs: list[Difference], measure: Text, words: Words) -> Iterator[Text]:
    confidence = analysis.settings.confidence
    if len(pairs) > _MOST_IN_PROSE:
        differing = sum(pair.p_holm < 1 - confidence for pair in pairs)
        yield words("resampling.pairs.many", measure=measure, total=len(pairs), differing=differing)
        return
    for pair in (pair for pair in pairs if not math.isnan(pair.ci.low)):
        verdict = "unclear" if pair.p_holm >= 1 - confidence else "larger" if pair.difference > 0 else "smaller"
        yield words(
            f"resampling.pairs.{verdict}",
            measure=measure,
            **_names(analysis, pair),
            difference=apa.proportion(pair.difference),
            ci=unadjusted_ci(ci_phrase(pair.ci, confidence, words, 3), len(pairs), words),
            p=adjusted_p(pair.p_holm, len(pairs), words),
        )


def adjusted_p(p_holm: float, tests: int, words: Words) -> Text:
    return words("resampling.adjusted", p=apa.p_equation(p_holm)) if tests > 1 else apa.p_equation(p_holm)


def unadjusted_ci(interval: Text, tests: int, words: Words) -> Text:
    """An interval that stands beside an adjusted p can exclude 0 where that p is not significant."""
    return words("comparison.findings.unadjusted", ci=interval) if tests > 1 else interval


def pair_records(analysis: Analysis, pairs: list[Difference]) -> list[Record]:
    names = [marker.name for marker in analysis.markers]
    return [{**pair._asdict(), "first": names[pair.first], "second": names[pair.second]} for pair in pairs]
