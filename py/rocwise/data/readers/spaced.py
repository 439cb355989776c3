"""A small table of counts with only spaces between its cells, as it is typed, or copied from a PDF."""

import re

_COUNT = r"(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:/\d+)?(?: ?\([\d.,]+ ?%?\))?|[-–—])"
_LAST_COUNT = re.compile(rf"(.*\S) +({_COUNT})")
_THOUSANDS = re.compile(r"^[\d,]+")
_MOST_BYTES = 5000


def with_tabs(data: bytes) -> bytes | None:
    """The table with tabs between its cells, if every line after the first ends in two counts or more."""
    if len(data) > _MOST_BYTES or b"\t" in data:
        return None
    lines = [line.strip() for line in data.decode(errors="replace").replace("\xa0", " ").splitlines() if line.strip()]
    if len(lines) < 2:
        return None
    width = min(len(_cells(line, len(line))) for line in lines[1:]) - 1
    labels = [_cells(line, width)[0] for line in lines[1:]]
    if len(labels) > 1 and len(set(labels)) == 1:  # as in "Grade 1", the first number belongs to the label
        width -= 1
    if width < 2:
        return None
    rows = [_heading(lines[0], width), *(_cells(line, width) for line in lines[1:])]
    return "".join("\t".join(row) + "\n" for row in rows).encode()


def _cells(line: str, most: int) -> list[str]:
    """A label, and at most so many counts after it."""
    counts: list[str] = []
    while len(counts) < most and (found := _LAST_COUNT.fullmatch(line)):
        line = found[1]
        counts.insert(0, _THOUSANDS.sub(lambda number: number[0].replace(",", ""), found[2]))
    return [line, *counts]


def _heading(line: str, width: int) -> list[str]:
    """Headings of several words can be told apart only by wider gaps. The corner may be empty."""
    if len(cells := _cells(line, width)) == width + 1:
        return cells
    for cells in (re.split(r" {2,}", line), re.split(r" +(?![^()]*\))(?!\()", line)):
        if len(cells) in (width, width + 1):
            return [""] * (len(cells) == width) + cells
    return [line]
