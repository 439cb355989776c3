"""Made-up studies of any size, new in every run."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MILLION = 1_000_000
_SCORES: dict[str, Callable[[Any], Any]] = {
    "untied": lambda score: score.round(9),
    "6-decimal": lambda score: (10 + score).round(6),
    "5-decimal": lambda score: (10 + score).round(5),
    "3-decimal": lambda score: (10 + score).round(3),
    "whole": lambda score: np.rint(30 + 4 * score).astype(int),
}
KINDS = tuple(_SCORES)


class Made(NamedTuple):
    frame: Any  # a DataFrame
    markers: list[str]

    @property
    def keywords(self) -> dict[str, Any]:
        return {"state": "ill", "positive": 1, "markers": dict.fromkeys(self.markers, "high")}

    def as_csv(self, folder: Path) -> Path:
        path = folder / "study.csv"
        self.frame.to_csv(path, index=False)
        return path


def made_up(rows: int, markers: int = 2, *, scores: str = "untied", with_design: bool = False) -> Made:
    """30% are cases. Untied scores have nine decimals, and whole ones are on a short scale."""
    random = np.random.default_rng()
    ill = (random.random(rows) < 0.3).astype(int)
    shared = random.normal(size=rows)
    columns: dict[str, Any] = {"ill": ill}
    for place, strength in enumerate(np.linspace(1.4, 0.9, markers), start=1):
        score = strength * ill + 0.6 * shared + 0.8 * random.normal(size=rows)
        columns[f"m{place}"] = _SCORES[scores](score)
    names = list(columns)[1:]
    if with_design:
        columns["risk"] = (1 / (1 + np.exp(1.8 - 1.4 * (1.4 * ill + shared)))).round(6).clip(1e-6, 1 - 1e-6)
        columns["site"] = random.integers(1, 4, rows)
        columns["part"] = np.where(random.random(rows) < 0.7, "training", "validation")
        columns["family"] = np.arange(rows) // 2
        columns["stage"] = ill * random.integers(1, 3, rows)
    return Made(pd.DataFrame(columns), names)
