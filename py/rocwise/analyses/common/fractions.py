"""Rates and areas, shown exactly where they are exact."""

from fractions import Fraction

from rocwise.document import numerals
from rocwise.document.text import Text, formula
from rocwise.i18n import Translator
from rocwise.stats.dominance import Rate

_MOST_PLACES = 6
_LARGEST_DENOMINATOR = 9999


def rate_text(value: Rate, words: Translator) -> Text:
    """As `proportion_text`, but a sample's rate is a percentage where the house style has those."""
    if words.style.rates_in_percent and not isinstance(value, Fraction):
        return numerals.percent(value, 0) if value in (0, 1) else words.style.rate(value)
    return proportion_text(value, words)


def proportion_text(value: Rate, words: Translator) -> Text:
    """Such as 1, .5225 or 19/30 ≈ .633 for a fraction, and .633 for a float."""
    if value in (0, 1, -1):
        return numerals.number(float(value), 0)
    if not isinstance(value, Fraction):
        # Enough places that a crossing near an end is not shown as the end itself.
        return words.style.proportion(value, _places(min(abs(value), 1 - abs(value)), 3))
    for places in range(2, _MOST_PLACES + 1):
        if 10**places % value.denominator == 0:
            return words.style.proportion(float(value), places)
    (rounded,) = proportion_text(float(value), words)
    is_short = value.denominator <= _LARGEST_DENOMINATOR
    return (rounded._replace(text=f"{ratio(value)} ≈ {rounded.text}") if is_short else rounded,)


def area_between(value: float, words: Translator) -> Text:
    """To four places, or as many more as keep a sliver from showing as nothing."""
    return words.style.proportion(value, _places(abs(value), 4))


def _places(size: float, least: int) -> int:
    return next((places for places in range(least, _MOST_PLACES) if not 0 < size < 0.5 / 10**places), _MOST_PLACES)


def term(value: Fraction, words: Translator) -> str:
    """A number inside a sum, where an approximation would spoil the equation."""
    exact, _, _ = rate_text(value, words)[0].text.partition(" ≈ ")
    return f"({exact})" if "/" in exact else exact


def ratio(value: Fraction) -> str:
    return str(value).replace("-", "−")


def stretch(start: Rate, end: Rate, words: Translator) -> Text:
    return words("dominance.stretch", start=rate_text(start, words), end=rate_text(end, words))


def stretch_with_specificity(start: Rate, end: Rate, words: Translator) -> Text:
    """A range of false positive rates, and the same range as specificities."""
    return words(
        "dominance.both_scales", rates=stretch(start, end, words), specificities=stretch(1 - start, 1 - end, words)
    )


def span(start: Text, end: Text) -> Text:
    """A range in a table, or its one value."""
    return start if start == end else start + formula(" – ") + end


def tpr_text(foot: Rate, top: Rate, words: Translator) -> Text:
    """One number, or both ends of a jump."""
    return span(rate_text(foot, words), rate_text(top, words))


def coordinates(x: Rate, y: Rate, words: Translator) -> Text:
    return formula(f"({rate_text(x, words)[0].text}, {rate_text(y, words)[0].text})")
