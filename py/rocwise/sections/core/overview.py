"""The answer at a glance: the curves, and each marker's area and cut-off."""

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Block, Card, Figure, Group, Paragraph
from rocwise.document.figure import Key, Mark
from rocwise.document.text import formula, join, name, printable
from rocwise.i18n import Words
from rocwise.sections.controls import caution
from rocwise.sections.core.areas import marker_notices
from rocwise.sections.core.cutoffs import cutoff_basis, two_by_two
from rocwise.sections.roc_chart import point_dot, pointable_line, roc_chart
from rocwise.sections.wording import ci_phrase, full_rule, marker_name, quoted_share
from rocwise.study import Marker

_POINTS_IN_ALL = 800


def overview(analysis: Analysis, words: Words) -> Block:
    figure = roc_figure(analysis, words)
    if not analysis.is_live:
        return figure
    return Group([figure, Group([_card(analysis, marker, words) for marker in analysis.markers], "stack")])


def roc_figure(analysis: Analysis, words: Words) -> Figure:
    markers = analysis.markers
    most = min(max(_POINTS_IN_ALL // len(markers), 60), 400)
    marks: list[Mark] = [pointable_line(analysis, marker, words, most=most) for marker in markers]
    cutoffs = [(marker, cutoff) for marker in markers if (cutoff := analysis.cutoff(marker)) is not None]
    marks += [point_dot(marker.curve, cutoff.accuracy.point, marker.index) for marker, cutoff in cutoffs]
    legend = [
        Key(
            words.plain("overview.key", marker=analysis.label(each), auc=apa.proportion(analysis.area(each).auc)),
            each.index,
        )
        for each in markers
    ]
    title = analysis.settings.figure_title
    state = analysis.label(analysis.study.state.categories.column)
    bases = dict.fromkeys(cutoff_basis(analysis, cutoff.criterion, words) for _, cutoff in cutoffs)
    dots = words("overview.dots", bases=join(bases, "; ")) if cutoffs else ()
    return Figure(
        name(title) if title else words("overview.title", state=state, count=len(markers)),
        roc_chart(marks, legend, words)._replace(title=printable(title or "")),
        join([words("overview.note"), dots]),
        guide="area",
        name="roc",
    )


def _card(analysis: Analysis, marker: Marker, words: Words) -> Card:
    area, cutoff = analysis.area(marker), analysis.cutoff(marker)
    blocks: list[Block] = []
    if cutoff is not None:
        accuracy = cutoff.accuracy
        summary = words(
            "overview.cutoff",
            rule=full_rule(marker, accuracy.threshold, words),
            criterion=cutoff_basis(analysis, cutoff.criterion, words),
        )
        rates = words(
            "overview.rates",
            sensitivity=quoted_share(accuracy.sensitivity),
            specificity=quoted_share(accuracy.specificity),
        )
        lines: list[Block] = [Paragraph(summary), Paragraph(rates)]
        if analysis.split is not None:
            lines.append(Paragraph(words("split.card"), "note"))
        blocks.append(Group([Group(lines, "stack"), two_by_two(accuracy, words)]))
    blocks += [caution(notice, words) for notice in marker_notices(analysis, marker)]
    headline = formula("AUC ") + apa.proportion(area.auc)
    detail = ci_phrase(area.ci, analysis.settings.confidence, words, 3)
    return Card(marker.index, marker_name(analysis, marker), headline, detail, blocks)
