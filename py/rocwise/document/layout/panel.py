"""One chart in a cell of the figure: its heading, frame, axes, rows of numbers and legend."""

from collections.abc import Sequence
from itertools import pairwise, product

from rocwise.document.drawing import Box, Shape
from rocwise.document.figure import Chart, Labels, Segments
from rocwise.document.figure_style import INK
from rocwise.document.layout.canvas import LINE_HEIGHT, Canvas, TextBlock
from rocwise.document.layout.labels import SHRINKING, arrow_heads, label_blocks, place_labels
from rocwise.document.layout.legend import legend_below, legend_inside
from rocwise.document.layout.marks import shares
from rocwise.document.layout.ticks import with_room

_TICK, _GAP, _LETTER_SIZE, _AXIS_WIDTH = 0.35, 0.3, 1.25, 0.075  # ems
_NAMES_SHARE, _ROW_NAMES_SHARE = 0.38, 0.27  # of the cell's width
_LARGEST_DIAGRAM = 1.1  # times the size at which its text is the figure's


class Panel:
    """It first says what room it needs around its frame (`left`, `right` and `head`), and is then placed."""

    def __init__(self, canvas: Canvas, chart: Chart, marks: Sequence[Shape], width: float, letter: str) -> None:
        self.canvas, self.chart, self.marks, self.width = canvas, chart, marks, width
        self.frame = Box(0, 0, 0, 0)
        em, x, y = canvas.em, chart.x, chart.y
        self.across, self.up = (shares(axis, [value for value, _ in axis.ticks]) for axis in (x, y))

        self.letter = canvas.wrap(letter, is_bold=True, size=_LETTER_SIZE * em)
        self.indent = self.letter.width and self.letter.width + 0.6 * em
        self.title = canvas.wrap(chart.title, width - self.indent)
        self.head = max(self.letter.height, self.title.height + 0.25 * em) * bool(self.letter or self.title) + 0.7 * em

        self.y_ticks = [
            canvas.wrap(text, _NAMES_SHARE * width if y.measure == "names" else width) for _, text in y.ticks
        ]
        self.beside = max((tick.width + (_TICK + _GAP) * em for tick in self.y_ticks), default=0)
        likely_height = (width - self.beside - 4 * em) * chart.aspect
        self.y_title = canvas.wrap(y.label, max(likely_height, 9 * em, canvas.wrap(y.label).width / 2.6))
        self.row_names = [canvas.wrap(row.label, _ROW_NAMES_SHARE * width) for row in chart.rows]

        numbers = [text for _, text in x.ticks if x.measure != "names"]
        overhang = max((canvas.wrap(text).width / 2 for text in numbers[:1] + numbers[-1:]), default=0)
        counts = max((canvas.wrap(text).width / 2 for row in chart.rows for text in row.texts), default=0)
        self.right = max(overhang, counts, 0.45 * em)
        for_rows = max((name.width + 1.1 * em + counts for name in self.row_names), default=0)
        self.left = max(self.beside + self.y_title.height + 0.4 * em * bool(self.y_title), for_rows, self.right)

    def place(self, x: float, y: float, head: float, left: float, right: float) -> float:
        """Draws it in the cell whose top left corner is at `x` and `y`, and returns its foot."""
        canvas, chart, em = self.canvas, self.chart, self.canvas.em
        width = max(self.width - left - right, em)
        spare = max(width - chart.ems * em * _LARGEST_DIAGRAM, 0) if chart.ems else 0
        start, width = x + left + spare / 2, width - spare
        self.frame = frame = Box(start, y + head, start + width, y + head + self._height(width))
        cell = Box(x, frame.top - 0.7 * em, x + self.width, frame.bottom + 0.5 * em)
        self._heading(cell, y)
        self._axis_lines()
        self._y_axis()
        foot = self._rows(cell, self._x_axis(cell))
        wish = canvas.style.legend
        is_wanted_inside = wish == "inside" or (wish == "auto" and chart.legend_inside)
        if chart.legend and not (is_wanted_inside and legend_inside(canvas, chart, self.marks, frame)):
            foot = legend_below(canvas, chart, cell.left, cell.right, start + width / 2, foot)
        for mark in chart.marks:
            if isinstance(mark, Labels):
                place_labels(canvas, chart, mark, frame, cell)
            elif isinstance(mark, Segments) and mark.arrow:
                canvas.shapes.append(arrow_heads(canvas, chart, mark, frame))
        return foot

    def _height(self, width: float) -> float:
        """As the chart asks, or more where names along the y axis need it."""
        chart, needed = self.chart, [width * self.chart.aspect, self.y_title.width]
        if chart.y.measure == "names":
            items = list(zip(self.up, self.y_ticks, strict=True))
            for labels in (mark for mark in chart.marks if isinstance(mark, Labels) and not mark.beside):
                items += zip(shares(chart.y, labels.y), label_blocks(self.canvas, chart, labels, width), strict=True)
            heights = dict(sorted([(0.0, 0.0), (1.0, 0.0), *((up, block.height) for up, block in items)]))
            least = 0.2 / len(heights)  # what stands nearer than this is on one row
            rows = ((b - a, (heights[a] + heights[b]) / 2) for a, b in pairwise(heights))
            needed += [(size + 0.15 * self.canvas.em) / apart for apart, size in rows if apart > least]
        return max(needed)

    def _heading(self, cell: Box, top: float) -> None:
        canvas, lower = self.canvas, top + 0.24 * self.canvas.em  # on the letter's baseline
        if not self.letter:
            canvas.write(self.title, _centred(self.title, self.frame.at(0.5, 0)[0], cell), lower, "middle")
        elif canvas.style.rtl:
            canvas.write(self.letter, cell.right, top, "end")
            canvas.write(self.title, cell.right - self.indent, lower, "end")
        else:
            canvas.write(self.letter, cell.left, top, "start")
            canvas.write(self.title, cell.left + self.indent, lower, "start")

    def _axis_lines(self) -> None:
        frame, tick, ends = self.frame, _TICK * self.canvas.em, list[tuple[float, float]]()
        if self.across:
            ends += [frame.at(0, 0), frame.at(1, 0)]
            ends += [(frame.at(each, 0)[0], frame.bottom + down) for each in self.across for down in (0, tick)]
        if self.up:
            ends += [frame.at(0, 0), frame.at(0, 1)]
            ends += [(frame.left - out, frame.at(0, each)[1]) for each in self.up for out in (0, tick)]
        if ends:
            xs, ys = [x for x, _ in ends], [y for _, y in ends]
            self.canvas.shapes.append(Shape(xs, ys, INK, _AXIS_WIDTH, stride=2))

    def _y_axis(self) -> None:
        canvas, frame, axis, em = self.canvas, self.frame, self.chart.y, self.canvas.em
        places = [frame.at(0, each)[1] for each in self.up]
        sizes = [tick.height for tick in self.y_ticks]
        for each in with_room([value for value, _ in axis.ticks], places, sizes, log=axis.log):
            canvas.write(self.y_ticks[each], frame.left - (_TICK + _GAP) * em, places[each] - sizes[each] / 2, "end")
        left = frame.left - self.beside - 0.4 * em - self.y_title.height
        canvas.write_upright(self.y_title, left, frame.at(0, 0.5)[1])

    def _x_axis(self, cell: Box) -> float:
        """Returns its foot."""
        canvas, frame, axis, em = self.canvas, self.frame, self.chart.x, self.canvas.em
        places = [frame.at(each, 0)[0] for each in self.across]
        texts = [text for _, text in axis.ticks]
        ticks = self._names(texts, places, cell) if axis.measure == "names" else list(map(canvas.wrap, texts))
        top = foot = frame.bottom + max(_TICK + _GAP / 2, LINE_HEIGHT / 2) * em  # clear of the y axis's lowest number
        sizes = [tick.width + 0.5 * em for tick in ticks]
        for each in with_room([value for value, _ in axis.ticks], places, sizes, log=axis.log):
            foot = max(foot, canvas.write(ticks[each], _centred(ticks[each], places[each], cell), top, "middle").bottom)
        if title := canvas.wrap(axis.label, cell.width):
            foot = canvas.write(title, _centred(title, frame.at(0.5, 0)[0], cell), foot + _GAP * em, "middle").bottom
        return foot

    def _names(self, texts: list[str], places: list[float], cell: Box) -> list[TextBlock]:
        """Wrapped to their share of the axis, or more beside a short neighbour. They shrink before a word breaks."""
        em, order = self.canvas.em, sorted(range(len(places)), key=places.__getitem__)
        slot = min((places[b] - places[a] - 0.6 * em for a, b in pairwise(order)), default=cell.width)
        edge = min((2 * min(place - cell.left, cell.right - place) for place in places), default=cell.width)
        words = " ".join(texts).replace("-", "- ").split()
        longest_word = max((self.canvas.wrap(word).width for word in words), default=0)
        for size, share in product(SHRINKING, (1.3, 1)):
            room = max(min(share * slot, edge), em)
            names = [self.canvas.wrap(text, room, size=size * em) for text in texts]
            are_apart = all(names[a].width + names[b].width <= 2 * slot for a, b in pairwise(order))
            if are_apart and size * longest_word <= room:
                break
        return names

    def _rows(self, cell: Box, top: float) -> float:
        """Returns their foot."""
        canvas, chart, frame, em = self.canvas, self.chart, self.frame, self.canvas.em
        if not chart.rows:
            return top
        top = canvas.write(canvas.wrap(chart.rows_title, cell.width, is_bold=True), cell.left, top, "start").bottom
        widest = max((canvas.wrap(text).width for row in chart.rows for text in row.texts), default=0)
        for row, name in zip(chart.rows, self.row_names, strict=True):
            top += 0.15 * em
            colour = "" if canvas.style.greyscale else canvas.style.within(chart).pen(row.style).colour
            canvas.write(name, cell.left, top, "start", colour)
            places = [frame.at(each, 0)[0] for each in shares(chart.x, row.x)]
            for each in with_room(row.x, places, [widest + 0.5 * em] * len(places), log=chart.x.log):
                canvas.write(canvas.wrap(row.texts[each]), places[each], top, "middle")
            top += max(name.height, LINE_HEIGHT * em)
        return top


def _centred(block: TextBlock, middle: float, cell: Box) -> float:
    """As near to `middle` as the cell allows."""
    return max(cell.left + block.width / 2, min(middle, cell.right - block.width / 2))
