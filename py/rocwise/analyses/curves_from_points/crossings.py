"""The working behind a comparison of typed curves: the sensitivities at every breakpoint, and each crossing solved."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction

from rocwise.analyses.common.fractions import rate_text, term, tpr_text
from rocwise.analyses.dominance.results import CurvePair, NamedCurve
from rocwise.analyses.dominance.verdicts import curve_names
from rocwise.document.blocks import Block, Bullets, Paragraph, ReportTable
from rocwise.document.text import Text, formula, join, name
from rocwise.i18n import Translator

_MOST_ROWS = 60
_MOST_SOLVED = 20


def pair_working(pair: CurvePair, words: Translator) -> Iterator[Block]:
    rates = pair.breakpoints
    yield _breakpoint_table(pair, rates, words)
    crossings = [Fraction(rate) for rate in pair.leads.crossings]
    if not crossings:
        yield Paragraph(words("curves.solved.equal" if pair.leads.verdict == "equal" else "curves.solved.none"))
        return
    yield Bullets([_solved(pair, crossing, rates, words) for crossing in crossings[:_MOST_SOLVED]])
    if len(crossings) > _MOST_SOLVED:
        yield Paragraph(words("curves.solved.cut_short", shown=_MOST_SOLVED, total=len(crossings)), "note")


def _breakpoint_table(pair: CurvePair, rates: Sequence[Fraction], words: Translator) -> ReportTable:
    shown, curves = rates[:_MOST_ROWS], (pair.first, pair.second)
    rows = [
        [rate_text(rate, words), *(_height_cell(each, rate, words) for each in curves), _gap_cell(pair, rate, words)]
        for rate in shown
    ]
    notes = [words("curves.breakpoints.note")]
    if not all(each.line.has_point_at(rate) for each in curves for rate in shown):
        notes.append(words("curves.breakpoints.interpolated"))
    if any(foot != top for each in curves for foot, top in map(each.line.heights, shown)):
        notes += [words("dominance.heights.jump"), words("curves.breakpoints.jump")]
    notes += [words("curves.breakpoints.cut_short", shown=len(shown), total=len(rates))] * (len(shown) < len(rates))
    return ReportTable(
        words("curves.breakpoints.title", **curve_names(pair)),
        [
            words("hull.head.fpr"),
            *(name(each.label) for each in curves),
            words("comparison.minus", **curve_names(pair)),
        ],
        rows,
        join(notes),
        guide="dominance",
        name=f"breakpoints_{pair.first.name}_{pair.second.name}",
    )


def _height_cell(curve: NamedCurve, rate: Fraction, words: Translator) -> Text:
    return tpr_text(*curve.line.heights(rate), words=words) + (() if curve.line.has_point_at(rate) else formula("†"))


def _gap_cell(pair: CurvePair, rate: Fraction, words: Translator) -> Text:
    arriving, leaving = pair.gaps_at(rate)
    return (
        rate_text(leaving, words)
        if arriving == leaving
        else rate_text(arriving, words) + formula("; ") + rate_text(leaving, words)
    )


def _solved(pair: CurvePair, crossing: Fraction, rates: Sequence[Fraction], words: Translator) -> Text:
    after = bisect_left(rates, crossing)
    if rates[after] != crossing:
        start, end = rates[after - 1], rates[after]
        here, there = pair.gaps_at(start)[1], pair.gaps_at(end)[0]
        along = f"{term(abs(here), words)} / ({term(abs(here), words)} + {term(abs(there), words)})"
        equation = formula(
            f"{term(start, words)} + ({term(end, words)} − {term(start, words)}) × {along} = "
        ) + rate_text(crossing, words)
        values = {
            "start": start,
            "end": end,
            "here": here,
            "there": there,
            "height": pair.first.line.heights(crossing)[0],
        }
        return words(
            "curves.solved.between", equation=equation, **{key: rate_text(each, words) for key, each in values.items()}
        )
    if end_of_shared := dict(pair.leads.shared).get(crossing):
        return words("curves.solved.shared", start=rate_text(crossing, words), end=rate_text(end_of_shared, words))
    arriving, leaving = pair.gaps_at(crossing)
    if arriving == leaving:
        return words("curves.solved.at_point", rate=rate_text(crossing, words))
    return words(
        "curves.solved.jump",
        rate=rate_text(crossing, words),
        here=rate_text(arriving, words),
        there=rate_text(leaving, words),
    )
