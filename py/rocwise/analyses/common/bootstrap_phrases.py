"""How a report words its resampling, and the paired comparisons that come from it."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.common.brevity import how_many, most_in_prose
from rocwise.analyses.common.phrases import (
    ci_head,
    pair_names,
    proportion_phrase,
    rate_difference_phrase,
)
from rocwise.analyses.result import StudyResult
from rocwise.document import numerals
from rocwise.document.blocks import ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference
from rocwise.stats.intervals import Estimate
from rocwise.stats.resampling import BootstrapSpec

_MOST_IN_PROSE = 6


def plan_sentence(plan: BootstrapSpec, words: Translator) -> Text:
    design = "rows" if plan.sample.clusters is None else "subjects"
    return words(f"resampling.methods.{design}", resamples=plan.resamples, seed=str(plan.seed))


def _names(result: StudyResult, pair: Difference) -> dict[str, Text]:
    return pair_names(result.scope.markers[pair.first], result.scope.markers[pair.second])


def pair_table(
    result: StudyResult,
    pairs: Sequence[Difference],
    title: Text,
    name: str,
    symbol: str,
    words: Translator,
    *,
    are_rates: bool = False,
) -> Iterator[ReportTable]:
    if not pairs:
        return
    notes = [words("resampling.pairs.note", symbol=formula(symbol, italic=True))]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    notes += [words("resampling.pairs.untested")] * any(pair.se == 0 for pair in pairs)
    notes += [words("resampling.pairs.points")] * (are_rates and words.style.rates_in_percent)
    form = words.style.rate_difference if are_rates else words.style.proportion
    heads = [words("comparison.pair"), words("comparison.difference"), ci_head(result.confidence, words)]
    heads += [formula(symbol, italic=True), words.style.p_head, words("comparison.p_holm")]
    rows = Rows(
        pairs,
        lambda pair: [
            words("comparison.minus", **_names(result, pair)),
            form(pair.difference, words.style.fine_places),
            words.style.interval(pair.ci, words.style.fine_places, form),
            numerals.number(pair.z),
            *map(words.style.p_value, (pair.p, pair.p_holm)),
        ],
    )
    yield ReportTable(title, heads, rows, join(notes), guide="partial", name=name)


def pair_findings(
    result: StudyResult, pairs: Sequence[Difference], measure: Text, words: Translator, *, are_rates: bool = False
) -> Iterator[Text]:
    confidence = result.confidence
    if len(pairs) > most_in_prose(result.scope, _MOST_IN_PROSE, words):
        differing = sum(pair.p_holm < 1 - confidence for pair in pairs)
        yield words("resampling.pairs.many", measure=measure, total=len(pairs), differing=how_many(differing, words))
        return
    for pair in (pair for pair in pairs if not math.isnan(pair.ci.low)):
        verdict = "unclear" if pair.p_holm >= 1 - confidence else "larger" if pair.difference > 0 else "smaller"
        estimate = Estimate(pair.difference, pair.ci)
        difference = (
            rate_difference_phrase(estimate, confidence, words, tests=len(pairs))
            if are_rates
            else proportion_phrase(estimate, confidence, words, words.style.fine_places, tests=len(pairs))
        )
        yield words(
            f"resampling.pairs.{verdict}",
            measure=measure,
            **_names(result, pair),
            difference=words.style.tested(difference, adjusted_p(pair.p_holm, len(pairs), words)),
        )


def adjusted_p(p_holm: float, tests: int, words: Translator) -> Text:
    return (
        words("resampling.adjusted", p=words.style.p_equation(p_holm)) if tests > 1 else words.style.p_equation(p_holm)
    )
