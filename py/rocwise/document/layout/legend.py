"""A legend: in a corner of the plot that the marks leave free, or underneath."""

import math
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from rocwise.arrays import Floats
from rocwise.document.drawing import Anchor, Box, Shape
from rocwise.document.figure import Chart, Key, Labels
from rocwise.document.layout.canvas import LINE_HEIGHT, Canvas
from rocwise.document.layout.marks import GRID, WHITE, shares, symbols

# In ems.
_LONG_SWATCH, _SHORT_SWATCH, _AFTER_SWATCH, _BEFORE_DETAIL, _BETWEEN_COLUMNS = 2.9, 1.2, 0.5, 0.9, 1.4
_PADDING, _INSET, _BETWEEN_KEYS, _NARROWEST_LABEL = 0.4, 0.45, 0.1, 5.5
_LONGEST_OVERHANG = 3
_MOST_LINES_INSIDE, _TALLEST_INSIDE = 3, 0.62  # lines of a name, and the share of the frame's height
_BORDER = "#cccccc"
_SAMPLES = 400  # along each mark, to find what a legend would cover


class _Column:
    """Keys one under another, in at most `room` points."""

    def __init__(self, canvas: Canvas, chart: Chart, keys: Sequence[Key], room: float) -> None:
        em = canvas.em
        self.canvas, self.chart, self.keys, self.style = canvas, chart, keys, canvas.style.within(chart)
        self.swatch = (_LONG_SWATCH if any("line" in key.shape for key in keys) else _SHORT_SWATCH) * em
        self.indent = (self.swatch + _AFTER_SWATCH * em) * any(key.shape != "none" for key in keys)
        room -= self.indent
        self.heading = canvas.wrap(chart.legend_title, room)
        self.details = [canvas.wrap(key.detail, room) for key in keys]
        self.detail_width = max(block.width for block in self.details)
        # A long heading stands over the names too, and so takes no room from them.
        self.spans = self.heading.width > self.detail_width + _LONGEST_OVERHANG * em
        self.detail_width = max(self.detail_width, 0 if self.spans else self.heading.width)
        longest = max(canvas.wrap(key.label).width for key in keys)
        beside = self.detail_width and self.detail_width + _BEFORE_DETAIL * em * bool(longest)
        # Where names would be squeezed, each detail goes under its name.
        self.is_stacked = bool(beside) and room - beside < min(longest, max(_NARROWEST_LABEL * em, longest / 2.4))
        self.labels = [canvas.wrap(key.label, room if self.is_stacked else room - beside) for key in keys]
        widest = max(label.width for label in self.labels)
        keys_width = max(widest, self.detail_width) if self.is_stacked else widest + beside
        self.width = self.indent + max(keys_width, self.heading.width)
        heights = (
            label.height + detail.height if self.is_stacked else max(label.height, detail.height, LINE_HEIGHT * em)
            for label, detail in zip(self.labels, self.details, strict=True)
        )
        self.tops = list(accumulate((height + _BETWEEN_KEYS * em for height in heights), initial=self.heading.height))
        self.height = self.tops[-1]

    def draw(self, left: float, top: float) -> None:
        canvas, rtl = self.canvas, self.style.rtl
        anchor: Anchor = "end" if rtl else "start"

        def across(offset: float) -> float:
            return left + (self.width - offset if rtl else offset)

        details_at = across(self.indent if self.is_stacked else self.width - self.detail_width)
        canvas.write(self.heading, across(self.indent) if self.spans else details_at, top, anchor)
        for key, label, detail, down in zip(self.keys, self.labels, self.details, self.tops, strict=False):
            self._swatch(key, across(0), across(self.swatch), top + down + LINE_HEIGHT / 2 * canvas.em)
            canvas.write(label, across(self.indent), top + down, anchor)
            canvas.write(detail, details_at, top + down + label.height * self.is_stacked, anchor)

    def _swatch(self, key: Key, start: float, end: float, y: float) -> None:
        pen, shapes, middle = self.style.pen(key.style), self.canvas.shapes, (start + end) / 2
        if key.shape == "box":
            x, half = (middle - 0.6 * self.canvas.em, middle + 0.6 * self.canvas.em), 0.4 * self.canvas.em
            heights = [y - half, y - half, y + half, y + half]
            shapes.append(Shape([*x, *x[::-1]], heights, fill=pen.colour, opacity=self.chart.opacity_of(key.style)))
        elif key.shape == "dot":
            shapes.append(symbols([middle], [y], pen._replace(corners=(), is_hollow=False)))
        elif key.shape != "none":
            shapes.append(Shape([start, end], [y, y], pen.colour, pen.width, pen.dashes))
        if key.shape == "line and symbol":  # at the end, where it hides none of the dashes
            shapes.append(symbols([end + (start - end) / 12], [y], pen))


def legend_below(canvas: Canvas, chart: Chart, left: float, right: float, middle: float, top: float) -> float:
    """In as few rows as there is room for, as near to `middle` as it can be. Returns its foot."""
    keys, room, gap = chart.legend, right - left, _BETWEEN_COLUMNS * canvas.em
    fewest_rows = min(len(keys), 3) if chart.legend_title else 1
    for rows in range(fewest_rows, len(keys) + 1):
        columns = [_Column(canvas, chart, keys[at : at + rows], room) for at in range(0, len(keys), rows)]
        width = sum(column.width + gap for column in columns) - gap
        if width <= room:
            break
    x, top = max(left, min(middle - width / 2, right - width)), top + 0.6 * canvas.em
    for column in columns[:: -1 if canvas.style.rtl else 1]:
        column.draw(x, top)
        x += column.width + gap
    return top + max(column.height for column in columns)


def legend_inside(canvas: Canvas, chart: Chart, marks: Sequence[Shape], frame: Box) -> bool:
    """Whether it found a place. One that the user wants inside takes the corner where it covers least."""
    is_forced, padding, inset = canvas.style.legend == "inside", _PADDING * canvas.em, _INSET * canvas.em
    ink, tried = _inked_points(chart, marks, canvas.style.pen("guide").colour), []
    x, y = frame.left + ink[0] * frame.width, frame.bottom - ink[1] * frame.height
    for share in (1, 0.8, 0.62):
        column = _Column(canvas, chart, chart.legend, share * frame.width - 2 * (padding + inset))
        width, height = column.width + 2 * padding, column.height + 2 * padding
        lines = max(len(label.lines) for label in column.labels)
        is_cramped = lines > _MOST_LINES_INSIDE or height > _TALLEST_INSIDE * frame.height
        if (is_cramped and not is_forced) or width > frame.width - inset or height > frame.height - inset:
            break
        for left in (frame.right - inset - width, frame.left + inset):
            for top in (frame.bottom - inset - height, frame.top + inset):
                covered = (x > left) & (x < left + width) & (y > top) & (y < top + height)
                tried.append((int(covered.sum()), column, Box(left, top, left + width, top + height)))
        if any(count == 0 for count, *_ in tried):
            break
    if not tried:
        return False
    count, column, box = min(tried, key=lambda each: each[0])
    if count and not is_forced:
        return False
    corners = [box.left, box.right, box.right, box.left], [box.top, box.top, box.bottom, box.bottom]
    canvas.shapes.append(Shape(*corners, _BORDER, 0.06, fill=WHITE, opacity=0.85 if count else 1))
    column.draw(box.left + padding, box.top + padding)
    canvas.taken.append(box)
    return True


def _inked_points(chart: Chart, marks: Sequence[Shape], guide: str) -> Floats:
    """Points on all that matters, as two rows. The grid or a straight guide, such as chance, may be covered."""
    labels = (mark for mark in chart.marks if isinstance(mark, Labels))
    points = [np.zeros((2, 0)), *(np.array([shares(chart.x, each.x), shares(chart.y, each.y)]) for each in labels)]
    for shape in marks:
        if shape.stroke != GRID and not (shape.stroke == guide and len(shape.x) == 2):
            corners = np.array([shape.x, shape.y])
            points += [corners] if shape.radius else [corners, _along(corners, shape.stride)]
    return np.hstack(points)


def _along(corners: Floats, stride: int) -> Floats:
    steps = np.hypot(*np.diff(corners))
    if stride:
        steps[stride - 1 :: stride] = 0  # from one path to the next
    travelled = np.concatenate([[0], steps.cumsum()])
    stops = np.linspace(0, travelled[-1], min(math.ceil(travelled[-1] * _SAMPLES / 2), 10 * _SAMPLES))
    return np.array([np.interp(stops, travelled, each) for each in corners])
