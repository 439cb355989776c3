"""The intervals of the risk models and of several states, and the honesty of cross-validation."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Bools, Floats
from rocwise.memo import Memo
from rocwise.stats import net_benefit, precision_recall
from rocwise.stats.calibration import calibration
from rocwise.stats.combination import combination
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.multiclass import StateAreas, ordered_states
from rocwise.stats.precision_recall import AveragePrecision
from rocwise.stats.special import expit, logit, ndtr
from tools.simulate.simulation import FOR_COMPARISON, HOLDS_LEVEL, Goal, Outcomes, Simulation, covers, rejects

_POPULATION = 2_000_000  # true values are those of a sample this large
_THRESHOLD = 0.2
_NO_SIGNAL = Goal("mean .45 to .52 on noise", 0.45, 0.52)


class Cohort(NamedTuple):
    """Cases score one standard deviation above controls. A subject's rows share a state and half their variance."""

    subjects: int
    prevalence: float
    rows: int = 1

    @property
    def setting(self) -> str:
        return f"{self.subjects:,}{f' × {self.rows} rows' * (self.rows > 1)}, {self.prevalence:.0%} cases"

    def risks(self, random: RandomState) -> Ranking:
        """True risks, so the intercept is 0 and the slope 1."""
        subject = np.arange(self.subjects * self.rows) // self.rows
        is_case = (random.random_sample(self.subjects) < self.prevalence)[subject]
        noise = (random.standard_normal(self.subjects)[subject] + random.standard_normal(len(subject))) / math.sqrt(2)
        sample = Sample(is_case, None, subject if self.rows > 1 else None)
        return rank(expit(logit(self.prevalence) + is_case + noise - 0.5), sample)


def _estimates(ranking: Ranking) -> dict[str, tuple[float, tuple[float, float]]]:
    found = Memo().job(calibration, ranking, 0.95)
    own, stated = (precision_recall.with_interval(ranking, prevalence, 0.95) for prevalence in (None, 0.05))
    return {
        "Average precision": (own.value, own.ci),
        "Average precision at 5%": (stated.value, stated.ci),
        "Calibration intercept": found.intercept,
        "Calibration slope": found.slope,
        "Observed / expected": found.observed_expected,
        "Brier score": found.brier,
        "Scaled Brier score": found.scaled_brier,
        "Net benefit at 20%": net_benefit.with_interval(ranking, _THRESHOLD, None, 0.95),
    }


@cache
def _true_values(prevalence: float) -> dict[str, float]:
    population = Cohort(_POPULATION, prevalence).risks(RandomState(0))
    return {name: value for name, (value, _) in _estimates(population).items()}


def _risk_model(cohort: Cohort, random: RandomState) -> Outcomes:
    truth = _true_values(cohort.prevalence)
    return {name: covers(ci, truth[name]) for name, (_, ci) in _estimates(cohort.risks(random)).items()}


_SHAPES: dict[str, Callable[[Floats, Bools], Floats]] = {
    "skewed": lambda noise, is_case: -np.log(ndtr(noise)) * (1 + 3 * is_case),
    "unequal spread": lambda noise, is_case: noise * (1 + 1.5 * is_case) + 2 * is_case,
    "zero-inflated": lambda noise, is_case: np.maximum(noise + 1.2 * is_case - 0.5, 0),
    "five ratings": lambda noise, is_case: np.round(noise + 1.5 * is_case).clip(-1, 3),
}
_SHAPED_COHORTS = ((100, 0.3), (500, 0.05))


def _shaped(shape: str, rows: int, prevalence: float, random: RandomState) -> AveragePrecision:
    is_case = random.random_sample(rows) < prevalence
    ranking = rank(_SHAPES[shape](random.standard_normal(rows), is_case), Sample(is_case))
    return precision_recall.with_interval(ranking, None, 0.95)


@cache
def _true_average(shape: str, prevalence: float) -> float:
    return _shaped(shape, _POPULATION, prevalence, RandomState(0)).value


def _shaped_scores(rows: int, prevalence: float, random: RandomState) -> Outcomes:
    return {
        f"Average precision, {shape}": covers(
            _shaped(shape, rows, prevalence, random).ci, _true_average(shape, prevalence)
        )
        for shape in _SHAPES
    }


def _combined(rows: int, markers: int, shift: float, random: RandomState) -> Outcomes:
    """Only the first marker is shifted among the cases, who are about half."""
    sample, scores = Sample(random.random_sample(rows) < 0.5), random.standard_normal((markers, rows))
    scores[0] += shift * sample.is_case
    found = Memo().job(combination, tuple(rank(each, sample) for each in scores), 0.95, 2027)
    weights = np.array([term.coefficient for term in found.terms])
    truth = float(ndtr(shift * weights[0] / math.sqrt(2 * weights @ weights)))  # of this fitted model, in new data
    is_crowded = rows / 2 < 10 * markers  # where the report cautions that there are too few cases for each marker
    return {
        "True AUC of the fitted model": (truth, FOR_COMPARISON),
        "Cross-validated AUC": (found.validation.auc.value, _NO_SIGNAL if shift == 0 else FOR_COMPARISON),
        "Apparent AUC": (found.apparent_auc, FOR_COMPARISON),
        "Cross-validated AUC, approximate interval": covers(found.validation.auc.ci, truth),
        "Adding a useless marker": rejects(found.terms[-1].added.p, FOR_COMPARISON if is_crowded else HOLDS_LEVEL),
    }


def _three_states(each: int, random: RandomState) -> StateAreas:
    states = np.arange(3 * each) % 3
    ranking = rank(states + random.standard_normal(3 * each), Sample(states > 0))
    return Memo().job(lambda: ordered_states(ranking, states, 0.95))


@cache
def _true_states() -> StateAreas:
    return _three_states(_POPULATION // 3, RandomState(0))


def _states(each: int, random: RandomState) -> Outcomes:
    found, truth = _three_states(each, random), _true_states()
    assert found.volume is not None and truth.volume is not None
    return {
        "Hand and Till’s M": covers(found.m.ci, truth.m.value),
        "Volume under the surface": covers(found.volume.ci, truth.volume.value),
    }


_COHORTS = (Cohort(150, 0.3), Cohort(500, 0.2), Cohort(2000, 0.05), Cohort(150, 0.3, 3))
_COMBINED = {
    "100 rows, 10 noise markers": (100, 10, 0.0),
    "100 rows, 2 noise markers": (100, 2, 0.0),
    "100 rows, 1 of 5 useful": (100, 5, 1.0),
    "300 rows, 1 of 3 useful": (300, 3, 1.0),
}

simulations = (
    *(Simulation(cohort.setting, partial(_risk_model, cohort)) for cohort in _COHORTS),
    *(
        Simulation(f"{rows} rows, {share:.0%} cases", partial(_shaped_scores, rows, share))
        for rows, share in _SHAPED_COHORTS
    ),
    *(Simulation(setting, partial(_combined, *design)) for setting, design in _COMBINED.items()),
    *(Simulation(f"{each} in each state", partial(_states, each)) for each in (15, 50)),
)
