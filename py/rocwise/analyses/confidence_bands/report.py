"""The figure of each curve with its bands."""

from collections.abc import Iterator

from rocwise.analyses.common.bootstrap_phrases import plan_sentence
from rocwise.analyses.common.phrases import cautions, marker_name
from rocwise.analyses.common.roc_chart import curve_line, markers_chart
from rocwise.analyses.confidence_bands.results import ConfidenceBands
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure
from rocwise.document.figure import Band, Key, Line, Mark
from rocwise.document.text import Text, printable
from rocwise.i18n import Translator
from rocwise.stats.bands import RATES, CurveBands


def blocks(result: ConfidenceBands, words: Translator) -> Iterator[Block]:
    for marker, found, notices in result.markers:
        yield _figure(result, marker, found, words)
        yield from cautions(notices, words)
    yield from cautions(result.notices[sum(len(each.notices) for each in result.markers) :], words)


def _figure(result: ConfidenceBands, marker: Marker, found: CurveBands, words: Translator) -> Figure:
    rates, style, level = RATES.tolist(), marker.index, numerals.percent(result.confidence)
    marks: list[Mark] = [Band(rates, found.pointwise.low.tolist(), found.pointwise.high.tolist(), style, 0.25)]
    legend = [
        Key(printable(marker.label), style),
        Key(words.plain("bands.pointwise", level=level), style, "box"),
    ]
    if found.simultaneous is not None:
        low, high = (limit.tolist() for limit in found.simultaneous)
        marks += [Band(rates, low, high, style, 0.07), Line(rates, low, "guide"), Line(rates, high, "guide")]
        legend.append(Key(words.plain("bands.simultaneous", level=level), "guide"))
    return Figure(
        words("bands.title", marker=marker_name(marker)),
        markers_chart([*marks, curve_line(marker.curve, style)], legend, words),
        words("bands.note", level=level),
        guide="intervals",
        name=f"bands_{marker.name}",
    )


def methods(result: ConfidenceBands, words: Translator) -> Iterator[Text]:
    if (plan := result.bootstrap) is not None:
        yield plan_sentence(plan, words)
        yield words("bands.methods")
