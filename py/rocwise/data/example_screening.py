"""A made-up metabolomics study, in which a few of many metabolites differ between patients and controls."""

import math
from typing import Any

from rocwise.data.dataset import Cell
from rocwise.data.example import made_up_draws
from rocwise.i18n import Translator

PARTICIPANTS, METABOLITES, DIFFERING = 120, 400, 20
_SEED = 3


def screening_columns(words: Translator) -> dict[str, list[Cell]]:
    uniform, normal = made_up_draws(_SEED)
    states = [int(uniform() < 0.45) for _ in range(PARTICIPANTS)]
    columns: dict[str, list[Cell]] = {_state(words): list(states)}
    for number in range(1, METABOLITES + 1):
        level, differs = 3 + 2 * uniform(), number % (METABOLITES // DIFFERING) == 7
        shift = differs * (0.4 + 0.9 * uniform()) * (1 if uniform() < 0.65 else -1)
        values = [round(math.exp(level + 0.5 * (shift * state + normal())), 2) for state in states]
        columns[f"M{number:03}"] = [None if uniform() < 0.02 else value for value in values]
    return columns


def screening_choices(words: Translator) -> dict[str, Any]:
    return {"state": _state(words), "positive": "1", "screening": True}


def _state(words: Translator) -> str:
    return str(words.entry("example_screening.columns.state.name"))
