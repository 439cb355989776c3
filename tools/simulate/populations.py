"""Made-up populations whose true curves are known."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from rocwise.arrays import Floats
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.special import ndtr, ndtri

_BETWEEN_MARKERS = 0.5  # correlations of the noise
_WITHIN_SUBJECT = 0.5
_STEPS = np.arange(-14, 15) / 2  # tied scores are rounded down to these
_ABOVE_ZERO = np.arange(0.5, 7, 0.001)  # zero-inflated scores are 0 below these, as 69% of controls are


class Binormal(NamedTuple):
    """Controls score N(0, 1) and cases N(shift, 1). The numbers of cases and controls count subjects."""

    cases: int
    controls: int
    auc: float = 0.8
    tied: bool = False
    rows_each: int = 1
    mixed: bool = False  # whether each subject also has one row of the other state

    def __str__(self) -> str:
        parts = [f"{self.cases} + {self.controls}", f"AUC {self.auc:.2f}".replace("0.", "."), *["tied"] * self.tied]
        parts += [f"{self.rows_each} rows each"] * (self.rows_each > 1) + ["mixed states"] * self.mixed
        return ", ".join(parts)

    @property
    def shift(self) -> float:
        return math.sqrt(2) * float(ndtri(self.auc))

    def draw(self, random: RandomState, markers: int = 1) -> list[Ranking]:
        """Correlated markers that share one true curve."""
        subjects = np.repeat(np.arange(self.cases + self.controls), self.rows_each)
        is_case = (subjects < self.cases) ^ (self.mixed & (np.arange(len(subjects)) % self.rows_each == 0))
        sample = Sample(is_case, clusters=subjects if self.rows_each > 1 else None)

        def noise() -> Floats:
            return _blend(
                random.normal(size=subjects[-1] + 1)[subjects], random.normal(size=len(subjects)), _WITHIN_SUBJECT
            )

        shared = noise()
        scores = [_blend(shared, noise(), _BETWEEN_MARKERS) + self.shift * is_case for _ in range(markers)]
        return [rank(np.floor(2 * each) / 2 if self.tied else each, sample) for each in scores]

    def rates(self, threshold: float) -> tuple[float, float]:
        """The true sensitivity and specificity."""
        edge = np.ceil(2 * threshold) / 2 if self.tied else threshold
        return float(ndtr(self.shift - edge)), float(ndtr(edge))

    def heights(self, rates: Floats) -> Floats:
        """The true sensitivity at each false positive rate."""
        found: Floats = (
            np.interp(rates, ndtr(_STEPS), ndtr(_STEPS + self.shift)) if self.tied else ndtr(self.shift + ndtri(rates))
        )
        return found

    def area(self, start: float = 0.0, stop: float = 1.0) -> float:
        """The true area between two false positive rates."""
        return float(self.heights(start + (stop - start) * (np.arange(20_000) + 0.5) / 20_000).mean()) * (stop - start)


class Shaped(NamedTuple):
    """Scores of other shapes, made from normal ones whose area is `auc`. Tying them lowers the true area."""

    shape: str  # normal, unequal spread, skewed, zero-inflated, five-point or binary
    cases: int
    controls: int
    auc: float = 0.8

    def __str__(self) -> str:
        return f"{self.cases} + {self.controls}, AUC {self.auc:.2f}, {self.shape}".replace("0.", ".")

    def draw(self, random: RandomState, markers: int = 1) -> list[Ranking]:
        """Correlated markers that share one true curve."""
        sample = Sample(np.arange(self.cases + self.controls) < self.cases)
        shared, *own = random.normal(size=(markers + 1, len(sample.is_case)))
        noises = (_blend(shared, each, _BETWEEN_MARKERS) for each in own)
        return [rank(self._scores(noise, sample.is_case), sample) for noise in noises]

    def area(self) -> float:
        if (edges := self._edges()) is None:
            return self.auc
        cases, controls = (np.diff(ndtr(np.array([-np.inf, *edges, np.inf]) - mean)) for mean in (self._shift(), 0))
        return float(cases @ (np.cumsum(controls) - controls / 2))

    def _shift(self) -> float:
        return math.sqrt(5 if self.shape == "unequal spread" else 2) * NormalDist().inv_cdf(self.auc)

    def _edges(self) -> Floats | None:
        """Where tied scores change from one value to the next."""
        if self.shape == "zero-inflated":
            return _ABOVE_ZERO
        steps = {"five-point": [-1.2, -0.4, 0.4, 1.2], "binary": [0.0]}.get(self.shape)
        return None if steps is None else self._shift() / 2 + np.array(steps)

    def _scores(self, noise: Floats, is_case: NDArray[np.bool_]) -> Floats:
        if self.shape == "skewed":  # exponential, with a larger mean among the cases
            exponential: Floats = -np.log(ndtr(-noise))
            return np.where(is_case, exponential * self.auc / (1 - self.auc), exponential)
        scores = np.where(is_case, noise * (2 if self.shape == "unequal spread" else 1) + self._shift(), noise)
        edges = self._edges()
        return scores if edges is None else np.searchsorted(edges, scores).astype(float)


def _blend(shared: Floats, own: Floats, correlation: float) -> Floats:
    return math.sqrt(correlation) * shared + math.sqrt(1 - correlation) * own


AT_FIFTY = (
    Binormal(50, 50, 0.6),
    Binormal(50, 50, 0.8),
    Binormal(50, 50, 0.88),
    Binormal(50, 50, 0.95),
    Binormal(50, 50, 0.8, tied=True),
    Binormal(50, 50, 0.8, rows_each=3),
    Binormal(50, 50, 0.8, rows_each=3, mixed=True),
)

AWKWARD = (
    Shaped("skewed", 30, 300),
    Shaped("unequal spread", 30, 300),
    Shaped("zero-inflated", 30, 300),
    Shaped("five-point", 30, 300),
    Shaped("skewed", 50, 50),
    Shaped("unequal spread", 50, 50),
)
