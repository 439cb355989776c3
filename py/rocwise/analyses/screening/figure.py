"""The volcano plot: each marker's AUC against the significance of its test."""

import math

import numpy as np

from rocwise.analyses.screening.results import Screening
from rocwise.arrays import Bools
from rocwise.document import numerals
from rocwise.document.axes import axis
from rocwise.document.blocks import Figure
from rocwise.document.figure import Axis, Chart, Dots, Key, Labels, Line, Mark, Style
from rocwise.document.text import Text, join, name, printable
from rocwise.i18n import Translator

_SMALLEST_P = 1e-300
_GRID = 200  # dots that share a cell of this grid would hide one another, so one stands for them all
_MOST_NAMED = 8


def volcano(result: Screening, words: Translator) -> Figure:
    auc, is_found = result.table.auc[: result.tested], result.is_discovery[: result.tested]
    heights = -np.log10(np.maximum(result.table.p[: result.tested], _SMALLEST_P))
    reach = min(math.ceil(10 * float(np.abs(auc - 0.5).max()) + 0.3), 5)  # in tenths, on each side of .5
    ticks = [(tenth / 10, words.style.tick(tenth / 10)) for tenth in range(5 - reach, 6 + reach)]
    x = Axis(words.plain("screening.figure.x"), ticks[0][0], ticks[-1][0], ticks)
    y = axis(words.plain("screening.figure.y"), 0, max(1.08 * float(heights.max()), 2))
    cells = np.rint(_GRID * (auc - x.low) / (x.high - x.low)) * (_GRID + 1) + np.rint(_GRID * heights / y.high)
    is_drawn = np.zeros(len(auc), dtype=bool)
    is_drawn[np.unique(cells, return_index=True)[1]] = True

    marks: list[Mark] = [Line([0.5, 0.5], [y.low, y.high], "guide")]
    notes = [words("screening.figure.note")]
    if found := result.discoveries:
        boundary = -math.log10(result.rate * found / result.tested)  # Benjamini and Hochberg's last critical value
        marks.append(Line([x.low, x.high], [boundary, boundary], "guide"))
        notes.append(words("screening.figure.line", rate=numerals.percent(result.rate)))
    legend: list[Key] = []
    kinds: tuple[tuple[Style, Bools, Text], ...] = (
        ("guide", ~is_found, words("screening.figure.others")),
        (0, is_found & (auc < 0.5), words("screening.figure.higher", group=words.the_group("controls"))),
        (1, is_found & (auc > 0.5), words("screening.figure.higher", group=words.the_group("cases"))),
    )
    for style, is_own, label in kinds:
        if count := int(np.count_nonzero(is_own)):
            ranks = np.flatnonzero(is_own & is_drawn).tolist()
            tips = [printable(result.label(rank)) for rank in ranks]
            marks.append(Dots(auc[ranks].tolist(), heights[ranks].tolist(), style, tips))
            legend.insert(0, Key(words.plain("screening.figure.key", label=label, markers=count), style, "dot"))
    if named := min(found, _MOST_NAMED):
        names = [printable(result.label(rank)) for rank in range(named)]
        marks.append(Labels(auc[:named].tolist(), heights[:named].tolist(), names, beside=True))
    title = result.figure_title
    return Figure(
        name(title) if title else words("screening.figure.title", tested=result.tested),
        Chart(x, y, marks, legend, aspect=0.62, title=printable(title or "")),
        join(notes),
        guide="screening",
        name="volcano",
    )
