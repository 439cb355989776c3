"""Settings of a time-to-event study, beyond the columns that define it."""

import math
import re
from dataclasses import dataclass
from typing import Any

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import TEXT, Kind, many, read_number
from rocwise.settings.options import Options, option

MAX_HORIZONS = 12


def _horizon(raw: object, label: Phrase) -> float:
    time = read_number(raw, label)
    if not 0 < time < math.inf:
        raise InputError("survival.not_a_horizon", setting=label, value=time)
    return time


def _listed(typed: str) -> list[str]:
    """The numbers in text such as `1 3 5` or `1,3,5`. A lone comma may as well be a decimal point."""
    found: list[str] = []
    for part in (each.strip(",") for each in re.split(r"[;\s]+", typed)):
        if re.fullmatch(r"[1-9]\d*,\d+", part) or ("," in part and re.search(r",0\d", part)):
            raise InputError("survival.comma_in_horizon", value=part)
        found += [part] if part.startswith("0,") and part.count(",") == 1 else part.split(",")
    return list(filter(None, found))


def _horizons(raw: Any, label: Phrase) -> tuple[float, ...]:
    items = many(Kind(lambda item, _: item)).parse(raw, label)
    typed = (part for item in items for part in (_listed(item) if isinstance(item, str) else [item]))
    times = sorted({_horizon(each, label) for each in typed})
    if len(times) > MAX_HORIZONS:
        raise InputError("survival.too_many_horizons", most=MAX_HORIZONS)
    return tuple(times)


@dataclass(frozen=True, kw_only=True)
class SurvivalOptions(Options):
    horizons: tuple[float, ...] = option((), many(TEXT)._replace(parse=_horizons), "survival")
    cutoff_horizon: float | None = option(None, Kind(_horizon, "number"), "horizon_cutoffs")
