"""Bands of a marker's values, and the probability before the test."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import CELL, PROPORTION, many, mapping
from rocwise.settings.options import Options, option

_CELLS = many(CELL)
_NUMBERS = re.compile(r"[-−\d.%]+([,\s]+[-−\d.%]+)+")
_ONE_OR_TWO = re.compile(r"[-−]?[1-9]\d*,\d+")


def _limits(raw: object, label: Phrase) -> tuple[str, ...]:
    """Numbers or names of levels. Which they are depends on the marker, so they are kept as typed."""
    limits = []
    for typed in (part.strip() for each in _CELLS.parse(raw, label) for part in each.split(";")):
        if _ONE_OR_TWO.fullmatch(typed):
            raise InputError("strata.one_or_two", setting=label, value=typed)
        is_list = _NUMBERS.fullmatch(typed) and not re.fullmatch(r"[-−]?0,\d+", typed)
        limits += re.split(r"[,\s]+", typed) if is_list else [typed]
    return tuple(dict.fromkeys(filter(None, limits)))


@dataclass(frozen=True, kw_only=True)
class BedsideOptions(Options):
    strata: Mapping[str, tuple[str, ...]] = option({}, mapping(_CELLS._replace(parse=_limits)), "strata")
    pre_test: float | None = option(None, PROPORTION, "post_test")
