"""Paired comparisons of the areas."""

import math
from collections.abc import Iterator

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Table
from rocwise.document.text import Text, formula, join
from rocwise.i18n import Words
from rocwise.problems import Notice
from rocwise.sections.controls import caution
from rocwise.sections.section import Record, Section
from rocwise.sections.wording import ci_head, ci_phrase, marker_name, quoted_places
from rocwise.stats.comparison import Difference

_MOST_IN_PROSE = 15  # pairs; past that the paragraph points to the table
_MOST_ON_SCREEN = 200


def p_phrase(p: float, p_holm: float, tests: int, words: Words) -> Text:
    """Such as "p = .027", and the adjusted p where there were several tests."""
    adjusted = [words("comparison.findings.adjusted", p=apa.p_equation(p_holm))] * (tests > 1)
    return join([apa.p_equation(p), *adjusted], ", ")


def z_phrase(z: float, p: float, p_holm: float, tests: int, words: Words) -> Text:
    return join([apa.equation("z", apa.number(z)), p_phrase(p, p_holm, tests, words)], ", ")


def unadjusted_ci(phrase: Text, tests: int, words: Words) -> Text:
    """Beside an adjusted p, an interval says that it is not adjusted, since the two can disagree."""
    return words("comparison.findings.unadjusted", ci=phrase) if tests > 1 else phrase


def design(analysis: Analysis) -> str:
    """The catalogue key for wording that differs when rows are clustered."""
    return "independent" if analysis.study.sample.clusters is None else "clustered"


def _names(analysis: Analysis, pair: Difference) -> dict[str, Text]:
    first, second = analysis.markers[pair.first], analysis.markers[pair.second]
    return {"first": marker_name(analysis, first), "second": marker_name(analysis, second)}


def _blocks(analysis: Analysis, words: Words) -> Iterator[Block]:
    pairs, confidence = analysis.differences, analysis.settings.confidence
    shown, notes = pairs, [words(f"comparison.test.{design(analysis)}"), words("comparison.note")]
    notes += [words("comparison.unadjusted")] * (len(pairs) > 1)
    if analysis.is_live and len(pairs) > _MOST_ON_SCREEN:
        shown = pairs[:_MOST_ON_SCREEN]
        notes.append(words("comparison.cut_short", shown=len(shown), total=len(pairs)))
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
    rows = [
        [
            words("comparison.minus", **_names(analysis, pair)),
            *map(apa.proportion, (pair.difference, pair.se)),
            apa.interval(pair.ci),
            apa.number(pair.z),
            *map(apa.p_value, (pair.p, pair.p_holm)),
            apa.proportion(pair.correlation, 2),
        ]
        for pair in shown
    ]
    note = join([*notes, *_omnibus(analysis, words)])
    yield Table(words("comparison.title"), head, rows, note, guide="comparing", name="comparisons")
    for pair in [pair for pair in pairs if pair.se == 0][:_MOST_IN_PROSE]:
        yield caution(_no_variance(analysis, pair), words)
    if any(pair.se > 0 and pair.p_holm >= 1 - confidence for pair in pairs):
        yield caution(Notice("comparison.not_equivalence"), words)


def _no_variance(analysis: Analysis, pair: Difference) -> Notice:
    return Notice(
        "comparison.same_order" if pair.difference == 0 else "comparison.no_variance", **_names(analysis, pair)
    )


def _omnibus(analysis: Analysis, words: Words) -> Iterator[Text]:
    test = analysis.omnibus
    if test is not None and test.df and not math.isnan(test.p):
        yield words("comparison.omnibus", chi2=apa.chi_square(test.chi2, test.df), p=apa.p_equation(test.p))


def _findings(analysis: Analysis, words: Words) -> Iterator[Text]:
    pairs, confidence = analysis.differences, analysis.settings.confidence
    yield from _omnibus(analysis, words)
    if len(pairs) > _MOST_IN_PROSE:
        differing = sum(pair.p_holm < 1 - confidence for pair in pairs)
        yield words("comparison.findings.many", total=len(pairs), differing=differing)
        return
    for pair in pairs:
        if pair.se == 0:
            yield _no_variance(analysis, pair).text(words)
            continue
        verdict = "unclear" if pair.p_holm >= 1 - confidence else "larger" if pair.difference > 0 else "smaller"
        places = quoted_places(pair.difference, *pair.ci)
        yield words(
            f"comparison.findings.{verdict}",
            **_names(analysis, pair),
            difference=apa.proportion(pair.difference, places),
            ci=unadjusted_ci(ci_phrase(pair.ci, confidence, words, places), len(pairs), words),
            test=z_phrase(pair.z, pair.p, pair.p_holm, len(pairs), words),
        )


def _methods(analysis: Analysis, words: Words) -> Iterator[Text]:
    count = "pair" if len(analysis.markers) == 2 else "several"
    yield words(f"comparison.methods.{count}.{design(analysis)}")


def _record(analysis: Analysis, record: Record, _: bool) -> None:
    names = [marker.name for marker in analysis.markers]
    record["comparisons"] = [
        {**pair._asdict(), "first": names[pair.first], "second": names[pair.second]} for pair in analysis.differences
    ]
    if (test := analysis.omnibus) is not None:
        record["omnibus"] = test._asdict()


SECTION = Section(
    "comparison",
    "summary",
    _blocks,
    applies=lambda analysis: len(analysis.markers) > 1,
    findings=_findings,
    methods=_methods,
    record=_record,
)
