"""Free labels and the heads of arrows, which need the size of their frame."""

import math
from collections.abc import Iterator

from rocwise.document.drawing import Anchor, Box, Shape
from rocwise.document.figure import Chart, Labels, Numbers, Segments
from rocwise.document.layout.canvas import Canvas, TextBlock
from rocwise.document.layout.marks import shares

SHRINKING = (1, 0.88, 0.76)  # tried in turn, before any label is left out
_NARROWEST, _WIDEST_BESIDE, _CLEARANCE, _ARROW_HEAD = 7, 12, 0.45, 0.55  # ems
_SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))


def label_blocks(canvas: Canvas, chart: Chart, labels: Labels, width: float, size: float = 0) -> list[TextBlock]:
    """Each label, wrapped to what is left of a frame of this width."""
    blocks = []
    for across, text in zip(shares(chart.x, labels.x), labels.texts, strict=True):
        share = {"start": 1 - across, "end": across, "middle": 2 * min(across, 1 - across)}[labels.anchor]
        room = _WIDEST_BESIDE * canvas.em if labels.beside else max(share * width, _NARROWEST * canvas.em)
        blocks.append(canvas.wrap(text, min(room, width), size=size))
    return blocks


def place_labels(canvas: Canvas, chart: Chart, labels: Labels, frame: Box, bounds: Box) -> None:
    points = _points(chart, labels.x, labels.y, frame)
    usual = frame.width / chart.ems if chart.ems else canvas.em
    for share in SHRINKING[: 1 if labels.beside else None]:
        blocks = label_blocks(canvas, chart, labels, frame.width, share * usual)
        found = _places(canvas, labels, blocks, points, frame if labels.beside else bounds)
        if len(found) == len(blocks):
            break
    is_plain = canvas.style.greyscale or labels.style == "guide"  # a pale grey would not be read
    colour = "" if is_plain else canvas.style.within(chart).pen(labels.style).colour
    for block, box, point_x in found:
        facing: Anchor = "start" if point_x < box.left else "end" if point_x > box.right else "middle"
        anchor = facing if labels.beside else labels.anchor
        x = {"start": box.left, "end": box.right, "middle": (box.left + box.right) / 2}[anchor]
        canvas.write(block, x, box.top, anchor, colour)


def _places(
    canvas: Canvas, labels: Labels, blocks: list[TextBlock], points: list[tuple[float, float]], bounds: Box
) -> list[tuple[TextBlock, Box, float]]:
    """Those that have room, each with its box and how far across its point is."""
    clearance, found = _CLEARANCE * canvas.em, list[tuple[TextBlock, Box, float]]()
    near = 0.7 * clearance
    boxes = [Box(x - near, y - near, x + near, y + near) for x, y in points] if labels.beside else []
    for block, (x, y) in zip(blocks, points, strict=True):
        tried = (
            _around(block, x, y, clearance) if labels.beside else [block.box(x, y - block.height / 2, labels.anchor)]
        )
        for box in (_within(each, bounds) for each in tried):
            spaced = box._replace(left=box.left - near / 2, right=box.right + near / 2)
            if box.height <= bounds.height and canvas.is_free(box) and not any(map(spaced.overlaps, boxes)):
                found.append((block, box, x))
                boxes.append(box)
                break
    return found


def _around(block: TextBlock, x: float, y: float, clearance: float) -> Iterator[Box]:
    for across, down in _SIDES:
        middle = x + across * (block.width / 2 + 1.1 * clearance), y + down * (block.height / 2 + 0.75 * clearance)
        yield block.box(middle[0], middle[1] - block.height / 2, "middle")


def _within(box: Box, bounds: Box) -> Box:
    left = max(bounds.left, min(box.left, bounds.right - box.width))
    top = max(bounds.top, min(box.top, bounds.bottom - box.height))
    return Box(left, top, left + box.width, top + box.height)


def arrow_heads(canvas: Canvas, chart: Chart, arrows: Segments, frame: Box) -> Shape:
    tails, tips = _points(chart, arrows.x1, arrows.y1, frame), _points(chart, arrows.x2, arrows.y2, frame)
    length, xs, ys = _ARROW_HEAD * canvas.em, list[float](), list[float]()
    for (from_x, from_y), (x, y) in zip(tails, tips, strict=True):
        back = math.atan2(from_y - y, from_x - x)
        xs += [x, *(x + length * math.cos(back + turn) for turn in (-0.42, 0.42))]
        ys += [y, *(y + length * math.sin(back + turn) for turn in (-0.42, 0.42))]
    return Shape(xs, ys, fill=canvas.style.within(chart).pen(arrows.style).colour, stride=3)


def _points(chart: Chart, x: Numbers, y: Numbers, frame: Box) -> list[tuple[float, float]]:
    return list(map(frame.at, shares(chart.x, x), shares(chart.y, y)))
