"""Smooth curves, tests against a value or a margin, subgroups, McNemar's test and planned power."""

import math
from functools import partial

import numpy as np
from numpy.random import RandomState

from rocwise.analyses.sample_size.sizing import planned
from rocwise.settings.sample_size import SampleSizeOptions
from rocwise.stats import binormal
from rocwise.stats.auc import area
from rocwise.stats.comparison import differences
from rocwise.stats.curve import Ranking, rank
from rocwise.stats.delong import covariance
from rocwise.stats.hypotheses import margin_tests, null_test
from rocwise.stats.intervals import NO_INTERVAL
from rocwise.stats.mcnemar import paired_shares
from rocwise.stats.subgroups import compare_groups, shared_subject_correlation
from tools.simulate.populations import AT_FIFTY, AWKWARD, Binormal, Shaped
from tools.simulate.simulation import FOR_COMPARISON, Goal, Outcomes, Simulation, covers, rejects

_MARGIN = 0.05
# Both allow three standard errors of 2,000 trials.
_HOLDS_HALF_LEVEL = Goal("rejects ≤ .036", high=0.036)
_REACHES_POWER = Goal("rejects ≥ .773", low=0.773)


def _weakened(ranking: Ranking, population: Binormal, auc: float) -> Ranking:
    """The same noise, with the cases moved to give another true area."""
    move = population._replace(auc=auc).shift - population.shift
    return rank(ranking.curve.scores[ranking.levels] + move * ranking.sample.is_case, ranking.sample)


def _smooth(population: Binormal, random: RandomState) -> Outcomes:
    fit, truths = binormal.fit(population.draw(random)[0]), (population.shift, 1.0, population.auc)
    intervals = [each.ci for each in (fit.a, fit.b, fit.auc)] if not isinstance(fit, str) else [NO_INTERVAL] * 3
    return dict(zip(("Binormal a", "Binormal b", "Binormal AUC"), map(covers, intervals, truths), strict=True))


def _paired_shares(population: Binormal, random: RandomState) -> Outcomes:
    first, second = population.draw(random, markers=2)
    rows, middle = first.sample.is_case, population.shift / 2

    def hits(ranking: Ranking, threshold: float) -> np.ndarray:
        return ranking.levels[rows] < ranking.curve.point(threshold)

    same, apart = (
        paired_shares(hits(first, middle), hits(second, threshold), first.sample.subset(rows), 0.95)
        for threshold in (middle, middle + 0.5)
    )
    return {
        "McNemar’s test": rejects(same.p),
        "Difference of sensitivities": covers(
            apart.ci, population.rates(middle)[0] - population.rates(middle + 0.5)[0]
        ),
    }


def _groups(population: Binormal, random: RandomState) -> Outcomes:
    """Four groups; with clusters, every subject has rows in all four."""
    if population.rows_each > 1:
        rankings = population.draw(random, markers=4)
        subjects = [each.sample.clusters for each in rankings if each.sample.clusters is not None]
        correlation = shared_subject_correlation(rankings, subjects)
    else:
        rankings, correlation = [population.draw(random)[0] for _ in range(4)], np.eye(4)
    sizes = [population.cases + population.controls] * 4
    pairs, overall = compare_groups([area(ranking) for ranking in rankings], sizes, correlation, 0.95)
    return {
        "Difference of two subgroups": covers(pairs[0].ci, 0),
        "Any of six pairs of subgroups, Holm": rejects(min(pair.p_holm for pair in pairs)),
        "Overall test of four subgroups": rejects(math.nan if overall is None else overall.p),
    }


def _at_fifty(population: Binormal, random: RandomState) -> Outcomes:
    return {**_smooth(population, random), **_paired_shares(population, random), **_groups(population, random)}


def _boundaries(population: Binormal, random: RandomState) -> Outcomes:
    """Each null hypothesis is just true."""
    first, second = population.draw(random, markers=2)
    rankings = [first, _weakened(second, population, population.auc - _MARGIN)]
    areas = [area(ranking) for ranking in rankings]
    against = partial(null_test, areas[0], population.auc)
    (test,) = margin_tests(areas, covariance(rankings), 0, _MARGIN, "non-inferiority", 0.95)
    return {
        "Stated AUC, two-sided": rejects(against("two-sided").p),
        "Stated AUC, greater": rejects(against("greater").p),
        "Stated AUC, less": rejects(against("less").p),
        "Non-inferiority at 2.5%": (test.is_shown, _HOLDS_HALF_LEVEL),
        "Difference beside a margin": covers(test.ci, -_MARGIN),
    }


def _awkward(population: Shaped, random: RandomState) -> Outcomes:
    """A subgroup of 15 + 15 beside the whole population's size, and a margin that is the true difference."""
    first, second = population.draw(random, markers=2)
    small = area(population._replace(cases=15, controls=15).draw(random)[0])
    pairs, _ = compare_groups([area(first), small], [population.cases + population.controls, 30], np.eye(2), 0.95)
    areas = [area(first), area(second)]
    (test,) = margin_tests(areas, covariance([first, second]), 0, 0.0, "non-inferiority", 0.95)
    return {
        "Stated AUC, other shapes": rejects(null_test(areas[0], population.area(), "two-sided").p),
        "Non-inferiority at 2.5%, other shapes": (test.is_shown, _HOLDS_HALF_LEVEL),
        "Against a subgroup of 15 + 15": rejects(pairs[0].p if pairs else math.nan, FOR_COMPARISON),
    }


def _planned_p(options: SampleSizeOptions, random: RandomState) -> float:
    sizes = planned(options)
    population = Binormal(sizes.cases, sizes.controls, options.auc)
    first, second = population.draw(random, markers=2)
    if options.goal == "one":
        return null_test(area(first), options.null_auc, "two-sided").p
    second = _weakened(
        second if options.goal == "paired" else population.draw(random)[0], population, options.second_auc
    )
    areas = [area(first), area(second)]
    matrix = covariance([first, second]) if options.goal == "paired" else np.diag([each.se**2 for each in areas])
    return differences([each.auc for each in areas], matrix, 0.95)[0].p


def _planned_power(keywords: dict[str, object], random: RandomState) -> Outcomes:
    return {
        f"Planned power of 80%, {label}": rejects(
            _planned_p(SampleSizeOptions().changed({**keywords, "variance": variance}), random), _REACHES_POWER
        )
        for variance, label in (("obuchowski", "Obuchowski"), ("hanley-mcneil", "Hanley–McNeil"))
    }


_PLANS: dict[str, dict[str, object]] = {
    ".70 against .50": {},
    ".70 against .50, 1 : 4": {"ratio": 4},
    ".85 against .75": {"auc": 0.85, "null_auc": 0.75},
    ".95 against .85": {"auc": 0.95, "null_auc": 0.85},
    ".70 and .80, paired": {"goal": "paired"},
    ".80 and .90, independent": {"goal": "independent", "auc": 0.8, "second_auc": 0.9},
}

simulations = (
    *(Simulation(str(each), partial(_at_fifty, each)) for each in AT_FIFTY),
    *(Simulation(str(each), partial(_boundaries, each)) for each in AT_FIFTY if not each.tied),
    *(Simulation(str(each), partial(_awkward, each)) for each in AWKWARD),
    *(Simulation(setting, partial(_planned_power, keywords)) for setting, keywords in _PLANS.items()),
)
