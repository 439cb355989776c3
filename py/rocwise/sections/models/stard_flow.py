"""The flow of participants, as a diagram of boxes."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from rocwise.analysis import Analysis
from rocwise.document import apa
from rocwise.document.blocks import Figure
from rocwise.document.figure import Axis, Boxes, Chart, Labels, Mark, Segments
from rocwise.document.text import join, plain, printable
from rocwise.i18n import Phrase, Words
from rocwise.problems import Fix, InputError
from rocwise.sections.core.cutoffs import cutoff_basis
from rocwise.sections.wording import marker_name, rule
from rocwise.study import Study

# Across, the diagram runs from 0 to 1; down, it is measured in lines of text. Both suit a phone's width.
_MAIN, _SIDE, _STEM = (0.01, 0.69), (0.28, 0.99), 0.16
_POSITIVE, _NEGATIVE = (0.01, 0.485), (0.515, 0.99)
_CHARACTERS_ACROSS, _LINE_HEIGHT = 44, 0.048
_FLATTEST = 0.7  # a flatter chart would be drawn at the full width of the page
_PADDING, _GAP, _INDENT = 0.9, 0.7, 0.025
_MOST_REASON_LINES = 8
_REASON_SETTINGS = {"screened": "ineligible_reasons", "eligible": "unenrolled_reasons"}
# As in "Declined: 9", "Declined (n = 9)", "Declined (9)" or "9 declined".
_COUNT = r"(\d{1,3}(?:,\d{3}){1,3}|\d{1,10})"
_COUNT_FORMS = (re.compile(rf"[:=(]\s*{_COUNT}\s*\)?\.?$"), re.compile(rf"^{_COUNT}\s"))

REASONS = (
    "hidden",
    "filtered",
    "state_missing",
    "state_excluded",
    "marker_indeterminate",
    "marker_missing",
    "design_missing",
)


class Stage(NamedTuple):
    key: str
    total: int
    loss: str = ""  # the key of those who do not reach the next stage
    lost: int = 0


def lost_by_reason(study: Study) -> dict[str, int]:
    return {reason: sum(each.total for each in study.exclusions if each.reason == reason) for reason in REASONS}


def stages(analysis: Analysis) -> list[Stage]:
    study, settings = analysis.study, analysis.settings
    analysed = study.sample.cases + study.sample.controls
    found = [Stage("enrolled", analysed + study.excluded, "excluded", study.excluded), Stage("analysed", analysed)]
    for key, total, loss in (
        ("eligible", settings.eligible, "unenrolled"),
        ("screened", settings.screened, "ineligible"),
    ):
        if total is None:
            continue
        if total < found[0].total:
            raise InputError(f"stard.fewer.{key}", given=total, later=found[0].total)
        # Without the number eligible, those lost may have been ineligible or may have declined.
        loss = "not_included" if key == "screened" and settings.eligible is None else loss
        found.insert(0, Stage(key, total, loss, total - found[0].total))
        _check_reasons(analysis, found[0])
    return found


def _typed_reasons(analysis: Analysis, stage: Stage) -> list[str]:
    typed = getattr(analysis.settings, _REASON_SETTINGS[stage.key])
    return [part.strip() for part in printable(typed or "").split(";") if part.strip()]


def _count_in(reason: str) -> int | None:
    found = next(filter(None, (form.search(reason) for form in _COUNT_FORMS)), None)
    return None if found is None else int(found[1].replace(",", ""))


def _check_reasons(analysis: Analysis, stage: Stage) -> None:
    """The reasons' counts must add up to those lost. A reason without a count stands for at least one person."""
    reasons = _typed_reasons(analysis, stage)
    counts = list(map(_count_in, reasons))
    total, setting = sum(1 if count is None else count for count in counts), _REASON_SETTINGS[stage.key]
    slots = {"setting": Phrase(f"stard.options.{setting}.label"), "total": total, "lost": stage.lost}
    if total > stage.lost:
        raise InputError("stard.sum.over", **slots)
    if reasons and total < stage.lost and None not in counts:
        rest = f"{Words(analysis.settings.language).plain('stard.sum.other')}: {stage.lost - total}"
        raise InputError("stard.sum.under", Fix("stard.sum.fix", {setting: "; ".join([*reasons, rest])}), **slots)


class _Diagram:
    def __init__(self) -> None:
        self.boxes: list[tuple[float, float, float, float, list[str]]] = []
        self.arrows: list[tuple[float, float, float, float]] = []

    def box(self, across: tuple[float, float], top: float, texts: list[str]) -> float:
        """Adds a box with a heading and its parts, and returns the depth of its foot."""
        width = int((across[1] - across[0]) * _CHARACTERS_ACROSS)
        heading, *parts = texts
        lines = [line for text in (heading, *(f"• {part}" for part in parts)) for line in _wrapped(text, width)]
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
        return Chart(
            Axis("", 0.0, 1.0, ()), Axis("", low, high, ()), marks, aspect=max((high - low) * _LINE_HEIGHT, _FLATTEST)
        )


def _wrapped(text: str, width: int) -> list[str]:
    """Direction marks take no room."""
    marks = text.count("\u200e") + text.count("\u200f")
    if len(text) - marks <= width:
        return [text]
    return textwrap.wrap(text, width, max_lines=_MOST_REASON_LINES, placeholder="…")


def flow_figure(analysis: Analysis, words: Words) -> Figure:
    diagram, depth = _Diagram(), 0.0
    unit = "participants" if analysis.study.sample.clusters is None else "observations"
    for stage in stages(analysis):
        foot = depth = diagram.box(_MAIN, depth, [_counted(f"stard.flow.{stage.key}", stage.total, words)])
        if stage.loss:
            texts = [_counted(f"stard.flow.{stage.loss}", stage.lost, words), *_reasons(analysis, stage, words)]
            depth = diagram.box(_SIDE, foot + _GAP, texts) + _GAP
            diagram.arrows += [(_STEM, foot, _STEM, depth), (_STEM, (foot + depth) / 2, _SIDE[0], (foot + depth) / 2)]
    marker, notes = analysis.focus, [words(f"stard.flow.note.{unit}")]
    cutoff = analysis.cutoff(marker)
    if cutoff is None:
        sample = analysis.study.sample
        ends = [[_counted(f"stard.flow.{key}", getattr(sample, key), words)] for key in ("cases", "controls")]
    else:
        cells = analysis.accuracy(marker, cutoff.accuracy.threshold)  # of everyone, in both sets of a split
        ends = [
            [
                _counted(f"stard.flow.{key}", total, words)
                for key, total in ((side, a + b), ("cases", a), ("controls", b))
            ]
            for side, a, b in (("positive", cells.tp, cells.fp), ("negative", cells.fn, cells.tn))
        ]
        basis, positive = cutoff_basis(analysis, cutoff.criterion, words), rule(marker, cells.threshold)
        notes.append(words("stard.flow.note.cutoff", marker=marker_name(analysis, marker), rule=positive, basis=basis))
    for across, x, texts in zip((_POSITIVE, _NEGATIVE), (_STEM, 0.6), ends, strict=True):
        diagram.box(across, depth + 2 * _GAP, texts)
        diagram.arrows.append((x, depth, x, depth + 2 * _GAP))
    title = words("stard.flow.title", marker=marker_name(analysis, marker))
    return Figure(title, diagram.chart(rtl=words.rtl), join(notes), guide="stard", name="participant_flow")


def _counted(key: str, total: int, words: Words) -> str:
    return plain(words("stard.flow.counted", what=words(key), total=apa.count(total)), rtl=words.rtl)


def _reasons(analysis: Analysis, stage: Stage, words: Words) -> Iterator[str]:
    if stage.loss == "excluded":
        lost = lost_by_reason(analysis.study)
        yield from (_counted(f"stard.reasons.{reason}", total, words) for reason, total in lost.items() if total)
    else:
        yield from _typed_reasons(analysis, stage)
