"""Added value, covariate adjustment and the combined model's cut-off, each against its value in a large new sample."""

import math
from functools import cache, partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Bools, Floats
from rocwise.memo import Memo
from rocwise.stats import adjusted, logistic
from rocwise.stats.added_value import added_value
from rocwise.stats.auc import count_pairs
from rocwise.stats.combination import Combination, combination, gain_over
from rocwise.stats.curve import Ranking, Sample, rank
from rocwise.stats.cutoffs import YOUDEN
from rocwise.stats.model_cutoff import model_cutoff
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.special import logit
from tools.simulate.simulation import Goal, Outcomes, Simulation, covers, rejects

_NEW = 25_000  # in each group of the sample in which a fitted model is judged
_POPULATION = 500_000
_SEED = 2027
_ACCURATE = Goal("bias within ±.02", -0.02, 0.02)


class Drawn(NamedTuple):
    sample: Sample
    columns: Floats  # age, sex, a useful marker, and one that follows age but says nothing more

    def rankings(self, *places: int) -> tuple[Ranking, ...]:
        return tuple(map(self.ranking, places))

    def ranking(self, place: int) -> Ranking:
        return rank(self.columns[place], self.sample)


class Design(NamedTuple):
    """Cases are older and more often men, and both markers rise with age. A subject's rows share half their noise."""

    cases: int
    controls: int
    shape: str = "normal"
    rows: int = 1

    @property
    def setting(self) -> str:
        return f"{self.cases} + {self.controls}{f' × {self.rows} rows' * (self.rows > 1)}, {self.shape}"

    def draw(self, random: RandomState) -> Drawn:
        subjects = self.cases + self.controls
        subject = np.arange(subjects * self.rows) // self.rows
        is_case: Bools = subject < self.cases
        age = random.standard_normal(subjects)[subject] + 0.6 * is_case
        sex = random.random_sample(subjects)[subject] < 0.4 + 0.2 * is_case
        noise = (random.standard_normal((2, subjects))[:, subject] + random.standard_normal((2, len(subject)))) / 2**0.5
        markers = 0.5 * age + noise + np.array([[0.8], [0.0]]) * is_case
        if self.shape != "normal":
            markers = np.exp(0.7 * markers) if self.shape == "skewed" else np.round(1.5 * markers)
        return Drawn(Sample(is_case, None, subject if self.rows > 1 else None), np.vstack([age, sex, markers]))


@cache
def _new_sample(shape: str, each: int = _NEW) -> Drawn:
    return Design(each, each, shape).draw(RandomState(0))


def _log_odds(model: Combination, new: Drawn, places: tuple[int, ...]) -> Floats:
    weights = np.array([term.coefficient for term in model.terms])
    scores: Floats = model.intercept + weights @ new.columns[list(places)]
    return scores


def _auc(scores: Floats, new: Drawn) -> float:
    return count_pairs(rank(scores, new.sample).curve).auc


def _true_auc(drawn: Drawn, new: Drawn, places: list[int]) -> float:
    """Of the model as this study fitted it."""
    cases = drawn.sample.is_case.astype(np.int64)
    design = np.vstack([np.ones(len(cases)), drawn.columns[places]])
    fit = Memo().job(lambda: logistic.fit(design, cases, 1 - cases))
    return _auc(fit.coefficients[1:] @ new.columns[places], new)


def _true_gain(drawn: Drawn, new: Drawn, marker: int) -> float:
    return _true_auc(drawn, new, [0, 1, marker]) - _true_auc(drawn, new, [0, 1])


def _added(design: Design, random: RandomState) -> Outcomes:
    drawn, new = design.draw(random), _new_sample(design.shape)
    useful, noise = (Memo().job(added_value, drawn.rankings(0, 1), drawn.ranking(each), 0.95, _SEED) for each in (2, 3))
    outcomes = {
        "A noise marker is said to help": rejects(noise.test.p),
        "Gain in AUC, noise marker": covers(noise.auc_gain.ci, _true_gain(drawn, new, 3)),
        "Gain in AUC, useful marker": covers(useful.auc_gain.ci, _true_gain(drawn, new, 2)),
    }
    if design.shape == "normal":  # only then is the model the true one
        outcomes["Adjusted odds ratio"] = covers(useful.odds_ratio.ci, math.exp(0.8))
    return outcomes


def _combined(design: Design, random: RandomState) -> Outcomes:
    drawn, new, places = design.draw(random), _new_sample(design.shape), (0, 1, 2, 3)
    model = Memo().job(combination, drawn.rankings(*places), 0.95, _SEED)
    reported = Memo().job(model_cutoff, model, YOUDEN, 0.95)
    assert reported is not None
    scores, is_case = _log_odds(model, new, places), new.sample.is_case
    called = scores >= logit(reported.threshold)
    sensitivity, specificity, auc = float(called[is_case].mean()), float(1 - called[~is_case].mean()), _auc(scores, new)
    return {
        "Model’s AUC": covers(model.validation.auc.ci, auc),
        "Model’s gain over its best marker": covers(
            gain_over(model, drawn.ranking(2), 0.95).ci, auc - _auc(new.columns[2], new)
        ),
        "Model’s sensitivity": covers(reported.sensitivity.ci, sensitivity),
        "Model’s specificity": covers(reported.specificity.ci, specificity),
        "Model’s sensitivity, bias": (reported.sensitivity.value - sensitivity, _ACCURATE),
        "Model’s specificity, bias": (reported.specificity.value - specificity, _ACCURATE),
    }


@cache
def _true_adjusted(shape: str) -> float:
    population = _new_sample(shape, _POPULATION)
    return Memo().job(adjusted.adjusted, population.rankings(0, 1), population.ranking(2)).auc


def _adjusted(design: Design, random: RandomState) -> Outcomes:
    drawn = design.draw(random)
    found = Memo().job(adjusted.adjusted, drawn.rankings(0, 1), drawn.ranking(2))
    ci = Memo().job(adjusted.interval, BootstrapSpec(drawn.sample, 2000, int(random.randint(2**31 - 1))), found, 0.95)
    return {"Covariate-adjusted AUC": covers(ci, _true_adjusted(design.shape))}


def _trial(design: Design, random: RandomState) -> Outcomes:
    return {**_added(design, random), **_combined(design, random), **_adjusted(design, random)}


_DESIGNS = (
    Design(100, 100),
    Design(100, 100, "skewed"),
    Design(100, 100, "tied"),
    Design(100, 400),
    Design(100, 100, rows=3),
)

simulations = tuple(Simulation(design.setting, partial(_trial, design), 600) for design in _DESIGNS)
