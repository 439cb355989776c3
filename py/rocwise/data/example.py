"""A made-up validation study of two depression questionnaires, from a seeded generator."""

import math
import random
from collections.abc import Callable
from typing import Any

from rocwise.data.dataset import Cell
from rocwise.i18n import Translator

RESPONDENTS = 220
_SEED = 44
COLUMNS = ("id", "diagnosis", "screen_long", "screen_short", "wellbeing", "age", "clinic", "predicted_risk")


def made_up_draws(seed: int) -> tuple[Callable[[], float], Callable[[], float]]:
    """Uniform and standard normal draws."""
    # Only `random()` is promised to give the same sequence in every version of Python.
    uniform = random.Random(seed).random

    def normal() -> float:
        return math.sqrt(-2 * math.log(1 - uniform())) * math.cos(2 * math.pi * uniform())

    return uniform, normal


def example_columns(words: Translator) -> dict[str, list[Cell]]:
    """The same numbers in every language, under that language's column names."""
    uniform, normal = made_up_draws(_SEED)

    def score(value: float, highest: int) -> int:
        return min(max(round(value), 0), highest)

    clinics = words.entry("example.clinics")
    rows: list[list[Cell]] = []
    for respondent in range(1, RESPONDENTS + 1):
        depressed = uniform() < 0.22
        severity = 1.9 * depressed + normal()
        long_form = score(7.5 + 3.4 * severity + 1.9 * normal(), 27)
        short_form = score(1.7 + 0.85 * severity + 0.85 * normal(), 6)
        wellbeing = 4 * score(15 - 2.4 * severity + 4.0 * normal(), 25)
        risk = round(1 / (1 + math.exp(5.2 - 0.36 * long_form + 0.3 * normal())), 3)
        age, clinic = 18 + int(uniform() * 58), clinics[uniform() < 0.45]
        rows.append([respondent, int(depressed), long_form, short_form, wellbeing, age, clinic, risk])
    rows[36][COLUMNS.index("screen_short")] = rows[141][COLUMNS.index("diagnosis")] = None
    return {_name(key, words): list(cells) for key, cells in zip(COLUMNS, zip(*rows, strict=True), strict=True)}


def example_choices(words: Translator) -> dict[str, Any]:
    directions = {"screen_long": "high", "screen_short": "high", "wellbeing": "low"}
    return {
        "state": _name("diagnosis", words),
        "positive": "1",
        "markers": {_name(key, words): direction for key, direction in directions.items()},
        "labels": {
            _name(key, words): words.entry(f"example.columns.{key}.label") for key in ("diagnosis", *directions)
        },
    }


def _name(key: str, words: Translator) -> str:
    return str(words.entry(f"example.columns.{key}.name"))
