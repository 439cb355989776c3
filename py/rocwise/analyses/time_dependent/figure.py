"""The main figure: one marker's curves on one chart, or a panel of all the markers for each horizon."""

from rocwise.analyses.common.phrases import ci_head, proportion_cell
from rocwise.analyses.common.roc_chart import roc_chart
from rocwise.analyses.time_dependent.results import TimeDependentAuc, TimeDependentAucs
from rocwise.document.blocks import Figure
from rocwise.document.figure import Chart, Graphic, Key, Line, Panels
from rocwise.document.text import Text, formula, name, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.intervals import Estimate


def roc_figure(result: TimeDependentAucs, words: Translator) -> Figure:
    markers, title = result.scope.markers, result.figure_title
    times = {time: result.timeline.duration(time, words) for time in result.horizons}
    graphic: Graphic
    if len(markers) == 1 and len(times) > 1:
        curves = [(times[time], at.markers[markers[0].name]) for time, at in result.horizons.items()]
        graphic = _chart(result, curves, words)
    else:
        charts = [
            _chart(result, [(name(each.marker.label), each) for each in at.markers.values()], words)._replace(
                title=plain(times[time], rtl=words.rtl), of_markers=True
            )
            for time, at in result.horizons.items()
        ]
        graphic = charts[0] if len(charts) == 1 else Panels(charts, columns=2 if len(charts) == 4 else 3)
    when = words.listing(result.timeline.at(time, words) for time in times)
    own = words("horizons.figure.of_marker", marker=markers[0].label) if len(markers) == 1 else ()
    return Figure(
        name(title) if title else own or words("horizons.figure.title"),
        graphic._replace(title=printable(title or "")),
        words("horizons.figure.note", times=when),
        guide="survival",
        name="roc",
    )


def _chart(result: TimeDependentAucs, curves: list[tuple[Text, TimeDependentAuc]], words: Translator) -> Chart:
    lines = [Line(each.fpr.tolist(), each.tpr.tolist(), place) for place, (_, each) in enumerate(curves)]
    legend = [
        Key(plain(label, rtl=words.rtl), place, detail=plain(proportion_cell(Estimate(each.auc, each.ci), words)))
        for place, (label, each) in enumerate(curves)
    ]
    head = words.style.head(formula("AUC"), ci_head(result.confidence, words))
    return roc_chart(lines, legend, words)._replace(legend_title=plain(head, rtl=words.rtl))
