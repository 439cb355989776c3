"""The paired tests, in words and tables."""

import math
from collections.abc import Callable, Iterator

from rocwise.analyses.common.measures import measure_name, ratio_cell
from rocwise.analyses.common.phrases import cautions, full_rule, marker_name, pair_names, rate_difference_phrase
from rocwise.analyses.cutoffs.report import in_set
from rocwise.analyses.mcnemar.results import RATES, McNemarTest, McNemarTests
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate
from rocwise.stats.mcnemar import PairedProportions
from rocwise.stats.paired_accuracy import PairedLikelihoodRatios

_MOST_IN_PROSE = 3


def blocks(result: McNemarTests, words: Translator) -> Iterator[Block]:
    if result.pairs:
        yield _rates_table(result, words)
        yield _further_table(result, words)
    yield from cautions(result.notices, words)


def _rates_table(result: McNemarTests, words: Translator) -> ReportTable:
    def cells(test: McNemarTest) -> list[Text]:
        assert isinstance(test.test, PairedProportions)
        return [numerals.count(test.test.only_first), numerals.count(test.test.only_second), _contrast(test, words)]

    heads = [words("mcnemar.head.only_first"), words("mcnemar.head.only_second"), words("comparison.difference")]
    notes = [words(f"mcnemar.test.{result.design}"), words("mcnemar.note")]
    if not result.are_all_binary:
        rules = (
            words("common.named", name=marker_name(marker), value=full_rule(marker, threshold, words))
            for marker, threshold in result.thresholds.items()
        )
        notes.append(words("mcnemar.cutoffs", rules=join(rules, "; ")))
    table = _table(result, result.tests, heads, cells, notes, words)
    return table._replace(title=in_set(result, words("mcnemar.title"), words), name="mcnemar")


def _further_table(result: McNemarTests, words: Translator) -> ReportTable:
    def cells(test: McNemarTest) -> list[Text]:
        found = test.test
        chi_square = found.z**2 if isinstance(found, PairedLikelihoodRatios) else found.chi_square
        return [_contrast(test, words), numerals.number(chi_square)]

    which = "own_prevalence" if result.scope.prevalence is None else "stated_prevalence"
    notes = [words(f"mcnemar.further.{which}.note")]
    notes += [words("mcnemar.further.undefined")] * any(math.isnan(each.test.p) for each in result.further_tests)
    heads = [words(f"mcnemar.further.{which}.head"), formula("χ²(1)")]
    table = _table(result, result.further_tests, heads, cells, notes, words)
    title = in_set(result, words(f"mcnemar.further.{which}.title"), words)
    return table._replace(title=title, name="paired_predictive_values")


def _table(
    result: McNemarTests,
    tests: list[McNemarTest],
    heads: list[Text],
    cells: Callable[[McNemarTest], list[Text]],
    notes: list[Text],
    words: Translator,
) -> ReportTable:
    """A single pair names its markers in the head. Several name them in each row, and have adjusted p values."""
    are_several = len(result.pairs) > 1

    def row(each: McNemarTest) -> list[Text]:
        form = numerals.number if isinstance(each.test, PairedLikelihoodRatios) else words.style.rate
        made = [
            measure_name(each.measure, words),
            *map(form, each.values),
            *cells(each),
            words.style.p_value(each.test.p),
        ]
        if not are_several:
            return made
        pair = words("mcnemar.versus", **pair_names(each.first, each.second))
        return [pair, *made, words.style.p_value(each.test.p_holm)]

    names = list(pair_names(tests[0].first, tests[0].second).values())
    if are_several:
        names = [words("mcnemar.head.first"), words("mcnemar.head.second")]
    head = [words("mcnemar.head.measure"), *names, *heads, words.style.p_head]
    notes = [*notes, words("mcnemar.brackets", level=numerals.percent(result.confidence))]
    has_differences = not isinstance(tests[0].test, PairedLikelihoodRatios)
    notes += [words("mcnemar.points")] * (has_differences and words.style.rates_in_percent)
    if are_several:
        head = [words("comparison.pair"), *head, words("comparison.p_holm")]
        notes.append(words("comparison.unadjusted"))
    return ReportTable((), head, Rows(tests, row), join(notes), guide="comparing", worded=(1,) * are_several)


def _contrast(each: McNemarTest, words: Translator) -> Text:
    test, style = each.test, words.style
    if math.isnan(test[0]):
        return formula(numerals.UNDEFINED)
    if isinstance(test, PairedLikelihoodRatios):
        return ratio_cell(Estimate(test.ratio, test.ci), words)
    return style.cell(style.rate_difference(test.difference), style.interval(test.ci, form=style.rate_difference))


def findings(result: McNemarTests, words: Translator) -> Iterator[Text]:
    pairs, style = result.pairs, words.style

    def phrase(each: McNemarTest) -> Text:
        test = each.test
        assert isinstance(test, PairedProportions)
        difference = rate_difference_phrase(
            Estimate(test.difference, test.ci), result.confidence, words, tests=len(pairs)
        )
        p = style.p_equation(test.p_holm)
        return join([difference, words("comparison.findings.adjusted", p=p) if len(pairs) > 1 else p], ", ")

    if pairs and result.scope.is_split:
        yield words("mcnemar.in_validation")
    if len(pairs) > _MOST_IN_PROSE:
        differing = [each.measure for each in result.tests if each.test.p_holm < 1 - result.confidence]
        yield words("mcnemar.many", total=len(pairs), **{measure: differing.count(measure) for measure in RATES})
        return
    for pair in pairs:
        first, second = pair[0].first, pair[0].second
        key = "mcnemar.findings.binary" if first.is_binary and second.is_binary else "mcnemar.findings.at_cutoffs"
        yield words(key, **pair_names(first, second), **{each.measure: phrase(each) for each in pair[:2]})


def methods(result: McNemarTests, words: Translator) -> Iterator[Text]:
    if len(result.thresholds) > 1:
        yield words(f"mcnemar.methods.{result.design}")
        yield from [words("mcnemar.methods.predictive")] * (result.scope.prevalence is None)
        yield words("mcnemar.methods.ratios")
        yield from [words("mcnemar.methods.by_subject")] * result.is_clustered
        yield from [words("mcnemar.methods.chosen")] * result.is_chosen_on_data
        yield from [words("resampling.methods.holm")] * (len(result.thresholds) > 2)
