"""The paired comparisons of time-dependent AUCs, and of Harrell's C, in words and a table."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, ci_head, pair_names, proportion_phrase
from rocwise.analyses.common.timeline import in_series
from rocwise.analyses.time_dependent.report import quoted_times
from rocwise.analyses.time_dependent.results import TimeDependentComparisons
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference
from rocwise.stats.intervals import Estimate


def _names(result: TimeDependentComparisons, pair: Difference) -> dict[str, Text]:
    return pair_names(result.scope.markers[pair.first], result.scope.markers[pair.second])


def blocks(result: TimeDependentComparisons, words: Translator) -> Iterator[Block]:
    style, is_adjusted = words.style, len(result.concordance) > 1
    measures = [
        (words("horizons.compared.auc_at", time=result.timeline.at(time, words)), pairs)
        for time, pairs in result.horizons.items()
    ]
    measures.append((words("horizons.concordance.harrell"), result.concordance))
    head = [words("comparison.pair"), words("horizons.compared.measure"), words("comparison.difference")]
    head += [ci_head(result.confidence, words), formula("SE", italic=True), formula("z", italic=True), style.p_head]

    def row(item: tuple[Text, Difference]) -> list[Text]:
        measure, pair = item
        return [
            words("comparison.minus", **_names(result, pair)),
            measure,
            style.fine(pair.difference),
            style.interval(pair.ci, style.fine_places),
            style.fine(pair.se),
            numerals.number(pair.z),
            style.p_value(pair.p),
            *[style.p_value(pair.p_holm)] * is_adjusted,
        ]

    items = [(measure, pairs[place]) for place in range(len(result.concordance)) for measure, pairs in measures]
    notes = [words("horizons.compared.note"), *[words("horizons.compared.holm_note")] * is_adjusted]
    yield ReportTable(
        words("horizons.compared.title"),
        head + [words("comparison.p_holm")] * is_adjusted,
        Rows(items, row),
        join(notes),
        guide="survival",
        name="comparisons",
        worded=(1,),
    )
    yield from cautions(result.notices, words)


def findings(result: TimeDependentComparisons, words: Translator) -> Iterator[Text]:
    pairs = [pair for at in result.horizons.values() for pair in at]
    if len(result.concordance) > 1:
        differing = sum(pair.p_holm < 1 - result.confidence for pair in pairs)
        yield words("horizons.compared.many", total=len(pairs), count=differing)
        return
    quoted = {time: result.horizons[time][0] for time in quoted_times(list(result.horizons))}
    places = words.style.quoted_places(*(Estimate(pair.difference, pair.ci) for pair in quoted.values()))

    def item(time: float, pair: Difference) -> Text:
        difference = proportion_phrase(Estimate(pair.difference, pair.ci), result.confidence, words, places)
        tested = words.style.tested(difference, words.style.p_equation(pair.p)) if pair.se else difference
        return words("horizons.findings.at", estimate=tested, time=result.timeline.at(time, words))

    differences = in_series([item(time, pair) for time, pair in quoted.items()], words)
    yield words("horizons.compared.pair", **_names(result, pairs[0]), differences=differences)


def methods(result: TimeDependentComparisons, words: Translator) -> Iterator[Text]:
    yield words("horizons.compared.methods")
    if len(result.concordance) > 1:
        yield words("horizons.compared.holm")
    if len(result.horizons) > 1:
        yield words("horizons.compared.across_horizons")
