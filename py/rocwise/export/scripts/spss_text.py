"""Values, names, commands and comments as SPSS writes them."""

import re
from collections.abc import Iterable

from rocwise.document.text import Text, plain
from rocwise.export.scripts import remarks

_PIECE = 40  # characters of a string on one line
_LINE = 70
_KEYWORDS = "ALL|AND|BY|EQ|GE|GT|LE|LT|NE|NOT|OR|TO|WITH"
_OWN_NAMES = r"is_case|frequency|selected|held_\w+|(?:required|input|cell|number|marker|positive|group)\d*|V\d+"
_NAME = re.compile(rf"(?!(?:{_KEYWORDS}|{_OWN_NAMES})$)[A-Z]\w{{0,40}}(?<!_)", re.IGNORECASE | re.ASCII)
# In a comment, an open quote or a comment mark would hide the full stop that ends it, and ! would call a macro.
_HARMLESS = str.maketrans({"'": "’", '"': "”", "*": "∗", "!": "ǃ"})


def string(text: str) -> str:
    """`text` is printable. A long one is continued over several lines."""
    pieces = [text[start : start + _PIECE].replace("'", "''") for start in range(0, len(text), _PIECE)]
    return "'" + "' +\n    '".join(pieces) + "'"


def listed(items: Iterable[str], separator: str = " ") -> str:
    lines = [""]
    for item in items:
        if len(lines[-1]) + len(item) > _LINE and lines[-1]:
            lines.append("")
        lines[-1] += item + separator
    return "\n    ".join(line.rstrip() for line in lines).removesuffix(separator.strip())


def variable_names(wanted: Iterable[str]) -> list[str]:
    """A marker keeps its own name where SPSS allows it."""
    names: dict[str, str] = {}
    for place, name in enumerate(wanted, start=1):
        chosen = name if _NAME.fullmatch(name) and name.upper() not in names else f"marker{place}"
        names[chosen.upper()] = chosen
    return list(names.values())


def comment(*texts: Text) -> str:
    """Every line opens a comment of its own, since a full stop at a line's end closes the last one."""
    lines = [line for text in texts for line in remarks.lines(plain(text).translate(_HARMLESS))]
    return "\n".join(f"* {line}" for line in lines).removesuffix(".") + "."


def switched_off(commands: str) -> str:
    """The commands as comments. Only a command's first line starts in the first column."""
    return re.sub(r"^(?=[A-Z])", "* ", commands, flags=re.MULTILINE)
