"""How people spell a detection limit and a missing value."""

import re

from rocwise.data.dataset import Limit
from rocwise.spelling import PLAIN_CHARACTERS, parse_number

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

OTHER_MARK = {".": ",", ",": "."}

_LIMIT = re.compile(r"(<=|=<|>=|=>|[<>≤≥⩽⩾≦≧])\s*(.+)")
MAY_HOLD_NUMBER = re.compile(r"[^\w\s]?[-+=<>−.,\s]*(?:\d|[iI][nN][fF]|∞)").match


def parse_limit(text: str) -> tuple[Limit, int] | None:
    """A detection limit, and the form of its number."""
    found = _LIMIT.fullmatch(text if text.isascii() else text.translate(PLAIN_CHARACTERS))
    number = parse_number(found[2]) if found else None
    if not (found and number):
        return None
    is_below = found[1].strip("=") in "<≤⩽≦"
    return Limit("below" if is_below else "above", float(number.literal), found[1] not in ("<", ">")), number.form
