"""A made-up cohort of patients with heart failure, followed to death, transplant or last contact."""

import math
from typing import Any

from rocwise.data.dataset import Cell
from rocwise.data.example import made_up_draws
from rocwise.i18n import Translator

PATIENTS = 400
_SEED = 17
COLUMNS = ("id", "months", "status", "peptide", "walk", "age")


def survival_columns(words: Translator) -> dict[str, list[Cell]]:
    uniform, normal = made_up_draws(_SEED)

    def waiting(rate: float) -> float:
        return -math.log(1 - uniform()) / rate

    ends = words.entry("example_survival.ends")
    rows: list[list[Cell]] = []
    for patient in range(1, PATIENTS + 1):
        severity = normal()
        times = {
            "death": waiting(0.009 * math.exp(1.15 * severity)),
            "transplant": waiting(0.0016 * math.exp(0.4 * severity)),
            "censored": min(18 + 78 * uniform(), waiting(0.002)),
        }
        end = min(times, key=times.__getitem__)
        peptide = round(math.exp(6.1 + 0.7 * severity + 0.35 * normal()))
        walk = 5 * max(round((340 - 55 * severity + 65 * normal()) / 5), 6)
        age = round(66 + 3 * severity + 9 * normal())
        rows.append([patient, math.ceil(10 * times[end]) / 10, ends[end], peptide, walk, age])
    rows[57][COLUMNS.index("walk")] = None
    return {_entry(key, "name", words): list(cells) for key, *cells in zip(COLUMNS, *rows, strict=True)}


def survival_choices(words: Translator) -> dict[str, Any]:
    name, ends = {key: _entry(key, "name", words) for key in COLUMNS}, words.entry("example_survival.ends")
    return {
        "state": name["status"],
        "positive": ends["death"],
        "negative": ends["censored"],
        "competing": ends["transplant"],
        "time": name["months"],
        "horizons": [12, 36, 60],
        "markers": {name["peptide"]: "high", name["walk"]: "low"},
        "labels": {name[key]: _entry(key, "label", words) for key in ("peptide", "walk")},
        "units": {name["peptide"]: "pg/mL", name["walk"]: "m"},
    }


def _entry(key: str, part: str, words: Translator) -> str:
    return str(words.entry(f"example_survival.columns.{key}.{part}"))
