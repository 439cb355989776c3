"""Reader studies from Roe and Metz's (1997) model, and the false discovery rate of a screen."""

import math
from functools import partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from rocwise.stats import readers, screening
from rocwise.stats.auc import count_pairs
from rocwise.stats.curve import Sample, rank
from rocwise.stats.delong import covariance
from tools.simulate.simulation import FOR_COMPARISON, Goal, Outcomes, Simulation, covers, rejects

# Both allow three standard errors of 2,000 trials.
_HOLDS_HALF_LEVEL = Goal("rejects ≤ .036", high=0.036)
_HOLDS_RATE = Goal("mean ≤ .057", high=0.057)
_GAP = 0.25  # by which the second modality separates the groups less, in standard deviations


class RoeMetz(NamedTuple):
    readers: int
    cases: int
    controls: int
    separation: float = 1.5
    reader_variance: float = 0.03  # and as much again between a reader's modalities
    shared: float = 0.3  # the variance of a subject, and again of a subject with a modality, out of 1
    is_rated: bool = False  # on a five-point scale

    @property
    def name(self) -> str:
        auc = f"{self.area(self.separation, self.is_rated):.2f}"[1:]
        details = ", 5 points" * self.is_rated + ", little shared" * (self.shared < 0.3)
        return f"{self.readers} readers, {self.cases} + {self.controls}, AUC {auc}{details}"

    @property
    def bounds(self) -> list[float]:
        return [-0.3, 0.5, 1.2, 2.0]

    def area(self, separation: float, is_rated: bool) -> float:
        """Of a random reader."""
        spread = math.sqrt(1 + 2 * self.reader_variance)
        if not is_rated:
            return NormalDist().cdf(separation / spread / math.sqrt(2))
        controls, cases = (np.diff([0, *map(NormalDist(at, spread).cdf, self.bounds), 1]) for at in (0, separation))
        return float(cases @ (np.cumsum(controls) - controls / 2))


def _trial(model: RoeMetz, random: RandomState) -> Outcomes:
    is_case = np.arange(model.cases + model.controls) < model.cases
    sample, r, n = Sample(is_case), model.readers, len(is_case)

    def noise(variance: float, *shape: int) -> np.ndarray:
        return random.normal(0, math.sqrt(variance), shape)

    separations = np.array([model.separation, model.separation - _GAP])
    of_readers = noise(model.reader_variance, 1, r, 2) + noise(model.reader_variance, 2, r, 2)
    of_subjects, own = noise(model.shared, n), 1 - 2 * model.shared - 0.2
    values = separations[:, None, None] * is_case + of_readers[:, :, is_case.astype(int)] + of_subjects
    values += noise(model.shared, 2, 1, n) + noise(0.2, 1, r, n) + noise(own, 2, r, n)
    values = np.digitize(values, model.bounds).astype(float) if model.is_rated else values
    algorithm = model.separation * is_case + of_subjects + noise(1 - model.shared, n)
    rankings = [rank(each, sample) for each in (*values.reshape(2 * r, n), algorithm)]
    areas, varying = np.array([count_pairs(each.curve).auc for each in rankings]), covariance(rankings)

    first, second = (model.area(each, model.is_rated) for each in separations)
    difference = readers.compare_modalities(areas[:-1].reshape(2, r), varying[:-1, :-1]).differences[0, 1]
    mean = readers.reader_mean(areas[:r], varying[:r, :r])
    own_and_last = [*range(r), 2 * r]
    against = readers.against_standalone(areas[own_and_last], varying[np.ix_(own_and_last, own_and_last)])
    at_margin = readers.margin_test(
        difference._replace(value=-difference.value), first - second, "non-inferiority", 0.95
    )
    return {
        "Mean AUC, symmetric": covers(mean.interval(0.95), first, FOR_COMPARISON),
        "Mean AUC, logit": covers(mean.logit_interval(0.95), first),
        "Difference of modalities": covers(difference.interval(0.95), first - second),
        "Algorithm less readers": covers(against.interval(0.95), NormalDist().cdf(model.separation / 2**0.5) - first),
        "Non-inferiority at the margin": (at_margin.is_shown, _HOLDS_HALF_LEVEL),
    }


def _screen(cases: int, controls: int, shared: float, is_tied: bool, random: RandomState) -> Outcomes:
    """200 skewed markers, of which 20 differ. `shared` is the correlation within each block of ten."""
    is_case = np.arange(cases + controls) < cases
    blocks = np.repeat(random.normal(size=(20, len(is_case))), 10, axis=0)
    differs = np.arange(200) % 10 == 0
    values = math.sqrt(shared) * blocks + math.sqrt(1 - shared) * random.normal(size=blocks.shape)
    values = np.exp(values + np.outer(differs, is_case))
    found = screening.areas(list(values.round() if is_tied else values), np.ones_like(is_case), Sample(is_case))
    p = screening.two_sided_p_values(screening.mann_whitney_z(found))
    is_found = screening.benjamini_hochberg(p) <= 0.05
    return {
        "False discovery rate": (np.sum(is_found & ~differs) / max(np.sum(is_found), 1), _HOLDS_RATE),
        "One marker's test": rejects(p[1]),
    }


_MODELS = (
    RoeMetz(5, 50, 50),
    RoeMetz(10, 100, 100),
    RoeMetz(5, 25, 100, is_rated=True),
    RoeMetz(5, 50, 50, 0.75, 0.011, 0.1),
    RoeMetz(3, 50, 50),
    RoeMetz(5, 50, 50, 2.5, 0.056),
)

simulations = (
    *(Simulation(model.name, partial(_trial, model)) for model in _MODELS),
    Simulation("50 + 50, independent", partial(_screen, 50, 50, 0.0, False)),
    Simulation("50 + 50, correlated", partial(_screen, 50, 50, 0.6, False)),
    Simulation("15 + 100, tied", partial(_screen, 15, 100, 0.3, True)),
)
