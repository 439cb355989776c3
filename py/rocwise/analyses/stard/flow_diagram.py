"""The flow of participants, as a diagram of boxes."""

from collections.abc import Iterator

from rocwise.analyses.common.phrases import full_rule, marker_name
from rocwise.analyses.cutoffs.report import cutoff_basis
from rocwise.analyses.stard.results import MarkerByGroup, Stard
from rocwise.analyses.stard.stages import Stage
from rocwise.document import numerals
from rocwise.document.blocks import Figure
from rocwise.document.figure import Axis, Boxes, Chart, Labels, Mark, Segments
from rocwise.document.font_metrics import wrapped
from rocwise.document.layout.canvas import LINE_HEIGHT
from rocwise.document.text import Text, join, plain
from rocwise.i18n import Translator

# Across, the diagram runs from 0 to 1; down, it is measured in lines of text. Both suit a phone's width.
_MAIN, _SIDE, _STEM = (0.01, 0.69), (0.28, 0.99), 0.16
_POSITIVE, _NEGATIVE = (0.01, 0.485), (0.515, 0.99)
_EMS_ACROSS = 27
_FLATTEST = 0.7  # a flatter chart would be drawn at the full width of the page
_PADDING, _GAP, _INDENT = 0.9, 0.7, 0.025


class _Diagram:
    def __init__(self) -> None:
        self.boxes: list[tuple[float, float, float, float, list[str]]] = []
        self.arrows: list[tuple[float, float, float, float]] = []

    def box(self, across: tuple[float, float], top: float, texts: list[str]) -> float:
        """Adds a box with a heading and its parts, and returns the depth of its foot."""
        room = (across[1] - across[0] - 2 * _INDENT) * _EMS_ACROSS
        heading, *parts = texts
        lines = [line for text in (heading, *(f"• {part}" for part in parts)) for line in wrapped(text, room)]
        self.boxes.append((across[0], top, across[1], top + len(lines) + _PADDING, lines))
        return self.boxes[-1][3]

    def chart(self, *, rtl: bool) -> Chart:
        def placed(x1: float, y1: float, x2: float, y2: float) -> tuple[float, float, float, float]:
            return (1 - x2, -y2, 1 - x1, -y1) if rtl else (x1, -y2, x2, -y1)

        x1, y1, x2, y2 = map(list, zip(*(placed(*box[:4]) for box in self.boxes), strict=True))
        arrows = [(1 - a if rtl else a, -b, 1 - c if rtl else c, -d) for a, b, c, d in self.arrows]
        from_x, from_y, to_x, to_y = map(list, zip(*arrows, strict=True))
        # A line that starts with a Latin name would otherwise be laid out left to right.
        texts = ["\n".join("\u200f" * rtl + line for line in box[4]) for box in self.boxes]
        starts = [x - _INDENT for x in x2] if rtl else [x + _INDENT for x in x1]
        middles = [(low + high) / 2 for low, high in zip(y1, y2, strict=True)]
        marks: list[Mark] = [
            Boxes(x1, y1, x2, y2, "ink", 0.04, outlined=True),
            Segments(from_x, from_y, to_x, to_y, arrow=True),
            Labels(starts, middles, texts, anchor="end" if rtl else "start"),
        ]
        low, high = min(y1) - 0.2, 0.2
        aspect = max((high - low) * LINE_HEIGHT / _EMS_ACROSS, _FLATTEST)
        return Chart(Axis("", 0.0, 1.0, ()), Axis("", low, high, ()), marks, aspect=aspect, ems=_EMS_ACROSS)


def flow_figure(result: Stard, found: MarkerByGroup, words: Translator) -> Figure:
    diagram, depth = _Diagram(), 0.0
    unit = "participants" if not result.is_clustered else "observations"
    for stage in found.stages:
        foot = depth = diagram.box(_MAIN, depth, [_counted(f"stard.flow.{stage.key}", stage.total, words)])
        if stage.loss:
            texts = [_counted(f"stard.flow.{stage.loss}", stage.lost, words), *_reasons(found, stage, words)]
            depth = diagram.box(_SIDE, foot + _GAP, texts) + _GAP
            diagram.arrows += [(_STEM, foot, _STEM, depth), (_STEM, (foot + depth) / 2, _SIDE[0], (foot + depth) / 2)]
    marker, notes = found.marker, [words(f"stard.flow.note.{unit}")]
    cutoff = found.cutoff
    if cutoff is None:
        sample = marker.ranking.sample
        ends = [[text] for text in _by_group(sample.cases, sample.controls, words)]
    else:
        cells = cutoff.accuracy
        ends = [
            [_counted(f"stard.flow.{side}", a + b, words), *_by_group(a, b, words)]
            for side, a, b in (("positive", cells.tp, cells.fp), ("negative", cells.fn, cells.tn))
        ]
        key = "yes_no.flow_note" if cutoff.is_binary else "stard.flow.note.cutoff"
        basis, positive = cutoff_basis(result, cutoff, words), full_rule(marker, cells.threshold, words)
        notes.append(words(key, marker=marker_name(marker), rule=positive, basis=basis))
    for across, x, texts in zip((_POSITIVE, _NEGATIVE), (_STEM, 0.6), ends, strict=True):
        diagram.box(across, depth + 2 * _GAP, texts)
        diagram.arrows.append((x, depth, x, depth + 2 * _GAP))
    title = words("stard.flow.title", marker=marker_name(marker))
    return Figure(title, diagram.chart(rtl=words.rtl), join(notes), guide="stard", name="participant_flow")


def _by_group(cases: int, controls: int, words: Translator) -> list[str]:
    return [_with_total(words.group("cases"), cases, words), _with_total(words.group("controls"), controls, words)]


def _counted(key: str, total: int, words: Translator) -> str:
    return _with_total(words(key), total, words)


def _with_total(what: Text, total: int, words: Translator) -> str:
    return plain(words("stard.flow.counted", what=what, total=numerals.count(total)), rtl=words.rtl)


def _reasons(found: MarkerByGroup, stage: Stage, words: Translator) -> Iterator[str]:
    if stage.loss == "excluded":
        lost = found.lost_by_reason
        yield from (_counted(f"stard.reasons.{reason}", total, words) for reason, total in lost.items() if total)
    else:
        yield from stage.reasons
