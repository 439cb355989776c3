"""Settings of the views that compare curves and show how the area is made."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rocwise.i18n import Phrase
from rocwise.problems import InputError
from rocwise.settings.kinds import FLAG, PROPORTION, TEXT, Kind, choice, number
from rocwise.settings.options import Options, option
from rocwise.spelling import as_typed, read_exact

# Made up, each to show one thing.
_INNER_POINTS = {
    "cross": ("(0.3, 0.4) (0.8, 0.75)", "(0.3, 0.5) (0.8, 0.7)"),
    "dominates": ("(0.4, 0.6)", "(0.2, 0.2) (0.7, 0.65)"),
    "same_area": ("(0.25, 0.5) (0.75, 0.8)", "(0.25, 0.6) (0.75, 0.7)"),
    "touch": ("(0.1, 0.5) (0.4, 0.7) (0.6, 0.95)", "(0.4, 0.7)"),
    "jump": ("(0.3, 0.3) (0.3, 0.85)", "(0.1, 0.45) (0.6, 0.75)"),
    "three": ("(0.05, 0.5) (0.5, 0.75)", "(0.35, 0.9)", "(0.2, 0.55) (0.6, 0.85)"),
}
_TEN_ROWS = "1 0.5\n1 0.75\n1 0.25\n1 1\n0 0.5\n0 0\n1 0.75\n0 0.5\n0 0.25\n0 0.5"
EXAMPLES = {
    example: {
        name: f"(0, 0) {points} (1, 1)".replace(") (", ")\n(") for name, points in zip("ABC", curves, strict=False)
    }
    for example, curves in _INNER_POINTS.items()
}


def _rates(raw: Any, label: Phrase) -> tuple[str, ...]:
    """Kept as typed, so that 1/3 stays exact."""
    items = raw if isinstance(raw, Iterable) and not isinstance(raw, str) else [raw]
    typed = [part for item in items for part in re.split(r"[;,]?\s+(?!%)|[;,]$|;", as_typed(item)) if part]
    for part in typed:
        if (rate := read_exact(part)) is None or not 0 <= rate <= 1:
            raise InputError("dominance.not_a_rate", setting=label, value=part)
    return tuple(dict.fromkeys(typed))


def _curves(raw: Any, label: Phrase) -> dict[str, str]:
    """Each curve's points as text. Unlike other mappings it keeps a blank, which is a box waiting to be filled."""
    if not isinstance(raw, Mapping):
        raise InputError("settings.not_a_mapping", setting=label)
    return {str(name): _points(points, str(name)) for name, points in raw.items() if points is not None}


def _points(raw: Any, curve: str) -> str:
    if isinstance(raw, str):
        return raw
    try:
        rows = raw.itertuples(index=False) if hasattr(raw, "itertuples") else raw
        lines = [row if isinstance(row, str) else f"({', '.join(map(as_typed, row))})" for row in rows]
    except TypeError:
        raise InputError("curves.read.not_pairs", curve=curve) from None
    if not lines:
        raise InputError("curves.read.no_points", curve=curve)
    return "\n".join(lines)


_RATES = Kind(_rates, shape="many")
_TRANSFORMS = choice("log", "logistic", "rank")


@dataclass(frozen=True, kw_only=True)
class DominanceOptions(Options):
    at_fpr: tuple[str, ...] = option((), _RATES, "dominance")
    transform: str | None = option(None, _TRANSFORMS, "working")


@dataclass(frozen=True, kw_only=True)
class CurveOptions(Options):
    curves: Mapping[str, str] = option(EXAMPLES["cross"], Kind(_curves, "lines", "mapping"), "curves")
    across: Literal["fpr", "specificity"] = option("fpr", choice("fpr", "specificity"), "curves")
    scale: Literal["auto", "fraction", "percent"] = option("auto", choice("auto", "fraction", "percent"), "curves")
    at_fpr: tuple[str, ...] = option((), _RATES, "dominance")
    working: bool = option(False, FLAG, "curves")
    prevalence: float = option(0.5, PROPORTION, "curves")
    cost_ratio: float = option(1.0, number(0.001, 1000), "settings")


@dataclass(frozen=True, kw_only=True)
class WorkingOptions(Options):
    rows: str = option(_TEN_ROWS, TEXT._replace(widget="lines"), "working")
    direction: Literal["high", "low"] = option("high", choice("high", "low"), "working")
    threshold: float | None = option(None, number(), "working")
    transform: str = option("logistic", _TRANSFORMS, "working")
