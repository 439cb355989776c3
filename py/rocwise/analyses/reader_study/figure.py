"""The curves averaged over readers, and each reader's own."""

from collections.abc import Iterator

from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.reader_study.names import modality_name, reader_name
from rocwise.analyses.reader_study.results import Modality, ReaderStudy
from rocwise.document.blocks import Figure
from rocwise.document.figure import Key, Line, Mark, Style
from rocwise.document.figure_style import COLOURS
from rocwise.document.text import Text, name, printable
from rocwise.i18n import Translator
from rocwise.stats.auc import Auc
from rocwise.stats.curve import Curve


def _key(label: Text, auc: float, style: Style, words: Translator) -> Key:
    return Key(words.plain("readers.figure.key", name=label, auc=words.style.proportion(auc)), style)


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
        legend.append(_key(label, each.mean.value, style, words))
    for style, (label, area, curve) in enumerate(algorithm_curves(result, words), len(legend)):
        marks.append(curve_line(curve, style))
        legend.append(_key(label, area.auc, style, words))
    title = result.figure_title
    return Figure(
        name(title) if title else words("readers.figure.title"),
        roc_chart(marks, legend, words)._replace(title=printable(title or "")),
        words("readers.figure.note", readers=len(result.readers)),
        guide="readers",
        name="roc",
    )


def each_readers_curves(result: ReaderStudy, words: Translator) -> Iterator[Figure]:
    """One figure per modality. Past the number of colours, the readers share one."""
    are_told_apart = len(result.readers) <= len(COLOURS)
    for place, (each, rankings) in enumerate(zip(result.modalities, result.readings.rankings, strict=True)):
        marks: list[Mark] = [
            curve_line(ranking.curve, style if are_told_apart else "guide") for style, ranking in enumerate(rankings)
        ]
        legend = [
            _key(reader_name(reader, words), found.auc, style, words)
            for style, (reader, found) in enumerate(zip(result.readers, each.areas, strict=True))
            if are_told_apart
        ]
        legend = legend or [Key(words.plain("readers.each.key"), "guide")]
        legend.append(_key(words("readers.table.mean"), each.mean.value, "heavy", words))
        yield Figure(
            words("readers.each.title_with", modality=modality_name(each.name, words))
            if each.name
            else words("readers.each.title"),
            roc_chart([*marks, _mean_line(each, "heavy")], legend, words),
            guide="readers",
            name=f"readers-{place + 1}",
        )
