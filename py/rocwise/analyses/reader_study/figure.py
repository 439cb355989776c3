"""The curves averaged over readers, and each reader's own."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import ci_head, proportion_cell
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.reader_study.names import modality_name, reader_name
from rocwise.analyses.reader_study.results import Modality, ReaderStudy
from rocwise.document.blocks import Figure
from rocwise.document.figure import Key, Line, Mark, Panels, Style
from rocwise.document.figure_style import COLOURS
from rocwise.document.text import Text, formula, name, plain, printable
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc
from rocwise.stats.curve import Curve
from rocwise.stats.intervals import Estimate


def _key(label: Text, auc: Estimate, style: Style, words: Translator) -> Key:
    return Key(plain(label, rtl=words.rtl), style, detail=plain(proportion_cell(auc, words)))


def _mean_line(modality: Modality, style: Style) -> Line:
    rates, sensitivities = modality.curve
    return Line(rates.tolist(), sensitivities.tolist(), style)


def algorithm_curves(result: ReaderStudy, words: Translator) -> Iterator[tuple[Text, Auc, Curve]]:
    """The algorithm's one curve, or its curve with each modality."""
    distinct = dict.fromkeys(result.readings.algorithm_rankings)
    for ranking, each in zip(distinct, result.modalities, strict=False):
        assert result.readings.algorithm is not None and each.algorithm is not None
        label = reader_name(result.readings.algorithm, words)
        if len(distinct) > 1:
            label = words("readers.cell.with", reader=label, modality=modality_name(each.name, words))
        yield label, each.algorithm, ranking.curve


def mean_curves(result: ReaderStudy, words: Translator) -> Figure:
    marks, legend = list[Mark](), list[Key]()
    for style, each in enumerate(result.modalities):
        marks.append(_mean_line(each, style))
        label = modality_name(each.name, words) if each.name else words("readers.table.mean")
        legend.append(_key(label, each.estimate, style, words))
    for style, (label, area, curve) in enumerate(algorithm_curves(result, words), len(legend)):
        marks.append(curve_line(curve, style))
        legend.append(_key(label, Estimate(area.auc, area.ci), style, words))
    title = result.figure_title
    heading = words.style.head(formula("AUC"), ci_head(result.confidence, words))
    chart = roc_chart(marks, legend, words)._replace(
        title=printable(title or ""), legend_title=plain(heading, rtl=words.rtl)
    )
    return Figure(
        name(title) if title else words("readers.figure.title"),
        chart,
        words("readers.figure.note", readers=len(result.readers)),
        guide="readers",
        name="roc",
    )


def each_readers_curves(result: ReaderStudy, words: Translator) -> Figure:
    """A panel for each modality. Past the number of colours, the readers share one."""
    are_told_apart = len(result.readers) <= len(COLOURS)
    legend = [Key(plain(reader_name(each, words), rtl=words.rtl), style) for style, each in enumerate(result.readers)]
    legend = legend if are_told_apart else [Key(words.plain("readers.each.key"), "guide")]
    legend.append(Key(words.plain("readers.table.mean"), "heavy"))
    charts = []
    for each, rankings in zip(result.modalities, result.readings.rankings, strict=True):
        own = (curve_line(found.curve, style if are_told_apart else "guide") for style, found in enumerate(rankings))
        title = plain(modality_name(each.name, words), rtl=words.rtl) if each.name else ""
        charts.append(roc_chart([*own, _mean_line(each, "heavy")], (), words)._replace(title=title))
    graphic = Panels(charts, 2, legend) if len(charts) > 1 else charts[0]._replace(legend=legend, title="")
    return Figure(words("readers.each.title"), graphic, guide="readers", name="reader_curves")
