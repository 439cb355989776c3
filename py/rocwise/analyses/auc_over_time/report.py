"""The figure of the AUC over time."""

import math
from collections.abc import Iterator

from rocwise.analyses.auc_over_time.results import AucOverTime
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure
from rocwise.document.figure import Axis, Band, Chart, Dots, Key, Line, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Translator

_MOST_BANDS = 3


def blocks(result: AucOverTime, words: Translator) -> Iterator[Block]:
    markers, curves = result.scope.markers, result.markers
    has_bands = len(markers) <= _MOST_BANDS
    times = [each.time for each in curves[markers[0].name]]
    bands: list[Mark] = []
    marks: list[Mark] = [Line([0.0, times[-1] * 2], [0.5, 0.5], "guide")]
    for marker in markers:
        points = curves[marker.name]
        low, high = ([each.ci[end] for each in points] for end in (0, 1))
        bands += [Band(times, low, high, marker.index, 0.13)] * has_bands
        marks.append(Line(times, [each.auc for each in points], marker.index))
        marks.append(Dots(result.horizons, [each.auc for each in points if each.time in result.horizons], marker.index))
    lowest = min(each.ci.low if has_bands else each.auc for points in curves.values() for each in points)
    chart = Chart(
        result.timeline.axis(times[-1] * 1.02, words),
        _auc_axis(lowest, words),
        [*bands, *marks],
        [Key(marker.label, marker.index) for marker in markers],
        aspect=0.55,
        of_markers=True,
    )
    notes = [words("horizons.over_time.note")]
    notes += [words("horizons.over_time.bands", level=numerals.percent(result.confidence))] * has_bands
    yield Figure(words("horizons.over_time.title"), chart, join(notes), guide="survival", name="auc_over_time")


def _auc_axis(lowest: float, words: Translator) -> Axis:
    first = min(math.floor(10 * lowest), 4)
    return Axis("AUC", first / 10, 1.0, [(tenth / 10, words.style.tick(tenth / 10)) for tenth in range(first, 11)])


def methods(result: AucOverTime, words: Translator) -> Iterator[Text]:
    yield words("horizons.over_time.methods")
