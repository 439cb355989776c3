"""The points of an ROC curve, typed as a list or pasted as columns."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from rocwise.problems import Fix, InputError
from rocwise.spelling import read_exact

Across: TypeAlias = Literal["fpr", "specificity"]
Scale: TypeAlias = Literal["auto", "fraction", "percent"]

MAX_POINTS = 100_000
_FINEST_GRID = 10**400
_LONGEST_QUOTED = 60
_INVISIBLE = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_HEADS = re.compile(
    r"(?P<fpr>(?:1|100) ?(?:[-−–]|minus|פחות) ?(?:spec|ה?סגוליות)"
    r"|\bfpr\b|false.pos\w*.(?:rate|frac)|חיוביים.ה?שגויים|^x$)"
    r"|(?P<other>(?:1|100) ?[-−–] ?(?:sens|רגישות))|(?P<specificity>spec|\btnr\b|סגוליות)"
    r"|(?P<tpr>sens|\btpr\b|true.pos\w*.(?:rate|frac)|recall|רגישות|^y$)",
    re.IGNORECASE,
)


class TypedCurve(NamedTuple):
    """Whole numbers out of `grid`, in rising order from (0, 0) to (grid, grid)."""

    points: list[tuple[int, int]]
    grid: int
    added: list[int]  # the end points that were absent: 0 for (0, 0), 1 for (1, 1)
    is_percent: bool  # whether bare numbers were read as percentages
    heads: tuple[str, ...]  # the headings of the two columns that were read, where they were recognised
    skipped: str  # a first line without numbers that named no columns


class _Point(NamedTuple):
    cells: list[str]
    values: list[Fraction]

    @property
    def quoted(self) -> str:
        return f"({('; ' if ',' in ''.join(self.cells) else ', ').join(self.cells)})"

    @property
    def largest_bare(self) -> Fraction:
        bare = (value for cell, value in zip(self.cells, self.values, strict=True) if not cell.endswith("%"))
        return max(bare, default=Fraction(0))


def read_points(text: str, curve: str, across: Across = "fpr", scale: Scale = "auto") -> TypedCurve:
    """`curve` names it in messages. Column headings, where there are any, overrule `across`."""
    first, _, rest = (text := _INVISIBLE.sub("", text).replace("\u00a0", " ").strip("\r\n ")).partition("\n")
    heads = _heads(first)
    roles = [found.lastgroup if (found := _HEADS.search(head)) else None for head in heads]
    columns, width, named = [0, 1], 2, False
    if first.startswith(("(", "[")) and not any(roles):
        heads = []  # a point gone wrong, such as (nan, nan)
    elif roles.count("tpr") == 1 and (known := [role for role in ("fpr", "specificity") if roles.count(role) == 1]):
        across = "fpr" if known[0] == "fpr" else "specificity"
        columns, width, named = [roles.index(across), roles.index("tpr")], len(heads), True
    elif any(roles):
        raise InputError("curves.read.headings", curve=curve, text=first.strip()[:_LONGEST_QUOTED])
    rows = _rows(rest if heads else text)
    if not 0 < len(rows) <= MAX_POINTS:
        raise InputError("curves.read.too_many" if rows else "curves.read.no_points", curve=curve, most=MAX_POINTS)
    typed = [_point(row, columns, width, curve) for row in rows]
    is_percent = scale == "percent" or (scale == "auto" and _look_like_percentages(typed))
    rates = [_rates(point, curve, across, is_percent) for point in typed]
    grid = common_grid([rate.denominator for pair in rates for rate in pair])
    placed = {(int(x * grid), int(y * grid)): point for (x, y), point in zip(rates, typed, strict=True)}
    for before, after in pairwise(sorted(placed)):
        if after[1] < before[1]:
            other = "specificity" if across == "fpr" else "fpr"
            mirrored = [y for _, y in sorted((-x, y) for x, y in placed)]
            fixes = [Fix(f"curves.read.as_{other}", {"across": other})] * (not named and mirrored == sorted(mirrored))
            quoted = {"before": placed[before].quoted, "point": placed[after].quoted}
            raise InputError(f"curves.read.falls.{across}", *fixes, curve=curve, **quoted)
    return TypedCurve(
        sorted({(0, 0), *placed, (grid, grid)}),
        grid,
        [end for end in (0, 1) if (end * grid, end * grid) not in placed],
        is_percent and any(point.largest_bare for point in typed),
        tuple(heads[column] for column in columns) if named else (),
        first.strip()[:_LONGEST_QUOTED] if heads and not named else "",
    )


def common_grid(denominators: Sequence[int]) -> int:
    grid = 1
    for denominator in set(denominators):
        if (grid := math.lcm(grid, denominator)) > _FINEST_GRID:
            raise InputError("curves.read.too_fine")
    return grid


def _heads(line: str) -> list[str]:
    """The cells of a first line that holds words and no number; else none."""
    line = re.sub(r"\s*\(%\)", "", line).strip("\r ")
    separator = next((each for each in ("\t", ";", ",", "  ") if each in line), None)
    spaced = re.split(r"(?<![-−–])\s+(?![-−–])", line)  # "1 - specificity" stays whole
    cells = [cell.strip(' "()') for cell in (spaced if separator is None else line.split(separator))]
    cells = cells if separator in ("\t", ",", ";") else list(filter(None, cells))
    has_number = any(read_exact(cell) is not None for cell in cells) or re.search(r"[.,]\d|\d,", line)
    return cells if re.search(r"[^\W\d_]", line) and not has_number else []


def _rows(text: str) -> list[str]:
    """Each bracket and each line outside brackets holds one point."""
    if not _BRACKETED.search(text):
        return [row for line in text.splitlines() for row in _points_in(line.rstrip(" ,;")) if row.strip()]
    pieces = (line.strip(" \t,;()[]{}") for piece in _BRACKETED.split(text) for line in _lines(piece))
    return list(filter(None, pieces))


def _points_in(line: str) -> list[str]:
    """Semicolons separate points where each part has two numbers of its own, as in `0.1, 0.5; 0.4, 0.7`."""
    parts = line.split(";")
    return parts if all(re.search(r"[\d%],? +[\d.]|\.\d+,", part) for part in parts) else [line]


def _lines(piece: str) -> list[str]:
    # A formatter may have broken a bracket after its comma.
    return re.sub(r",\s*\n", ", ", piece).splitlines()


def _point(row: str, columns: list[int], width: int, curve: str) -> _Point:
    tidy = re.sub(r" (?=[%/])|(?<=/) ", "", row)
    # A comma separates only where nothing else does; otherwise it is a decimal comma.
    splits = (
        re.split(pattern, each) for pattern, each in ((r"[\t;]", tidy), (r"\s*,\s+|\s+,?", tidy.strip()), (",", tidy))
    )
    cells = next((cells for cells in splits if len(cells) == width), [])
    chosen = [cells[column].strip(' "') for column in columns if cells]
    values = [value for cell in chosen if (value := read_exact(cell)) is not None]
    if len(values) != 2:
        raise InputError("curves.read.not_a_point", curve=curve, text=row.strip()[:_LONGEST_QUOTED])
    return _Point(chosen, values)


def _look_like_percentages(points: Sequence[_Point]) -> bool:
    """Most points must say so, so that a slip such as (0.5, 1.2) is refused and not taken for a percentage."""
    sizes = [size for point in points if (size := point.largest_bare)]
    return 2 * sum(size > 1 for size in sizes) > len(sizes) and max(sizes) >= 10


def _rates(point: _Point, curve: str, across: Across, is_percent: bool) -> tuple[Fraction, Fraction]:
    x, y = (
        value / 100 if is_percent and not cell.endswith("%") else value
        for cell, value in zip(point.cells, point.values, strict=True)
    )
    if not (0 <= x <= 1 and 0 <= y <= 1):
        could_be_percent = not is_percent and min(x, y) >= 0 and 1 < point.largest_bare <= 100
        fixes = [Fix("curves.read.as_percent", {"scale": "percent"})] * could_be_percent
        raise InputError("curves.read.outside", *fixes, curve=curve, point=point.quoted)
    return (x if across == "fpr" else 1 - x), y
