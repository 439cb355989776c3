"""How a report words its resampling, and the paired comparisons that come from it."""

import math
from collections.abc import Iterator, Sequence

from rocwise.analyses.common.phrases import ci_head, ci_phrase, pair_names, unadjusted_ci
from rocwise.analyses.result import StudyResult
from rocwise.document import numerals
from rocwise.document.blocks import ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference
from rocwise.stats.resampling import BootstrapSpec

_MOST_IN_PROSE = 6


def plan_sentence(plan: BootstrapSpec, words: Translator) -> Text:
    design = "rows" if plan.sample.clusters is None else "subjects"
    return words(f"resampling.methods.{design}", resamples=plan.resamples, seed=str(plan.seed))


def _names(result: StudyResult, pair: Difference) -> dict[str, Text]:
    return pair_names(result.scope.markers[pair.first], result.scope.markers[pair.second])


def pair_table(
    result: StudyResult, pairs: Sequence[Difference], title: Text, name: str, symbol: str, words: Translator
) -> Iterator[ReportTable]:
    if not pairs:
        return
    notes = [words("resampling.pairs.note", symbol=formula(symbol, italic=True))]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    notes += [words("resampling.pairs.untested")] * any(pair.se == 0 for pair in pairs)
    heads = [words("comparison.pair"), words("comparison.difference"), ci_head(result.confidence, words)]
    heads += [formula(symbol, italic=True), formula("p", italic=True), words("comparison.p_holm")]
    rows = Rows(
        pairs,
        lambda pair: [
            words("comparison.minus", **_names(result, pair)),
            words.style.proportion(pair.difference),
            words.style.interval(pair.ci),
            numerals.number(pair.z),
            *map(words.style.p_value, (pair.p, pair.p_holm)),
        ],
    )
    yield ReportTable(title, heads, rows, join(notes), guide="partial", name=name)


def pair_findings(result: StudyResult, pairs: Sequence[Difference], measure: Text, words: Translator) -> Iterator[Text]:
    confidence = result.confidence
    if len(pairs) > _MOST_IN_PROSE:
        differing = sum(pair.p_holm < 1 - confidence for pair in pairs)
        yield words("resampling.pairs.many", measure=measure, total=len(pairs), differing=differing)
        return
    for pair in (pair for pair in pairs if not math.isnan(pair.ci.low)):
        verdict = "unclear" if pair.p_holm >= 1 - confidence else "larger" if pair.difference > 0 else "smaller"
        yield words(
            f"resampling.pairs.{verdict}",
            measure=measure,
            **_names(result, pair),
            difference=words.style.proportion(pair.difference),
            ci=unadjusted_ci(ci_phrase(pair.ci, confidence, words, 3), len(pairs), words),
            p=adjusted_p(pair.p_holm, len(pairs), words),
        )


def adjusted_p(p_holm: float, tests: int, words: Translator) -> Text:
    return (
        words("resampling.adjusted", p=words.style.p_equation(p_holm)) if tests > 1 else words.style.p_equation(p_holm)
    )
