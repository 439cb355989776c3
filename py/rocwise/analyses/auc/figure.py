"""The main figure: each ROC curve, with a dot at its cut-off."""

from collections.abc import Sequence

from rocwise.analyses.auc.results import Aucs
from rocwise.analyses.common.roc_chart import curve_line, point_dot, roc_chart
from rocwise.analyses.cutoffs.report import cutoff_basis
from rocwise.document.blocks import Figure
from rocwise.document.figure import Key, Line, Mark
from rocwise.document.text import join, name, printable
from rocwise.i18n import Translator

_MOST_POINTS = 2000


def roc_figure(result: Aucs, words: Translator, lines: Sequence[Line] = ()) -> Figure:
    """`lines` replace the curves as they would be drawn for print."""
    markers = result.scope.markers
    for_print = (curve_line(each.curve, each.index, each.curve.thinned_points(_MOST_POINTS)) for each in markers)
    marks: list[Mark] = list(lines or for_print)
    cutoffs = [(each.marker, each.quoted) for each in result.cutoffs.markers if each.quoted is not None]
    marks += [point_dot(marker.curve, cutoff.accuracy.point, marker.index) for marker, cutoff in cutoffs]
    legend = [
        Key(
            words.plain("overview.key", marker=each.label, auc=words.style.proportion(area.auc)),
            each.index,
        )
        for each, area, _ in result.markers
    ]
    title = result.figure_title
    state = result.outcome
    bases = dict.fromkeys(cutoff_basis(result, cutoff, words) for _, cutoff in cutoffs if not cutoff.is_binary)
    notes = [words("overview.chance"), *[words("overview.ties")] * (not result.cutoffs.are_all_binary)]
    notes += [words("overview.dots", bases=join(bases, "; "))] * bool(bases)
    notes += [words("yes_no.figure_note")] * any(cutoff.is_binary for _, cutoff in cutoffs)
    return Figure(
        name(title) if title else words("overview.title", state=state, count=len(markers)),
        roc_chart(marks, legend, words)._replace(title=printable(title or "")),
        join(notes),
        guide="area",
        name="roc",
    )
