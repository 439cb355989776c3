"""Fits a table to the page: its type size, its column widths, and whether intervals go under their estimates."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rocwise.document.blocks import ReportTable
from rocwise.document.text import Text, plain
from rocwise.export.columns import is_numeric
from rocwise.export.docx.page import LANDSCAPE_WIDTH, PORTRAIT_WIDTH
from rocwise.export.docx.paragraphs import LINE_BREAK

SIZES = (10, 9, 8)
PADDING = 4  # points on each side of a cell
# Widths in ems, rounded up from those of Times New Roman.
_EMS = {
    **dict.fromkeys(" \u00a0.,", 0.25),
    **dict.fromkeys("ijlt:;/'|", 0.29),
    **dict.fromkeys("frI()[]-!", 0.34),
    **dict.fromkeys("acesz", 0.45),
    **dict.fromkeys("0123456789bdghknopquvxy_–", 0.5),
    **dict.fromkeys("JFPS−+=<>≥≤", 0.6),
    **dict.fromkeys("mMW%—", 0.95),
    # Where the font has no Hebrew, as on Linux, a wider one stands in.
    **dict.fromkeys("וין", 0.3),
    **dict.fromkeys("גזנ", 0.42),
    **dict.fromkeys("בדכךלפףצץר", 0.58),
    **dict.fromkeys("אהחטמםסעקת", 0.67),
}
_SAFETY = 1.04
_READABLE_EMS = 9  # a column of words is not squeezed below this while smaller type would help
_LONGEST_WORD_EMS = 14
_MOST_COLUMNS, _COLUMNS_IN_A_PART = 16, 10


class Column(NamedTuple):
    width: float
    is_worded: bool
    is_stacked: bool
    is_ragged: bool  # only some of its cells have an interval
    numbers_width: float  # of its widest line of numbers
    head: Text  # with a line break, if it needs one and has a natural place for it


class Fit(NamedTuple):
    size: int
    is_landscape: bool
    columns: list[Column]


class _Needs(NamedTuple):
    """A column's width in ems, from the least that breaks no word to the most that it can use."""

    least: float
    readable: float
    unwrapped: float
    with_head: float


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return _SAFETY * sum(_EMS.get(character, 0.73 if character < "\u2e80" else 1.0) for character in text)


def stacked(cell: Text) -> Text:
    """A cell of numbers with a line break before its interval."""
    return tuple(LINE_BREAK if run.text == " " else run for run in cell)


def _widest_line(cells: Sequence[Text], *, is_stacked: bool) -> float:
    lines = (line for cell in cells for line in plain(stacked(cell) if is_stacked else cell).split("\n"))
    return max(map(_ems, lines), default=0.0)


def _on_two_lines(text: str) -> float:
    words = text.split(" ")
    return min(max(_ems(" ".join(words[:at])), _ems(" ".join(words[at:]))) for at in range(len(words)))


def _needs(head: Text, cells: Sequence[Text], is_stacked: bool) -> _Needs:
    numbers = [cell for cell in cells if is_numeric(cell)]
    sentences = [plain(cell) for cell in cells if not is_numeric(cell)]
    word = max((_ems(word) for text in [plain(head), *sentences] for word in text.split(" ")), default=0.0)
    least = max(min(word, _LONGEST_WORD_EMS), _widest_line(numbers, is_stacked=True))
    sentence = max(map(_ems, sentences), default=0.0)
    readable = max(least, min(sentence, _READABLE_EMS), min(_on_two_lines(plain(head)), _READABLE_EMS))
    unwrapped = max(readable, sentence, _widest_line(numbers, is_stacked=is_stacked))
    return _Needs(least, readable, unwrapped, max(unwrapped, _ems(plain(head))))


def in_parts(table: ReportTable) -> list[ReportTable]:
    """A table too wide for any page as several, each with its first column. Word refuses more than 63 columns."""
    if len(table.head) <= _MOST_COLUMNS:
        return [table]
    parts = []
    for start in range(1, len(table.head), _COLUMNS_IN_A_PART):
        kept = [0, *range(start, min(start + _COLUMNS_IN_A_PART, len(table.head)))]
        head, *rows = ([row[place] for place in kept] for row in (table.head, *table.rows))
        worded = tuple(at for at, place in enumerate(kept) if place in table.worded)
        parts.append(table._replace(head=head, rows=rows, worded=worded, note=()))
    return [*parts[:-1], parts[-1]._replace(note=table.note)]


def fit(table: ReportTable) -> Fit:
    cells = [[row[place] for row in table.rows] for place in range(len(table.head))]
    needs = [_needs(head, column, table.is_stacked) for head, column in zip(table.head, cells, strict=True)]
    padding = 2 * PADDING * len(needs)
    readable, least = sum(each.readable for each in needs), sum(each.least for each in needs)
    # The middle size puts up with some squeezing, since the smallest is hard to read.
    wanted = {size: (least + readable) / 2 if size == SIZES[1] else readable for size in SIZES}
    choices = [(size, page) for page in (PORTRAIT_WIDTH, LANDSCAPE_WIDTH) for size in SIZES]
    size, page = next(((size, page) for size, page in choices if wanted[size] * size + padding <= page), choices[-1])
    has_words = [not all(map(is_numeric, column)) for column in cells]
    columns = []
    for place, ems in enumerate(_shared(needs, has_words, max(page - padding, page / 2) / size)):
        numbers = [cell for cell in cells[place] if is_numeric(cell)]
        one_line, two_lines = (_widest_line(numbers, is_stacked=each) for each in (False, True))
        is_stacked = two_lines < one_line and (table.is_stacked or ems < one_line)
        widest = size * (two_lines if is_stacked else one_line)
        is_worded, head = place == 0 or place in table.worded, _broken(table.head[place], ems)
        is_ragged = len({sum(len(run.values) for run in cell) for cell in numbers} - {0}) > 1
        columns.append(Column(size * ems + 2 * PADDING, is_worded, is_stacked, is_ragged, widest, head))
    return Fit(size, page == LANDSCAPE_WIDTH, columns)


def _broken(head: Text, ems: float) -> Text:
    """On two lines where it needs them: after a comma, or else before a bracket."""
    whole = plain(head)
    gap = re.search(r"(?<=,) ", whole) or re.search(r" (?=[(\[])", whole)
    if gap is None or not max(_ems(whole[: gap.start()]), _ems(whole[gap.end() :])) <= ems < _ems(whole):
        return head
    at = gap.start()
    for place, run in enumerate(head):
        if at < len(run.text) and run.isolate is None:
            first, second = run._replace(text=run.text[:at]), run._replace(text=run.text[at + 1 :])
            return (*head[:place], first, LINE_BREAK._replace(isolate=None), second, *head[place + 1 :])
        at -= len(run.text)
        if at < 0:
            break
    return head


def _shared(needs: list[_Needs], has_words: list[bool], room: float) -> list[float]:
    """Meets each kind of need in turn while the room lasts. Numbers gain only from all that they ask for."""
    stages = [[each.least for each in needs], [each.readable for each in needs]]
    # Intervals stay beside their estimates only where that leaves the words at most two lines.
    beside = [
        max(each.readable, each.unwrapped * 0.6) if wordy else each.unwrapped
        for each, wordy in zip(needs, has_words, strict=True)
    ]
    if sum(beside) <= room:
        stages += [beside, [each.unwrapped for each in needs], [each.with_head for each in needs]]
    else:
        stages.append([e.unwrapped if wordy else e.readable for e, wordy in zip(needs, has_words, strict=True)])
    widths = [0.0] * len(needs)
    for wanted in stages:
        if sum(wanted) > room:
            share = (room - sum(widths)) / (sum(wanted) - sum(widths))
            return [width + share * (more - width) for width, more in zip(widths, wanted, strict=True)]
        widths = wanted
    return [width + (room - sum(widths)) / len(widths) for width in widths]
