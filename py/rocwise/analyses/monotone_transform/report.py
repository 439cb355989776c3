"""The scores before and after a transform, and the curve that they share."""

from collections.abc import Iterator

import numpy as np

from rocwise.analyses.common.phrases import cautions, for_each_marker
from rocwise.analyses.common.roc_chart import curve_line, roc_chart
from rocwise.analyses.distributions.report import score_chart, tail_note
from rocwise.analyses.monotone_transform.results import Rescoring, Transforms
from rocwise.analyses.threshold_sweep.report import score_text
from rocwise.data.study import Marker
from rocwise.document import numerals
from rocwise.document.blocks import Block, Figure, Group, Paragraph, ReportTable
from rocwise.document.figure import Dots, Key, Mark
from rocwise.document.text import Text, join
from rocwise.i18n import Translator
from rocwise.stats.curve import Curve
from rocwise.stats.transforms import Transformed

_SCORES_SHOWN = 6
_MOST_DOTS = 60


def blocks(result: Transforms, words: Translator) -> Iterator[Block]:
    yield from cautions(result.notices, words)
    yield for_each_marker(result.markers, lambda found: transform_blocks(found, words))


def transform_blocks(found: Rescoring, words: Translator) -> list[Block]:
    marker, label, made, new = found.marker, found.marker.label, found.transformed, found.curve
    merged = len(marker.curve.scores) - len(new.scores)
    areas = {
        "before": words.style.proportion(found.auc_before),
        "after": words.style.proportion(found.auc),
    }
    formula = words(f"working.transform.formula.{made.kind}", origin=_digits(made.origin), slope=_digits(made.slope))
    said = words(f"working.transform.{'merged' if merged else 'unchanged'}", marker=label, count=merged, **areas)
    shape = found.bars
    scores = Figure(
        words("working.transform.scores", marker=label),
        score_chart(shape, words.plain("working.transform.new"), words),
        tail_note(shape, words),
        name=f"transformed_{marker.name}",
    )
    beside: Block = Group([scores, _table(marker, made, words)], "stack")
    return [Paragraph(join([formula, said])), Group([beside, _curve_figure(marker, label, new, words)])]


def _digits(value: float) -> Text:
    """The fewest digits, from four, that leave a constant all but unchanged."""
    return numerals.threshold(value, lambda shown: abs(shown - value) <= 1e-4 * abs(value))


def _table(marker: Marker, made: Transformed, words: Translator) -> ReportTable:
    count = len(made.scores)
    levels = (
        np.linspace(0, count - 1, min(count, _SCORES_SHOWN)).round().astype(np.intp).tolist()[:: -marker.curve.sign]
    )
    style = numerals.exact if made.kind == "rank" else lambda score: numerals.number(score, 4)
    return ReportTable(
        (),
        [words("working.transform.old"), *(score_text(marker, level) for level in levels)],
        [[words("working.transform.new"), *(style(made.scores.item(level)) for level in levels)]],
        words("working.transform.some", shown=len(levels), total=count) if len(levels) < count else (),
        name=f"transform_{marker.name}",
    )


def _curve_figure(marker: Marker, label: str, new: Curve, words: Translator) -> Figure:
    after = curve_line(new, "ink", new.thinned_points(_MOST_DOTS))
    marks: list[Mark] = [curve_line(marker.curve, marker.index), Dots(after.x, after.y, "ink")]
    legend = [
        Key(words.plain("working.transform.before"), marker.index),
        Key(words.plain("working.transform.after"), "ink", "dot"),
    ]
    title = words("working.transform.curve", marker=label)
    return Figure(title, roc_chart(marks, legend, words), guide="area", name=f"unchanged_{marker.name}")
