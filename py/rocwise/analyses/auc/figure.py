"""The main figure: each ROC curve, with a symbol at its cut-off."""

from collections.abc import Sequence

from rocwise.analyses.auc.results import Aucs
from rocwise.analyses.common.phrases import ci_head
from rocwise.analyses.common.roc_chart import curve_line, point_dot, roc_chart
from rocwise.analyses.cutoffs.report import cutoff_basis
from rocwise.document.blocks import Figure
from rocwise.document.figure import Chart, Graphic, Key, Line, Mark, Panels
from rocwise.document.text import formula, join, name, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc

_MOST_POINTS = 2000


def roc_figure(result: Aucs, words: Translator, lines: Sequence[Line] = ()) -> Figure:
    """`lines` replace the first curves as they would be drawn for print."""
    parts, title = result.figure_parts, result.figure_title
    pairs = zip(result.markers, result.cutoffs.markers, strict=True)
    drawn = [(each.marker, each.area, cutoffs.quoted) for each, cutoffs in pairs]
    if (model := result.model) is not None:
        drawn.append((model.marker, model.area, model.cutoff))
    markers = [marker for marker, _, _ in drawn]
    rest = markers[len(lines) :]
    lines = [*lines, *(curve_line(each.curve, each.index, each.curve.thinned_points(_MOST_POINTS)) for each in rest)]
    # A yes/no test's dot is its result, not a cut-off.
    cutoffs = [(marker, cutoff) for marker, _, cutoff in drawn if cutoff and (parts.cutoffs or cutoff.is_binary)]
    dots = {
        marker.index: point_dot(marker.curve, cutoff.accuracy.point, marker.index)._replace(has_symbol=True)
        for marker, cutoff in cutoffs
    }
    keys = [
        Key(
            printable(each.label),
            each.index,
            "line and symbol" if each.index in dots else "line",
            _area(area, words, with_interval=parts.intervals),
        )
        for each, area, _ in drawn
    ]

    def chart(marks: Sequence[Mark], legend: Sequence[Key]) -> Chart:
        return roc_chart(marks, legend, words)._replace(legend_title=_legend_title(result, words), of_markers=True)

    graphic: Graphic = chart([*lines, *dots.values()], keys)
    if parts.panels and len(markers) > 1:
        own: list[list[Mark]] = [[line, *(dot for dot in dots.values() if dot.style == line.style)] for line in lines]
        charts = [
            chart(marks, [key._replace(label="", shape="none")])._replace(title=key.label)
            for marks, key in zip(own, keys, strict=True)
        ]
        graphic = Panels(charts)
    bases = dict.fromkeys(cutoff_basis(result, cutoff, words) for _, cutoff in cutoffs if not cutoff.is_binary)
    notes = [words("overview.chance"), *[words("overview.ties")] * (not result.cutoffs.are_all_binary)]
    notes += [words("overview.dots", bases=join(bases, "; "))] * bool(bases)
    notes += [words("yes_no.figure_note")] * any(cutoff.is_binary for _, cutoff in cutoffs)
    condition = words.group_names[0] or result.outcome
    return Figure(
        name(title) if title else words("overview.title", state=condition, count=len(markers)),
        graphic._replace(title=printable(title or "")),
        join(notes),
        guide="area",
        name="roc",
    )


def _area(area: Auc, words: Translator, *, with_interval: bool) -> str:
    style, value = words.style, words.style.proportion(area.auc)
    return plain(style.cell(value, style.interval(area.ci)) if with_interval else value)


def _legend_title(result: Aucs, words: Translator) -> str:
    head = words.style.head(formula("AUC"), ci_head(result.confidence, words))
    return plain(head, rtl=words.rtl) if result.figure_parts.intervals else "AUC"
