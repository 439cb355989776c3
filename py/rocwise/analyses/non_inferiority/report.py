"""The verdicts in words, a table and a forest plot."""

from collections.abc import Iterator

from rocwise.analyses.auc.report import significance_level
from rocwise.analyses.common.forest_plot import ForestRow, forest
from rocwise.analyses.common.phrases import cautions, ci_head, marker_name, quoted
from rocwise.analyses.non_inferiority.results import MarginTests
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, ReportTable
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.hypotheses import MarginTest
from rocwise.stats.intervals import Estimate


def _slots(result: MarginTests, words: Translator) -> dict[str, Text]:
    return {
        "comparator": marker_name(result.comparator),
        "margin": significance_level(result.margin, words),
        "alpha": significance_level((1 - result.confidence) / 2, words),
    }


def _verdict(test: MarginTest) -> str:
    return "untested" if test.se == 0 else "shown" if test.is_shown else "not_shown"


def _ci_head(result: MarginTests, words: Translator) -> Text:
    head = ci_head(result.confidence, words)
    return words("margin.simultaneous", ci=head) if len(result.scope.markers) > 2 else head


def blocks(result: MarginTests, words: Translator) -> Iterator[Block]:
    tests, slots, claim = result.tests, _slots(result, words), result.claim
    is_adjusted = len(tests) > 1
    head = [
        words("common.marker"),
        words("comparison.difference"),
        _ci_head(result, words),
        formula("z", italic=True),
    ]
    head += [words("margin.p"), *[words("margin.p_bonferroni")] * is_adjusted, words("margin.verdict")]
    rows = [
        [
            *(
                marker_name(marker),
                words.style.fine(test.difference),
                words.style.interval(test.ci, words.style.fine_places),
            ),
            *(
                numerals.number(test.z),
                words.style.p_value(test.p),
                *[words.style.p_value(test.p_bonferroni)] * is_adjusted,
            ),
            words(f"margin.{_verdict(test)}"),
        ]
        for marker, test in tests
    ]
    title = words(f"margin.{claim}.title", **slots)
    note = join([words(f"margin.{claim}.note", **slots), *_adjustment(result, words)])
    yield ReportTable(title, head, rows, note, guide="comparing", name="margin_tests", worded=(len(head) - 1,))
    yield from cautions(result.notices, words)
    margin = result.margin
    chart = forest(
        [ForestRow(marker.label, Estimate(test.difference, test.ci), marker.index) for marker, test in tests],
        words.plain("margin.axis"),
        [-margin, margin] if claim == "equivalence" else [-margin],
    )
    note = words(f"margin.{claim}.figure_note", ci=_ci_head(result, words))
    yield Figure(words("margin.figure", **slots), chart, note, guide="comparing", name="margin")


def _adjustment(result: MarginTests, words: Translator) -> Iterator[Text]:
    if len(result.scope.markers) > 2:
        yield words("margin.adjustment", tests=len(result.scope.markers) - 1)


def _test_phrase(test: MarginTest, tests: int, words: Translator) -> Text:
    parts = [
        numerals.equation("z", numerals.number(test.z)) if words.style.quotes_test_statistics else (),
        words("margin.one_sided", p=words.style.p_equation(test.p)),
    ]
    parts += [words("margin.adjusted", p=words.style.p_equation(test.p_bonferroni))] * (tests > 1)
    return join(parts, ", ")


def _difference(result: MarginTests, test: MarginTest, words: Translator) -> Text:
    interval = words.style.interval(test.ci, words.style.fine_places)
    return quoted(words.style.fine(test.difference), interval, _ci_head(result, words), words)


def findings(result: MarginTests, words: Translator) -> Iterator[Text]:
    tests = result.tests
    for marker, test in tests:
        if test.se == 0:
            yield words(
                "comparison.findings.untested", first=marker_name(marker), second=marker_name(result.comparator)
            )
            continue
        yield words(
            f"margin.{result.claim}.{_verdict(test)}",
            **_slots(result, words),
            marker=marker_name(marker),
            difference=words.style.tested(_difference(result, test, words), _test_phrase(test, len(tests), words)),
        )


def methods(result: MarginTests, words: Translator) -> Iterator[Text]:
    yield words(f"margin.{result.claim}.methods", **_slots(result, words))
    yield words("margin.interval.delong" if result.scope.interval == "delong" else "margin.interval.recovered")
    yield from _adjustment(result, words)
