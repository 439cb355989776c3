"""How people spell a number, a detection limit and a missing value."""

import re
from typing import NamedTuple

from rocwise.table import Limit

# In lower case and without spaces.
ERRORS = (
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!", "#error!"),
    *("#nv", "#wert!", "#n/d", "#valeur!", "#¡div/0!", "#¡valor!", "#н/д", "#дел/0!", "#знач!"),
)
# "None", "no" and "ND" are left out: they are often real results.
MISSING = (
    *("", ".", "na", "n/a", "n.a.", "n\\a", "<na>", "nan", "-nan", "nat", "null", "\\n", "missing", "חסר"),
    *ERRORS,
)
# Missing only where the column holds no other words: beside "+" or "positive", a dash is a result.
MISSING_AMONG_NUMBERS = ("-", "--", "---", "–", "—", "−", "?", "..", "...")

# A number's form, as bits: what its spelling shows about each mark. "1,234" shows nothing, and is in doubt.
DECIMAL = {".": 1, ",": 2}
GROUPING = {".": 4, ",": 8}
IN_DOUBT = {".": 16, ",": 32}
PERCENT = 64
OTHER_MARK = {".": ",", ",": "."}

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−–‒‐‑\u00a0\u202f\u2009\u2007’", "-----    '", "\u200e\u200f")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?=[.,]?\d)"
    r"(?P<whole>\d*|\d{1,3}(?P<group>[., '])(?:\d{3}(?P=group))*\d{3}|\d{1,2}(?P<lakh>,)(?:\d\d,)+\d{3})"
    r"(?:(?P<mark>[.,])(?P<fraction>\d*))?(?:(?P<power>[eE][-+]?\d+)| ?(?P<percent>%))?"
)
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE | re.ASCII)
_LIMIT = re.compile(r"(<=|=<|>=|=>|[<>≤≥⩽⩾≦≧])\s*(.+)")
MAY_HOLD_NUMBER = re.compile(r"[^\w\s]?[-+=<>−.,\s]*(?:\d|[iI][nN][fF]|∞)").match


class Number(NamedTuple):
    literal: str  # as float() takes it. A mark in doubt is taken as the decimal mark, and a percentage as a share.
    form: int


def parse_number(text: str) -> Number | None:
    text = (text if text.isascii() else text.translate(_PLAIN)).strip()
    found = _NUMBER.fullmatch(text)
    if not found:
        infinity = _INFINITY.fullmatch(text)
        return Number(infinity[1] + "inf", 0) if infinity else None
    sign, whole, group, lakh, mark, fraction, power, percent = found.groups("")
    group = group or lakh
    if group and group == mark:
        return None
    form = DECIMAL.get(mark, 0) | GROUPING.get(group, 0) | (PERCENT if percent else 0)
    if len(fraction) == 3 and 1 <= len(whole) <= 3 and not (power or percent):
        form = IN_DOUBT[mark]
    return Number(f"{sign}{whole.replace(group, '')}.{fraction}{'e-2' if percent else power}", form)


def parse_limit(text: str) -> tuple[Limit, int] | None:
    """A detection limit, and the form of its number."""
    found = _LIMIT.fullmatch(text if text.isascii() else text.translate(_PLAIN))
    number = parse_number(found[2]) if found else None
    if not (found and number):
        return None
    is_below = found[1].strip("=") in "<≤⩽≦"
    return Limit("below" if is_below else "above", float(number.literal), found[1] not in ("<", ">")), number.form
