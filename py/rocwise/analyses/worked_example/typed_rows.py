"""A student's own rows: on each line, an outcome and a value."""

import re

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import read_number
from rocwise.spelling import parse_number

MAX_ROWS = 200
_CASE = ("1", "+", "case", "yes", "positive", "true", "מקרה", "כן", "חיובי")
_CONTROL = ("0", "-", "−", "control", "no", "negative", "false", "ביקורת", "לא", "שלילי")
_OUTCOMES = dict.fromkeys(_CASE, 1) | dict.fromkeys(_CONTROL, 0)


def read_rows(typed: str) -> tuple[tuple[int, float], ...]:
    """The outcome comes first, unless only the second column can be one. A first line of headings is passed over."""
    lines = [(line.strip(), _cells(line)) for line in typed.splitlines() if line.strip()]
    if lines and not any(map(parse_number, lines[0][1])) and not _OUTCOMES.keys() & set(lines[0][1]):
        del lines[0]
    if len(lines) > MAX_ROWS:
        raise InputError("working.typed.too_many", most=MAX_ROWS)
    can_be_outcome = [all(len(cells) == 2 and cells[place] in _OUTCOMES for _, cells in lines) for place in (0, 1)]
    order = -1 if can_be_outcome == [False, True] else 1
    rows = tuple(_row(line, cells[::order]) for line, cells in lines)
    if len({outcome for outcome, _ in rows}) < 2:
        raise InputError("working.typed.one_group")
    return rows


def _cells(line: str) -> list[str]:
    """A comma parts the cells only where nothing else does, since it may mark decimals."""
    cells = re.split(r",?[\s;]+", line.strip().casefold())
    return cells if len(cells) > 1 else cells[0].split(",")


def _row(line: str, cells: list[str]) -> tuple[int, float]:
    if len(cells) != 2 or cells[0] not in _OUTCOMES:
        raise InputError("working.typed.unread", line=line)
    try:
        return _OUTCOMES[cells[0]], read_number(cells[1], Phrase("working.example.score"))
    except InputError as error:
        raise InputError("working.typed.unread", line=line) if error.code.endswith("not_a_number") else error from None
