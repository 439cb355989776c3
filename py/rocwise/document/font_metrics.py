"""How wide text is, known without a font at hand, so that a figure is laid out alike everywhere."""

import re
import unicodedata
from functools import lru_cache

from rocwise.document.text import printable

# Each is followed by its free twins, whose letters have the same widths.
FONTS = {"arial": ("Arial", "Liberation Sans", "Arimo"), "times": ("Times New Roman", "Liberation Serif", "Tinos")}

# Advance widths, in thousandths of the font's size, as in Arimo and Tinos.
_LATIN = "".join(map(chr, range(32, 127))) + "−–≥≤±×•’“”…½µ°"
_ARIAL = """
    278 278 355 556 556 889 667 191 333 333 389 584 278 333 278 278 556 556 556 556 556 556 556 556 556 556 278 278
    584 584 584 556 1015 667 667 722 722 667 611 778 722 278 500 667 556 833 722 778 667 778 722 667 611 722 667 944
    667 667 611 278 278 278 469 556 333 556 556 500 556 556 278 556 556 222 222 500 222 833 556 556 556 556 333 500
    278 556 500 722 500 500 500 334 260 334 584 584 556 549 549 549 584 350 222 333 333 1000 834 576 400
"""
_TIMES = """
    250 333 408 500 500 833 778 180 333 333 500 564 250 333 250 278 500 500 500 500 500 500 500 500 500 500 278 278
    564 564 564 444 921 722 667 667 722 611 556 722 722 333 389 722 611 889 722 722 556 722 667 556 611 722 722 944
    722 722 611 333 278 333 469 500 333 444 500 444 500 444 333 500 500 278 278 500 278 778 500 500 500 500 333 389
    278 500 500 722 500 500 444 480 200 480 541 564 500 549 549 549 564 350 333 444 444 1000 750 576 400
"""
# The widest among those two and DejaVu Sans, which stands in where a font has no Hebrew.
_HEBREW = "".join(map(chr, range(0x5D0, 0x5EB)))
_ANY_HEBREW = """
    668 598 423 554 653 272 346 658 653 262 537 529 568 678 687 272 400 656 626 640 625 540 593 709 564 730 691
"""
_WIDTHS = {
    font: {letter: int(width) / 1000 for letter, width in zip(_LATIN + _HEBREW, widths.split(), strict=True)}
    for font, widths in (("arial", _ARIAL + _ANY_HEBREW), ("times", _TIMES + _ANY_HEBREW))
}
_BOLDER = 1.1
# Where a line may break, from the best place to the worst. Each is tried only within what is still too long.
_BREAKS = (
    # After a space, but not before a number, which stays with its "AUC" or "≥". Or after the hyphen in a long word.
    re.compile(r"(?<= )(?![\u200e\u200f]*[ \d.=≥≤−])|(?<=[^\W_]{2}[_/-])(?=[^\W\d_]{3})"),
    re.compile(r"(?<=[^≥≤<>] )"),
    re.compile(r"(?<=.)"),
)


@lru_cache(4000)
def text_width(text: str, font: str = "arial", bold: bool = False) -> float:
    """In ems: units of the font's size."""
    known = _WIDTHS[font]
    return sum(known.get(letter) or _guessed_width(letter, font) for letter in text) * (_BOLDER if bold else 1)


def _guessed_width(letter: str, font: str) -> float:
    """It errs on the wide side."""
    if unicodedata.category(letter) in ("Cf", "Mn"):
        return 0
    if width := _WIDTHS[font].get(unicodedata.normalize("NFKD", letter)[0]):
        return width
    if unicodedata.east_asian_width(letter) in "WF" or not letter.isalpha():
        return 1
    return 0.8 if letter.isupper() else 0.64


@lru_cache(1000)
def wrapped(text: str, room: float, font: str = "arial", bold: bool = False) -> tuple[str, ...]:
    """Lines of at most `room` ems. Nothing is left out: a word too long for a line is broken."""
    return tuple(line for each in text.split("\n") for line in _lines(printable(each), room, font, bold) if line)


def _lines(text: str, room: float, font: str, bold: bool) -> list[str]:
    def fits(line: str) -> bool:
        return text_width(line.rstrip(" "), font, bold) <= room + 1e-6

    if fits(text):
        return [text.strip(" ")]

    def pieces(whole: str, depth: int) -> list[str]:
        if depth == len(_BREAKS) or fits(whole):
            return [whole]
        return [piece for part in _BREAKS[depth].split(whole) for piece in pieces(part, depth + 1)]

    lines = [""]
    for piece in pieces(text, 0):
        if lines[-1] and not fits(lines[-1] + piece):
            lines.append("")
        lines[-1] += piece
    return [line.strip(" ") for line in lines]
