"""The intervals and tests of the default report."""

from functools import cache, partial

from numpy.random import RandomState

from rocwise.stats.accuracy import accuracy
from rocwise.stats.auc import area
from rocwise.stats.comparison import differences, omnibus
from rocwise.stats.delong import covariance
from tools.simulate.populations import AT_FIFTY, AWKWARD, Binormal, Shaped
from tools.simulate.simulation import FOR_COMPARISON, Outcomes, Simulation, covers, rejects

_PREVALENCE = 0.1
_true_area = cache(lambda population: population.area())


def _areas(population: Binormal | Shaped, random: RandomState) -> Outcomes:
    found, truth = area(population.draw(random)[0]), _true_area(population)
    outcomes = {
        "AUC, quoted interval": covers(found.ci, truth),
        "AUC, symmetric": covers(found.ci_delong, truth, FOR_COMPARISON),
        "AUC, logit": covers(found.ci_logit, truth, FOR_COMPARISON),
        "AUC, score": covers(found.ci_score, truth, FOR_COMPARISON),
    }
    return {"AUC against .5": rejects(found.p)} if population.auc == 0.5 else outcomes


def _small_groups(population: Binormal, random: RandomState) -> Outcomes:
    return {f"{name}, small groups": (value, FOR_COMPARISON) for name, (value, _) in _areas(population, random).items()}


def _comparisons(population: Binormal | Shaped, random: RandomState) -> Outcomes:
    rankings = population.draw(random, markers=3)
    areas, matrix = [area(ranking).auc for ranking in rankings], covariance(rankings)
    pairs = differences(areas, matrix, 0.95)
    return {
        "Difference of two AUCs": covers(pairs[0].ci, 0),
        "Any of three pairs, Holm": rejects(min(pair.p_holm for pair in pairs)),
        "Overall test of three AUCs": rejects(omnibus(areas, matrix).p),
    }


def _fixed_cutoff(population: Binormal, random: RandomState) -> Outcomes:
    (ranking,), threshold = population.draw(random), population.shift / 2
    sensitivity, specificity = population.rates(threshold)
    own, stated = accuracy(ranking, threshold), accuracy(ranking, threshold, prevalence=_PREVALENCE)
    outcomes = {
        "Sensitivity": covers(own.sensitivity.ci, sensitivity),
        "Specificity": covers(own.specificity.ci, specificity),
        "LR+": covers(own.lr_positive.ci, sensitivity / (1 - specificity)),
        "LR−": covers(own.lr_negative.ci, (1 - sensitivity) / specificity),
    }
    for found, where in ((own, "sample’s"), (stated, "stated")):
        ill, well = found.prevalence, 1 - found.prevalence
        ppv = ill * sensitivity / (ill * sensitivity + well * (1 - specificity))
        npv = well * specificity / (well * specificity + ill * (1 - sensitivity))
        outcomes[f"PPV, {where} prevalence"] = covers(found.ppv.ci, ppv)
        outcomes[f"NPV, {where} prevalence"] = covers(found.npv.ci, npv)
    return outcomes


def _awkward(population: Shaped, random: RandomState) -> Outcomes:
    useless = area(population._replace(auc=0.5).draw(random)[0])
    assert useless.mann_whitney is not None
    outcomes = {
        **_areas(population, random),
        "AUC against a true .5": rejects(useless.p),
        "Mann–Whitney test of a true .5": rejects(useless.mann_whitney.p, FOR_COMPARISON),
        **_comparisons(population, random),
    }
    # DeLong's overall test is known to reject too often with as few as 30 cases beside many controls.
    outcomes["Overall test of three AUCs"] = outcomes["Overall test of three AUCs"][0], FOR_COMPARISON
    return {f"{name}, other shapes": outcome for name, outcome in outcomes.items()}


_SMALL = (Binormal(15, 15, 0.95), Binormal(20, 100, 0.95), Binormal(10, 10, 0.9), Binormal(25, 25, 0.8))
_USELESS = tuple(each._replace(auc=0.5) for each in AT_FIFTY if each.auc == 0.8)

simulations = (
    *(Simulation(str(each), partial(_areas, each)) for each in (*AT_FIFTY, *_USELESS)),
    *(Simulation(str(each), partial(_small_groups, each)) for each in _SMALL),
    *(Simulation(str(each), partial(_comparisons, each), 5000) for each in AT_FIFTY),
    *(Simulation(str(each), partial(_awkward, each)) for each in AWKWARD),
    *(Simulation(str(each), partial(_fixed_cutoff, each), 4000) for each in AT_FIFTY if each.auc in (0.8, 0.95)),
)
