"""The verdicts on typed curves, with their figures and tables."""

from collections.abc import Iterator

from rocwise.analyses.auc_derivation.trapezoids import trapezoid_table
from rocwise.analyses.common.fractions import coordinates
from rocwise.analyses.common.phrases import cautions
from rocwise.analyses.common.roc_chart import roc_chart
from rocwise.analyses.convex_hull import report as hull_report
from rocwise.analyses.curves_from_points.crossings import pair_working
from rocwise.analyses.curves_from_points.results import CurvesFromPoints
from rocwise.analyses.dominance.gap import MOST_CROSSINGS_MARKED, drawn, gap_figure, lead_table
from rocwise.analyses.dominance.verdicts import auc_text, details, verdict, verdict_table
from rocwise.analyses.tpr_at_fpr import report as tpr_report
from rocwise.document.blocks import Block, Figure, Group, Heading, Paragraph
from rocwise.document.figure import Dots, Key, Line, Mark
from rocwise.document.text import bold, join, name, plain, printable
from rocwise.i18n import Translator
from rocwise.settings.curves import EXAMPLES

_MOST_IN_FULL = 10  # pairs
_MOST_ROWS = 60
_MOST_DOTS = 40


def blocks(result: CurvesFromPoints, words: Translator) -> Iterator[Block]:
    options, curves, pairs = result.options, result.curves, result.pairs
    shown = pairs[:_MOST_IN_FULL]
    answers: list[Block] = [
        Paragraph(join([bold(verdict(each, words)), details(each, words)]), "prose") for each in shown
    ]
    answers += cautions(result.notices, words)
    if options.curves in EXAMPLES.values():
        answers.append(Paragraph(words("curves.examples.note"), "note"))
    figure = _figure(result, words)
    gaps: list[list[Block]] = [
        [gap_figure(pair, words), lead_table(pair, words, _MOST_ROWS)]
        for pair in shown
        if pair.leads.verdict != "equal"
    ]
    if len(pairs) == 1:
        yield from answers
        yield Group([figure, *(Group(each, "stack") for each in gaps)])
    else:
        yield verdict_table(pairs, words)
        yield Group([Group(answers, "stack"), figure])
    if len(shown) < len(pairs):
        yield Paragraph(words("dominance.drawn", shown=len(shown), total=len(pairs)), "note")
    if result.tpr_at_fpr.rates:
        yield from tpr_report.blocks(result.tpr_at_fpr, words)
    if options.working:
        yield Heading(words("curves.working"))
        yield Group([trapezoid_table(curve, words, _MOST_ROWS) for curve in curves])
        for pair in shown:
            yield from pair_working(pair, words)
    if gaps and len(pairs) > 1:
        yield Heading(words("curves.leads"))
        yield from map(Group, gaps)
    yield Heading(words("hull.heading"))
    yield Paragraph(join([words("hull.methods_typed"), *hull_report.findings(result.hull, words)]))
    yield from hull_report.blocks(result.hull, words)


def _figure(result: CurvesFromPoints, words: Translator) -> Figure:
    options, curves, pairs = result.options, result.curves, result.pairs
    marks: list[Mark] = [Line([float(rate)] * 2, [0.0, 1.0], "guide") for rate in result.tpr_at_fpr.rates]
    marks += [drawn(curve) for curve in curves]
    for curve in (curve for curve in curves if len(curve.line.x) <= _MOST_DOTS):
        points = [curve.line.point(index) for index in range(1, len(curve.line.x) - 1)]
        tips = [f"{printable(curve.label)}\n\u200e{plain(coordinates(*point, words=words))}" for point in points]
        marks.append(Dots([float(x) for x, _ in points], [float(y) for _, y in points], curve.style, tips))
    legend = [
        Key(words.plain("overview.key", marker=curve.label, auc=auc_text(curve, words)), curve.style)
        for curve in curves
    ]
    met = [(pair, rate) for pair in pairs for rate in pair.leads.crossings]
    if is_marked := 0 < len(met) <= MOST_CROSSINGS_MARKED:
        spots = [pair.meeting(rate) for pair, rate in met]
        tips = [
            f"{words.plain('dominance.gap.crossing')}\n\u200e{plain(coordinates(*spot, words=words))}" for spot in spots
        ]
        marks.append(Dots([float(x) for x, _ in spots], [float(y) for _, y in spots], "ink", tips, hollow=True))
    title = options.figure_title
    return Figure(
        name(title) if title else words("curves.figure"),
        roc_chart(marks, legend, words)._replace(title=printable(title or "")),
        join([words("curves.figure_note"), *[words("curves.rings")] * is_marked]),
        guide="dominance",
        name="roc",
    )
