"""The verdicts in words, a table and a forest plot."""

from collections.abc import Iterator

from rocwise.analyses.auc.report import significance_level
from rocwise.analyses.common.forest_plot import ForestRow, forest
from rocwise.analyses.common.phrases import ci_head, quoted
from rocwise.analyses.reader_comparison.report import contrast_name, degrees, sides, t_equation
from rocwise.analyses.reader_comparison.results import Contrast
from rocwise.analyses.reader_margin.results import ReaderMarginTests
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.text import Text, formula, join, plain
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate
from rocwise.stats.readers import ReaderMarginTest


def _slots(result: ReaderMarginTests, words: Translator) -> dict[str, Text]:
    return {
        "margin": significance_level(result.margin, words),
        "alpha": significance_level((1 - result.confidence) / 2, words),
    }


def _verdict(contrast: Contrast, test: ReaderMarginTest) -> str:
    return "untested" if contrast.mean.se == 0 else "shown" if test.is_shown else "not_shown"


def _ci_head(result: ReaderMarginTests, words: Translator) -> Text:
    head = ci_head(result.confidence, words)
    return words("margin.simultaneous", ci=head) if len(result.tests) > 1 else head


def _adjustment(result: ReaderMarginTests, words: Translator) -> list[Text]:
    return [words("margin.adjustment", tests=len(result.tests))] * (len(result.tests) > 1)


def blocks(result: ReaderMarginTests, words: Translator) -> Iterator[Block]:
    style, claim, slots, ci = words.style, result.claim, _slots(result, words), _ci_head(result, words)
    is_adjusted = len(result.tests) > 1
    head = [words("comparison.pair"), words("comparison.difference"), ci]
    head += [formula("t", italic=True), formula("df", italic=True), words("margin.p")]
    head += [*[words("margin.p_bonferroni")] * is_adjusted, words("margin.verdict")]
    rows = [
        [
            contrast_name(contrast, words),
            style.fine(contrast.mean.value),
            style.interval(test.ci, style.fine_places),
            numerals.number(test.t),
            degrees(contrast.mean.df),
            style.p_value(test.p),
            *[style.p_value(result.adjusted(test))] * is_adjusted,
            words(f"margin.{_verdict(contrast, test)}"),
        ]
        for contrast, test in result.tests
    ]
    title = words(f"readers.margin.{claim}.title", **slots)
    note = join([words(f"readers.margin.{claim}.note", **slots), *_adjustment(result, words)])
    yield ReportTable(title, head, rows, note, guide="readers", name="margin_tests", worded=(len(head) - 1,))
    bars = [
        ForestRow(plain(contrast_name(each, words), rtl=words.rtl), Estimate(each.mean.value, test.ci), place)
        for place, (each, test) in enumerate(result.tests)
    ]
    margins = [-result.margin, result.margin] if claim == "equivalence" else [-result.margin]
    chart = forest(bars, words.plain("readers.comparison.axis"), margins)
    note = words(f"margin.{claim}.figure_note", ci=ci)
    yield Figure(words("readers.margin.figure"), chart, note, guide="readers", name="margin")


def findings(result: ReaderMarginTests, words: Translator) -> Iterator[Text]:
    style = words.style
    for contrast, test in result.tests:
        mean = contrast.mean
        if mean.se == 0:
            continue  # the comparison has said that it cannot be tested
        p = words("margin.one_sided", p=style.p_equation(test.p))
        parts = [t_equation(test.t, mean.df), p]
        parts += [words("margin.adjusted", p=style.p_equation(result.adjusted(test)))] * (len(result.tests) > 1)
        interval = style.interval(test.ci, style.fine_places)
        yield words(
            f"readers.margin.{result.claim}.{_verdict(contrast, test)}",
            **_slots(result, words),
            **sides(contrast, words),
            difference=quoted(style.fine(mean.value), interval, _ci_head(result, words), words),
            test=join(parts, ", "),
        )


def methods(result: ReaderMarginTests, words: Translator) -> Iterator[Text]:
    yield words(f"readers.margin.{result.claim}.methods", **_slots(result, words))
    yield from _adjustment(result, words)
