"""The comparisons in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.brevity import is_brief, named_or_counted
from rocwise.analyses.common.phrases import cautions, ci_head, marker_name, proportion_phrase
from rocwise.analyses.comparison.results import Comparisons
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference
from rocwise.stats.intervals import Estimate

MOST_IN_PROSE = 15  # tests; past that, a paragraph leaves them to its table


def p_phrase(p: float, p_holm: float, tests: int, words: Translator) -> Text:
    """Such as "p = .027", and the adjusted p where there were several tests."""
    adjusted = [words("comparison.findings.adjusted", p=words.style.p_equation(p_holm))] * (tests > 1)
    return join([words.style.p_equation(p), *adjusted], ", ")


def z_phrase(z: float, p: float, p_holm: float, tests: int, words: Translator) -> Text:
    statistic = numerals.equation("z", numerals.number(z)) if words.style.quotes_test_statistics else ()
    return join([statistic, p_phrase(p, p_holm, tests, words)], ", ")


def _names(result: Comparisons, pair: Difference) -> dict[str, Text]:
    first, second = result.scope.markers[pair.first], result.scope.markers[pair.second]
    return {"first": marker_name(first), "second": marker_name(second)}


def blocks(result: Comparisons, words: Translator) -> Iterator[Block]:
    pairs, confidence = result.differences, result.confidence
    notes = [words(f"comparison.test.{result.design}"), words("comparison.note")]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    head = [
        words("comparison.pair"),
        *[formula("n", italic=True)] * bool(result.shared),
        words("comparison.difference"),
        formula("SE", italic=True),
        ci_head(confidence, words),
    ]
    head += [
        formula("z", italic=True),
        words.style.p_head,
        words("comparison.p_holm"),
        formula("r", italic=True),
    ]
    rows = Rows(
        pairs,
        lambda pair: [
            words("comparison.minus", **_names(result, pair)),
            *[numerals.count(result.size(pair.first, pair.second))] * bool(result.shared),
            *map(words.style.fine, (pair.difference, pair.se)),
            words.style.interval(pair.ci, words.style.fine_places),
            numerals.number(pair.z),
            *map(words.style.p_value, (pair.p, pair.p_holm)),
            words.style.proportion(pair.correlation, 2),
        ],
    )
    note = join(notes)
    title = (
        words("comparison.title_against", marker=result.reference.label)
        if result.reference
        else words("comparison.title")
    )
    yield ReportTable(title, head, rows, note, guide="comparing", name="comparisons")
    yield from cautions(result.notices, words)


def _omnibus(result: Comparisons, words: Translator) -> Iterator[Text]:
    test, everyone = result.omnibus, range(len(result.scope.markers))
    if test is not None and test.df and not math.isnan(test.p):
        statistic = numerals.chi_square(test.chi2, test.df) if words.style.quotes_test_statistics else ()
        key = "comparison.omnibus.differ" if test.p < 1 - result.confidence else "comparison.omnibus.unclear"
        yield words(key, test=join([statistic, words.style.p_equation(test.p), _size(result, *everyone)], ", "))


def _size(result: Comparisons, *places: int) -> Text:
    """Such as "n = 278", where it is not the whole study's."""
    return numerals.equation("n", numerals.count(result.size(*places))) if result.shared else ()


def findings(result: Comparisons, words: Translator) -> Iterator[Text]:
    if all(marker.is_binary for marker in result.scope.markers):
        return  # yes/no tests are compared by their sensitivities and specificities
    yield from _omnibus(result, words)
    if is_brief(result.scope, words) and len(result.differences) > 1:
        yield from _against_one(result, words)
    else:
        yield from (_pair_sentence(result, pair, words) for pair in result.differences)


def _verdict(result: Comparisons, pair: Difference, sign: int = 1) -> str:
    if not pair.p_holm < 1 - result.confidence:
        return "unclear"
    return "larger" if sign * pair.difference > 0 else "smaller"


def _pair_sentence(result: Comparisons, pair: Difference, words: Translator) -> Text:
    if math.isnan(pair.difference):
        return result.untested(pair).text(words)
    if pair.se == 0:
        return words("comparison.findings.untested", **_names(result, pair))
    tests = len(result.differences)
    difference = proportion_phrase(Estimate(pair.difference, pair.ci), result.confidence, words, tests=tests)
    test = join([z_phrase(pair.z, pair.p, pair.p_holm, tests, words), _size(result, pair.first, pair.second)], ", ")
    return words(
        f"comparison.findings.{_verdict(result, pair)}",
        **_names(result, pair),
        difference=words.style.tested(difference, test),
    )


def _against_one(result: Comparisons, words: Translator) -> Iterator[Text]:
    """How the other markers compare with the reference marker, or else with the one that has the largest AUC."""
    markers = result.scope.markers
    anchor = result.reference or result.leading
    by_verdict: dict[str, list[Marker]] = {"larger": [], "smaller": [], "unclear": []}
    for pair in result.differences:
        if pair.second == anchor.index and not math.isnan(pair.p):
            by_verdict[_verdict(result, pair)].append(markers[pair.first])
        elif pair.first == anchor.index and not math.isnan(pair.p):
            by_verdict[_verdict(result, pair, -1)].append(markers[pair.second])
    verdicts = [
        words(f"brief.compared.{verdict}", markers=named_or_counted(found, words))
        for verdict, found in by_verdict.items()
        if found
    ]
    if verdicts:
        *rest, last = verdicts  # a comma even between two, since each can hold an "and" of its own
        listed = words("common.several", rest=join(rest, ", "), last=last) if rest else last
        yield words("brief.compared.sentence", marker=marker_name(anchor), verdicts=listed)


def methods(result: Comparisons, words: Translator) -> Iterator[Text]:
    test = words(f"comparison.methods.test.{result.design}")
    if len(result.scope.markers) == 2:
        yield words("comparison.methods.pair", test=test)
    elif result.reference is None:
        yield words("comparison.methods.several", test=test)
    else:
        yield words("comparison.methods.against", test=test, marker=marker_name(result.reference))
