"""Numbers as text. This is the only place that rounds; `house_style.py` has the forms that vary between journals."""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from rocwise.document.text import Run, Text, formula

UNDEFINED = "—"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_BY_DIGITS = [Context(prec=digits, rounding=ROUND_HALF_UP) for digits in range(1, 17)]


def _fixed(value: float, places: int) -> str:
    return _rounded(float(value), places)


@lru_cache(2000)
def _rounded(value: float, places: int) -> str:
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else "∞" if value > 0 else "−∞"
    # Half up, as SPSS does; 15 digits first, so that .8125 computed as .81249999999999989 is still a half.
    rounded = _WIDE.quantize(Decimal(f"{value:.15g}"), Decimal(1).scaleb(-places))
    return f"{rounded if rounded else abs(rounded):,f}".replace("-", "−")


def number_run(text: str, value: float, number_format: str = "General") -> Text:
    return (Run(text, isolate="ltr", values=(float(value),), number_format=number_format),)


def number(value: float, places: int = 2) -> Text:
    """A value that can pass 1, so it keeps its leading zero."""
    return number_run(_fixed(value, places), value, "0." + "0" * places if places else "0")


def without_leading_zero(value: float, places: int = 3) -> Text:
    text = _fixed(value, places)
    return number_run(
        text.replace("0.", ".", 1) if text.lstrip("−").startswith("0.") else text, value, "." + "0" * places
    )


def count(value: float) -> Text:
    return number_run(f"{int(value):,}".replace("-", "−"), value, "#,##0")


def percent(value: float, places: int | None = None) -> Text:
    """A share as a percentage; without `places`, with as many as it needs."""
    is_exact = places is None and math.isfinite(value)
    digits = format(Decimal(f"{100 * value:.10g}"), "f") if is_exact else _fixed(100 * value, places or 0)
    return number_run(digits + "%" * math.isfinite(value), value, "0.0%")


def percentage_points(value: float) -> Text:
    return number_run(_fixed(100 * value, 1), 100 * value, "0.0")


def fraction(part: float, whole: float) -> Text:
    """Such as "72/94"."""
    return count(part) + formula("/") + count(whole)


def scientific(value: float) -> Text:
    """Such as "3.2 × 10⁻⁷"."""
    digits, power = f"{value:.1e}".split("e")
    return number_run(f"{digits} × 10{str(int(power)).translate(_RAISED)}", value, "0.0E+00")


def exact(value: float) -> Text:
    """A score or a setting, unrounded."""
    return number_run(f"{value:.15g}".replace("-", "−") if math.isfinite(value) else _fixed(value, 0), value)


def in_percent(share: Text) -> Text:
    """The same digits as a percentage: "48.8%" for "0.488"."""
    (run,) = share
    digits = f"{Decimal(run.text.replace('−', '-')).scaleb(2):f}".replace("-", "−")
    return (run._replace(text=f"{digits}%", number_format="0.0###%"),)


def _shortest(value: float, is_faithful: Callable[[float], bool]) -> str:
    """The fewest digits, from four, that stand for the value when they are typed back."""
    typed = Decimal(repr(float(value)))
    # Whole digits and one decimal always stay, so that 12345.5 is not shown as 12350.
    fewest = max(4, typed.adjusted() + 2 if abs(value) < 1e12 else 0)
    candidates = (float(context.create_decimal(typed)) for context in _BY_DIGITS[fewest - 1 :])
    found = next(filter(is_faithful, candidates), value)
    return repr(float(found)).removesuffix(".0")


def threshold(value: float, is_faithful: Callable[[float], bool]) -> Text:
    """A threshold, with enough digits to give the same 2x2 table."""
    return number_run(_shortest(value, is_faithful).replace("-", "−"), value) if math.isfinite(value) else exact(value)


def equation(symbol: str, value: Text) -> Text:
    """Such as z = 2.21 or p < .001, with the symbol in italics."""
    return formula(symbol, italic=True) + formula(" " if value[0].text[0] in "<>" else " = ") + value


def chi_square(statistic: float, df: int) -> Text:
    return formula(f"χ²({df}) = ") + number(statistic)
