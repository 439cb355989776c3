"""A made-up reader study: six radiologists look for liver metastases on CT and on MRI, as does an algorithm."""

from typing import Any

from rocwise.data.dataset import Cell
from rocwise.data.example import made_up_draws
from rocwise.i18n import Translator

SUBJECTS, READERS = 150, 6
_SEED = 5
COLUMNS = ("subject", "reader", "modality", "truth", "rating", "algorithm")


def reader_columns(words: Translator) -> dict[str, list[Cell]]:
    uniform, normal = made_up_draws(_SEED)
    skills = [1.3 + 0.18 * normal() for _ in range(READERS)]
    gains = [0.35 + 0.12 * normal() for _ in range(READERS)]
    rows: list[list[Cell]] = []
    for subject in range(1, SUBJECTS + 1):
        is_ill, difficulty = int(uniform() < 0.4), normal()
        score = 1.8 * is_ill + 0.5 * difficulty + 0.85 * normal()
        for reader in range(READERS):
            habit = 0.55 * normal()
            for modality, skill in (("CT", skills[reader]), ("MRI", skills[reader] + gains[reader])):
                impression = skill * is_ill + 0.7 * difficulty + habit + 0.45 * normal()
                rating = min(max(round(3 + 1.4 * impression), 1), 7)
                rows.append([subject, reader + 1, modality, is_ill, rating, round(40 + 12 * score, 1)])
    return {_entry(key, "name", words): list(cells) for key, *cells in zip(COLUMNS, *rows, strict=True)}


def reader_choices(words: Translator) -> dict[str, Any]:
    name = {key: _entry(key, "name", words) for key in COLUMNS}
    return {
        "state": name["truth"],
        "positive": "1",
        "reader": name["reader"],
        "modality": name["modality"],
        "cluster": name["subject"],
        "algorithm": name["algorithm"],
        "markers": {name["rating"]: "high", name["algorithm"]: "high"},
        "labels": {name[key]: _entry(key, "label", words) for key in ("truth", "algorithm")},
    }


def _entry(key: str, part: str, words: Translator) -> str:
    return str(words.entry(f"example_readers.columns.{key}.{part}"))
