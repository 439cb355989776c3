"""Validated sensitivity and specificity, against the true rates of the cut-off that each sample chose."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Floats
from rocwise.memo import Memo
from rocwise.stats.curve import Sample, rank
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.special import ndtr
from rocwise.stats.validation import validate
from tools.simulate.simulation import FOR_COMPARISON, UNBIASED, Goal, Outcomes, Simulation

RESAMPLES = 200
YOUDEN = Criterion("youden")
NO_WORSE = Goal("≤ 0", high=0.0)


class Shape(NamedTuple):
    """Scores are a rising function of a latent value: N(0, 1) in controls, and N(shift, spread²) in cases."""

    name: str
    shift: float = 1.19
    spread: float = 1.0
    score: Callable[[Floats], Floats] = np.positive
    edge: Callable[[float], float] = float  # the latent value from which scores reach a threshold


NORMAL = Shape("normal")
SHAPES = (
    NORMAL,
    Shape("skewed", 1.4, 1.3, np.exp, math.log),
    Shape("unequal spread", 1.88, 2.0),
    Shape("zero-inflated", score=lambda z: np.expm1(z - 0.5).clip(min=0), edge=lambda at: math.log1p(at) + 0.5),
    Shape("five-point", score=lambda z: np.floor(z / 0.7).clip(-1, 3), edge=lambda at: math.ceil(at) * 0.7),
)


def errors(shape: Shape, cases: int, controls: int, criterion: Criterion, random: RandomState) -> Floats:
    """Apparent, validated and out-of-bag, by sensitivity and specificity. NaN where the sample has no cut-off."""
    is_case = np.arange(cases + controls) < cases
    latent = random.normal(shape.shift * is_case, np.where(is_case, shape.spread, 1))
    ranking = rank(shape.score(latent), Sample(is_case))
    curve, points = ranking.curve, best_points(ranking.curve, criterion)
    if not len(points):
        return np.full((3, 2), np.nan)
    point, plan = int(points[-1]), BootstrapSpec(ranking.sample, RESAMPLES, random.randint(2**31 - 1))
    found = Memo().job(validate, plan, (ranking,), (criterion,))[0].cutoffs[criterion]
    edge = shape.edge(curve.threshold(point))
    truth = np.array([ndtr((shape.shift - edge) / shape.spread), ndtr(edge)])
    estimates = [(curve.tpr[point], 1 - curve.fpr[point]), (found.sensitivity, found.specificity), found.out_of_bag]
    found_errors: Floats = np.array(estimates) - truth
    return found_errors


def _trial(shape: Shape, cases: int, controls: int, random: RandomState) -> Outcomes:
    apparent, validated, _ = errors(shape, cases, controls, YOUDEN, random)
    change = 100 * float(np.square(validated).sum() - np.square(apparent).sum())
    # On a few levels the optimism is so small that estimating it adds as much error as it removes.
    goal = FOR_COMPARISON if shape.name == "five-point" else NO_WORSE
    return {
        "Apparent J, bias": (apparent.sum(), FOR_COMPARISON),
        "Validated J, bias": (validated.sum(), UNBIASED),
        "Validated less apparent squared error of the two rates, times 100": (change, goal),
    }


SIZES = ((50, 150), (100, 100), (30, 300))
simulations = tuple(
    Simulation(f"{cases} + {controls}, {shape.name}", partial(_trial, shape, cases, controls))
    for shape in SHAPES
    for cases, controls in SIZES
)
