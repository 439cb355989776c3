"""The comparisons in words and a table."""

import math
from collections.abc import Iterator

from rocwise.analyses.common.phrases import cautions, ci_head, ci_phrase, marker_name, quoted_places, unadjusted_ci
from rocwise.analyses.comparison.results import Comparisons
from rocwise.document import numerals
from rocwise.document.blocks import Block, ReportTable, Rows
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Translator
from rocwise.stats.comparison import Difference

MOST_IN_PROSE = 15  # pairs; past that the paragraph points to the table


def p_phrase(p: float, p_holm: float, tests: int, words: Translator) -> Text:
    """Such as "p = .027", and the adjusted p where there were several tests."""
    adjusted = [words("comparison.findings.adjusted", p=words.style.p_equation(p_holm))] * (tests > 1)
    return join([words.style.p_equation(p), *adjusted], ", ")


def z_phrase(z: float, p: float, p_holm: float, tests: int, words: Translator) -> Text:
    return join([numerals.equation("z", numerals.number(z)), p_phrase(p, p_holm, tests, words)], ", ")


def _names(result: Comparisons, pair: Difference) -> dict[str, Text]:
    first, second = result.scope.markers[pair.first], result.scope.markers[pair.second]
    return {"first": marker_name(first), "second": marker_name(second)}


def blocks(result: Comparisons, words: Translator) -> Iterator[Block]:
    pairs, confidence = result.differences, result.confidence
    notes = [words(f"comparison.test.{result.design}"), words("comparison.note")]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    head = [
        words("comparison.pair"),
        words("comparison.difference"),
        formula("SE", italic=True),
        ci_head(confidence, words),
    ]
    head += [
        formula("z", italic=True),
        formula("p", italic=True),
        words("comparison.p_holm"),
        formula("r", italic=True),
    ]
    rows = Rows(
        pairs,
        lambda pair: [
            words("comparison.minus", **_names(result, pair)),
            *map(words.style.proportion, (pair.difference, pair.se)),
            words.style.interval(pair.ci),
            numerals.number(pair.z),
            *map(words.style.p_value, (pair.p, pair.p_holm)),
            words.style.proportion(pair.correlation, 2),
        ],
    )
    note = join([*notes, *_omnibus(result, words)])
    yield ReportTable(words("comparison.title"), head, rows, note, guide="comparing", name="comparisons")
    yield from cautions(result.notices, words)


def _omnibus(result: Comparisons, words: Translator) -> Iterator[Text]:
    test = result.omnibus
    if test is not None and test.df and not math.isnan(test.p):
        yield words(
            "comparison.omnibus", chi2=numerals.chi_square(test.chi2, test.df), p=words.style.p_equation(test.p)
        )


def findings(result: Comparisons, words: Translator) -> Iterator[Text]:
    pairs, confidence = result.differences, result.confidence
    yield from _omnibus(result, words)
    if len(pairs) > MOST_IN_PROSE:
        differing = sum(pair.p_holm < 1 - confidence for pair in pairs)
        yield words("comparison.findings.many", total=len(pairs), differing=differing)
        return
    for pair in pairs:
        if pair.se == 0:
            yield result.untested(pair).text(words)
            continue
        verdict = "unclear" if pair.p_holm >= 1 - confidence else "larger" if pair.difference > 0 else "smaller"
        places = quoted_places(pair.difference, *pair.ci)
        yield words(
            f"comparison.findings.{verdict}",
            **_names(result, pair),
            difference=words.style.proportion(pair.difference, places),
            ci=unadjusted_ci(ci_phrase(pair.ci, confidence, words, places), len(pairs), words),
            test=z_phrase(pair.z, pair.p, pair.p_holm, len(pairs), words),
        )


def methods(result: Comparisons, words: Translator) -> Iterator[Text]:
    count = "pair" if len(result.scope.markers) == 2 else "several"
    yield words(f"comparison.methods.{count}.{result.design}")
