"""The kinds of value a setting can take. Each reads what a person would type, or pass from Python."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal, NamedTuple

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.spelling import IN_DOUBT, cell_text, parse_number


class Kind(NamedTuple):
    parse: Callable[[Any, Phrase], Any]  # takes the raw value and the setting's label, for messages
    widget: Literal["number", "text", "lines", "flag", "choice", "column", "marker"] = "text"
    shape: Literal["one", "many", "mapping"] = "one"
    choices: tuple[str, ...] = ()
    holds_lists: bool = False  # true of `many`, and of a mapping of `many`
    is_pair: bool = False
    is_record: bool = False  # a mapping that is one value, and not an entry for each column


def read_number(raw: object, label: Phrase) -> float:
    """A number with a decimal point or comma, or a percentage."""
    if isinstance(raw, Real) and not isinstance(raw, bool) and not math.isnan(raw):
        return float(raw)
    typed = str(raw).strip()
    if (found := parse_number(typed)) is None:
        raise InputError("settings.not_a_number", setting=label, value=typed)
    if found.form == IN_DOUBT[","] and abs(float(found.literal)) >= 1:
        raise InputError("settings.ambiguous_number", setting=label, value=typed)
    return float(found.literal)


def number(low: float = -math.inf, high: float = math.inf, *, ends: bool = True) -> Kind:
    """From `low` to `high`; strictly between them when `ends` is false."""

    def parse(raw: object, label: Phrase) -> float:
        value = read_number(raw, label)
        if not (low <= value <= high if ends else low < value < high):
            code = "settings.outside" if ends else "settings.not_between"
            code = "settings.bare_percentage" if high <= 1 < value <= 100 else code
            raise InputError(code, setting=label, value=value, low=low, high=high)
        return value

    return Kind(parse, "number")


def whole(low: int, high: int) -> Kind:
    def parse(raw: object, label: Phrase) -> int:
        value = read_number(re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", raw) if isinstance(raw, str) else raw, label)
        if not (value.is_integer() and low <= value <= high):
            raise InputError("settings.not_whole", setting=label, value=value, low=low, high=high)
        return int(value)

    return Kind(parse, "number")


def span(low: float, high: float) -> Kind:
    """Two different numbers, as a pair or as text such as `0.8-1`; kept in rising order."""

    def parse(raw: Any, label: Phrase) -> tuple[float, float]:
        parts = list(raw) if _is_list(raw) else _ends_typed(str(raw).strip(" ()[]"))
        ends = sorted({number(low, high).parse(part, label) for part in parts})
        if len(parts) != 2 or len(ends) != 2:
            raise InputError("settings.not_a_range", setting=label)
        return ends[0], ends[1]

    return Kind(parse, is_pair=True)


def _ends_typed(typed: str) -> list[str]:
    parts = re.split(r"\s*(?:[-–;:]|to|עד)\s*|,?\s+(?![\s%])", typed)
    parts = typed.split(",") if len(parts) == 1 else parts
    return [f"{part.rstrip('%')}%" for part in parts] if typed.endswith("%") else parts  # as in 80-100%


def choice(*choices: str) -> Kind:
    def parse(raw: object, label: Phrase) -> str:
        if (chosen := str(raw).strip().lower()) not in choices:
            raise InputError("settings.not_a_choice", setting=label, value=str(raw), choices=choices)
        return chosen

    return Kind(parse, "choice", choices=choices)


def many(kind: Kind) -> Kind:
    """A tuple without repeats; a single value stands for a tuple of one."""

    def parse(raw: Any, label: Phrase) -> tuple[Any, ...]:
        return tuple(dict.fromkeys(kind.parse(item, label) for item in (raw if _is_list(raw) else [raw])))

    return kind._replace(parse=parse, shape="many", holds_lists=True)


def mapping(kind: Kind) -> Kind:
    """One value per name. A blank value removes the name."""

    def parse(raw: object, label: Phrase) -> dict[str, Any]:
        if not isinstance(raw, Mapping):
            raise InputError("settings.not_a_mapping", setting=label)
        return {str(key): kind.parse(value, label) for key, value in raw.items() if not is_blank(value)}

    return kind._replace(parse=parse, shape="mapping")


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not raw)


def _is_list(raw: object) -> bool:
    return isinstance(raw, Iterable) and not isinstance(raw, str)


def _flag(raw: object, label: Phrase) -> bool:
    return bool(choice("true", "false").parse(raw, label) == "true")


TEXT = Kind(lambda raw, _: str(raw))
COLUMN = TEXT._replace(widget="column")
MARKER = TEXT._replace(widget="marker")
CELL = Kind(lambda raw, _: cell_text(raw))
FLAG = Kind(_flag, "flag")
PROPORTION = number(0, 1, ends=False)
