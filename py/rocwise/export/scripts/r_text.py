"""Values and comments as R writes them."""

import math
from collections.abc import Iterable

from rocwise.document.text import Text, plain
from rocwise.export.scripts import remarks
from rocwise.export.scripts.recipe import digits

_LONGEST_LINE = 90


def string(text: str) -> str:
    """All but printable ASCII is escaped, so that the script means the same in any encoding."""
    return '"' + "".join(map(_character, text)) + '"'


def _character(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    if " " <= character <= "~":
        return character
    if character in "\t\n\r":
        return repr(character)[1:-1]
    code = ord(character)
    # R has no string that holds a NUL or half of a surrogate pair.
    return "" if code == 0 or 0xD800 <= code <= 0xDFFF else f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def number(value: float | None) -> str:
    return "NA" if value is None else digits(value) if math.isfinite(value) else "Inf" if value > 0 else "-Inf"


def vector(items: Iterable[str]) -> str:
    listed = list(items)
    if len(listed) == 1:
        return listed[0]
    joined = ", ".join(listed)
    return f"c({joined})" if len(joined) <= _LONGEST_LINE else "c(\n  " + ",\n  ".join(listed) + "\n)"


def comment(*texts: Text) -> str:
    return "\n".join(f"# {line}" for text in texts for line in remarks.lines(plain(text)))
