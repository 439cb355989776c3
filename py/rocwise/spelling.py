"""The one grammar of typed numbers, for cells, settings and typed points alike, and the one spelling of a cell."""

import re
from fractions import Fraction
from numbers import Real
from typing import NamedTuple

import numpy as np

# A number's form, as bits: what its spelling shows about each mark. "1,234" shows nothing, and is in doubt.
DECIMAL = {".": 1, ",": 2}
GROUPING = {".": 4, ",": 8}
IN_DOUBT = {".": 16, ",": 32}
PERCENT = 64
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN_CHARACTERS = _FULL_WIDTH | str.maketrans("−–‒‐‑\u00a0\u202f\u2009\u2007’", "-----    '", "\u200e\u200f")
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?=[.,]?\d)"
    r"(?P<whole>\d*|\d{1,3}(?P<group>[., '])(?:\d{3}(?P=group))*\d{3}|\d{1,2}(?P<lakh>,)(?:\d\d,)+\d{3})"
    r"(?:(?P<mark>[.,])(?P<fraction>\d*))?(?:(?P<power>[eE][-+]?\d+)| ?(?P<percent>%))?"
)
_INFINITY = re.compile(r"([-+]?)(?:inf|infinity|∞)", re.IGNORECASE | re.ASCII)
_RATIO = re.compile(r"([-+−]?\d+)/(0*[1-9]\d*)", re.ASCII)
# A short text such as 1e999999999 would fill the memory as an exact number.
_LONGEST_EXACT, _LONG_POWER = 80, re.compile(r"[eE][-+]?\d{4}")
_LARGEST_DENOMINATOR = 10**6
_FLOAT_NOISE = 4e-16


class Number(NamedTuple):
    literal: str  # as float() takes it. A mark in doubt is taken as the decimal mark, and a percentage as a share.
    form: int


def parse_number(text: str) -> Number | None:
    text = (text if text.isascii() else text.translate(PLAIN_CHARACTERS)).strip()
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


def read_exact(typed: str) -> Fraction | None:
    """A finite number or a ratio such as 2/5, exactly, so that (.3, .3) lies on the diagonal."""
    if len(typed) > _LONGEST_EXACT or _LONG_POWER.search(typed):
        return None
    if ratio := _RATIO.fullmatch(typed.strip()):
        return Fraction(int(ratio[1].replace("−", "-")), int(ratio[2]))
    number = parse_number(typed)
    return None if number is None or number.literal.endswith("inf") else Fraction(number.literal)


def as_typed(value: object) -> str:
    """What a person would have typed for a value from Python: 1/3 for 1 / 3, and 3/10 for 1 - 0.7."""
    text = str(value).strip()
    if isinstance(value, Real) and len(text) > 15 and (number := read_exact(text)) is not None:
        simplest = number.limit_denominator(_LARGEST_DENOMINATOR)
        return str(simplest) if abs(simplest - number) <= _FLOAT_NOISE * max(abs(float(number)), 1) else text
    return text


def whole_if_so(number: float) -> float | int:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def cell_text(cell: object) -> str:
    """The one spelling of a cell in settings and labels, so that 1, 1.0 and "1" name the same value."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, bool | np.bool_):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, float | np.floating):
        return str(whole_if_so(float(cell)))
    return "" if cell is None else str(cell).strip()
