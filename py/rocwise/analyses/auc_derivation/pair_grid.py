"""Every case against every control, as a grid that the curve parts into pairs won and pairs lost."""

import numpy as np

from rocwise.analyses.common.roc_chart import curve_line
from rocwise.analyses.threshold_sweep.report import score_text
from rocwise.arrays import Counts
from rocwise.data.study import Marker
from rocwise.document.axes import unit_axis
from rocwise.document.blocks import Figure
from rocwise.document.figure import Axis, Boxes, Chart, Key, Labels, Mark, Segments
from rocwise.document.text import plain
from rocwise.i18n import Translator
from rocwise.stats.curve import Curve

# Participants in a group.
_MOST_RULED = 40
_MOST_LABELLED = 10
_LOOKS = {"wins": (2, 0.45), "ties": (5, 0.35), "losses": (1, 0.14)}  # style and opacity, which differs for greyscale


def grid_figure(marker: Marker, label: str, words: Translator) -> Figure:
    """Controls run across and cases up, each from the most positive score."""
    curve = marker.curve
    largest = max(curve.cases, curve.controls)
    x, y = (unit_axis(words.plain(f"working.roads.axis.{group}")) for group in ("controls", "cases"))
    marks: list[Mark] = [*_regions(curve), *(_rules(curve) if largest <= _MOST_RULED else ()), curve_line(curve, "ink")]
    if largest <= _MOST_LABELLED:
        controls, cases = _levels(curve.controls_at), _levels(curve.cases_at)
        x, y = _scored(x, marker, controls), _scored(y, marker, cases)
        worth = ["1" if case < control else "½" if case == control else "0" for control in controls for case in cases]
        marks.append(
            Labels([at for at, _ in x.ticks for _ in cases], [at for _ in controls for at, _ in y.ticks], worth)
        )
    legend = [Key(words.plain(f"working.roads.{kind}"), style, "box") for kind, (style, _) in _LOOKS.items()]
    return Figure(
        words("working.roads.grid", marker=label),
        Chart(x, y, marks, legend),
        words("working.roads.grid_note" if largest <= _MOST_RULED else "working.roads.block_note"),
        guide="area",
        name=f"pairs_{marker.name}",
    )


def _regions(curve: Curve) -> list[Boxes]:
    held = np.flatnonzero(curve.controls_at)
    left, right = curve.fpr[held].tolist(), curve.fpr[held + 1].tolist()
    edges = [[0.0] * len(held), curve.tpr[held].tolist(), curve.tpr[held + 1].tolist(), [1.0] * len(held)]
    return [Boxes(left, edges[place], right, edges[place + 1], *look) for place, look in enumerate(_LOOKS.values())]


def _rules(curve: Curve) -> list[Segments]:
    across, up = ((np.arange(count + 1) / count).tolist() for count in (curve.controls, curve.cases))
    return [
        Segments(across, [0.0] * len(across), across, [1.0] * len(across), "guide"),
        Segments([0.0] * len(up), up, [1.0] * len(up), up, "guide"),
    ]


def _levels(counts: Counts) -> list[int]:
    """Each participant's level on the curve."""
    return [level for level, count in enumerate(counts.tolist()) for _ in range(count)]


def _scored(axis: Axis, marker: Marker, levels: list[int]) -> Axis:
    """With each participant's score at the middle of their row or column."""
    texts = [plain(score_text(marker, level)) for level in levels]
    ticks = [((place + 0.5) / len(levels), text) for place, text in enumerate(texts)]
    return axis._replace(ticks=ticks, measure="names")
