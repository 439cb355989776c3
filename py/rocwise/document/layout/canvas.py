"""What has been placed so far, and the means to measure and place more."""

from typing import NamedTuple

from rocwise.document.drawing import Anchor, Box, Shape, TextLine
from rocwise.document.figure_style import INK, FigureStyle
from rocwise.document.font_metrics import text_width, wrapped
from rocwise.document.text import name

LINE_HEIGHT = 1.25  # ems
_BASELINE = 0.97  # ems under the top of a line, which puts digits at its middle
_OPEN, _CLOSE = "\u200f\u200e", "\u200e\u200f"  # as `plain` marks such a stretch
_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class TextBlock(NamedTuple):
    """Wrapped text that has no place yet. It is false when it is empty."""

    lines: tuple[str, ...]
    widths: tuple[float, ...]
    size: float
    is_bold: bool

    def __bool__(self) -> bool:
        return bool(self.lines)

    @property
    def width(self) -> float:
        return max(self.widths, default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * LINE_HEIGHT * self.size

    def box(self, x: float, top: float, anchor: Anchor) -> Box:
        left = x - self.width * _LEFT_OF_ANCHOR[anchor]
        return Box(left, top, left + self.width, top + self.height)


def with_direction(lines: tuple[str, ...], *, rtl: bool) -> tuple[str, ...]:
    """Each line of text with Hebrew states its direction, since a PNG would guess and an SVG start from the left."""
    if name("".join(lines))[0].isolate == "ltr":
        return lines
    opening, stated, is_within = "\u202b" if rtl else "\u202a", [], False
    for line in lines:
        # A left-to-right stretch that is broken is closed and opened again, or a sign at the break would be mirrored.
        line = _OPEN * is_within + line
        is_within = line.count("\u200e") % 2 == 1
        stated.append(f"{opening}{line}{_CLOSE * is_within}\u202c")
    return tuple(stated)


class Canvas:
    def __init__(self, style: FigureStyle, em: float) -> None:
        self.style, self.em = style, em
        self.shapes: list[Shape] = []
        self.texts: list[TextLine] = []
        self.taken: list[Box] = []  # by text and legends

    def wrap(self, text: str, room: float = 1e9, *, is_bold: bool = False, size: float = 0) -> TextBlock:
        size, font = size or self.em, self.style.font
        lines = wrapped(text, room / size, font, is_bold)
        widths = tuple(size * text_width(line, font, is_bold) for line in lines)
        return TextBlock(with_direction(lines, rtl=self.style.rtl), widths, size, is_bold)

    def write(self, block: TextBlock, x: float, top: float, anchor: Anchor, colour: str = "") -> Box:
        for row, (line, width) in enumerate(zip(block.lines, block.widths, strict=True)):
            y = top + (row * LINE_HEIGHT + _BASELINE) * block.size
            self.texts.append(TextLine(line, x, y, width, block.size, colour or INK, anchor, block.is_bold))
        self.taken.append(block.box(x, top, anchor))
        return self.taken[-1]

    def write_upright(self, block: TextBlock, left: float, middle: float) -> None:
        for row, (line, width) in enumerate(zip(block.lines, block.widths, strict=True)):
            x = left + (row * LINE_HEIGHT + _BASELINE) * block.size
            self.texts.append(TextLine(line, x, middle, width, block.size, INK, "middle", is_upright=True))
        self.taken.append(Box(left, middle - block.width / 2, left + block.height, middle + block.width / 2))

    def is_free(self, box: Box) -> bool:
        return not any(map(box.overlaps, self.taken))
