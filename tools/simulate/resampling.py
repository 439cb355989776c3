"""Validated cut-offs, bootstrap intervals and bands, and the permutation tests."""

from functools import cache, partial

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Floats
from rocwise.memo import Memo
from rocwise.stats import bands
from rocwise.stats.bootstrapped import bootstrap, paired_differences
from rocwise.stats.curve import Ranking
from rocwise.stats.curve_statistic_intervals import partial_differences, partial_estimate, rate_estimate
from rocwise.stats.curve_statistics import PartialArea, RateAt
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.stats.resampling import BootstrapSpec
from rocwise.stats.validation import validate
from rocwise.stats.venkatraman import paired_test, unpaired_test
from tools.simulate.populations import AT_FIFTY, Binormal
from tools.simulate.simulation import COVERS, FOR_COMPARISON, UNBIASED, Outcomes, Simulation, covers, rejects

RESAMPLES = 400  # fewer than a report's, to keep the run short
_YOUDEN = Criterion("youden")
_AT_NINETY = RateAt("specificity", 0.9)
_true_area = cache(Binormal.area)


def _plan(ranking: Ranking, random: RandomState) -> BootstrapSpec:
    return BootstrapSpec(ranking.sample, RESAMPLES, random.randint(2**31 - 1))


def _bias(population: Binormal, random: RandomState) -> Outcomes:
    """Against the true accuracy of the cut-off that the sample chose."""
    (ranking,) = population.draw(random)
    curve, point = ranking.curve, int(best_points(ranking.curve, _YOUDEN)[-1])
    sensitivity, specificity = population.rates(curve.threshold(point))
    found = Memo().job(validate, _plan(ranking, random), (ranking,), (_YOUDEN,))[0].cutoffs[_YOUDEN]
    j = sensitivity + specificity - 1
    return {
        "Apparent J, bias": (curve.tpr[point] - curve.fpr[point] - j, FOR_COMPARISON),
        "Validated J, bias": (found.j - j, UNBIASED),
        "Validated sensitivity, bias": (found.sensitivity - sensitivity, FOR_COMPARISON),
        "Validated specificity, bias": (found.specificity - specificity, FOR_COMPARISON),
    }


def _intervals(population: Binormal, random: RandomState) -> Outcomes:
    rankings = tuple(population.draw(random, markers=2))
    plan, job = _plan(rankings[0], random), Memo().job
    (validated,) = job(validate, plan, rankings[:1], (_YOUDEN,))
    # With ties, the best cut-off is midway between the steps on either side of the edge nearest to the optimum.
    best = round(population.shift) / 2 - 0.25 if population.tied else population.shift / 2
    outcomes = {
        "AUC, percentile": covers(validated.area.estimate(0.95).ci, _true_area(population), FOR_COMPARISON),
        "Youden’s cut-off": covers(validated.cutoffs[_YOUDEN].interval(0.95), best),
    }
    for low in (0.8, 0.9):
        reading, name = PartialArea("specificity", low, 1.0), f"Partial AUC, specificity .{low * 100:.0f} to 1"
        areas, truth = job(bootstrap, plan, rankings, reading), _true_area(population, 0, 1 - low)
        outcomes[name] = covers(partial_estimate(areas[0], reading, plan.sample, 0.95).ci, truth)
        outcomes[f"{name}, plain percentile"] = covers(areas[0].estimate(0.95).ci, truth, FOR_COMPARISON)
        plain = paired_differences(areas, 0.95)
        outcomes[f"{name}, paired test"] = rejects(partial_differences(plain, reading, plan.sample, 0.95)[0].p)
        outcomes[f"{name}, paired test by the normal"] = rejects(plain[0].p, FOR_COMPARISON)
    rates, truth = job(bootstrap, plan, rankings, _AT_NINETY), population.heights(np.array([0.1]))[0]
    outcomes["Sensitivity at specificity .90"] = covers(
        rate_estimate(rates[0], _AT_NINETY, plan.sample, 0.95).ci, truth
    )
    outcomes["Sensitivity at specificity .90, paired test"] = rejects(paired_differences(rates, 0.95)[0].p)
    return outcomes


def _bands(population: Binormal, random: RandomState) -> Outcomes:
    first, second = population.draw(random, markers=2)
    plan, job, truth = _plan(first, random), Memo().job, population.heights(bands.RATES)
    curve, equal = job(bands.curve_bands, plan, first, 0.95), job(bands.difference_band, plan, first, second, 0.95)
    simultaneous = np.nan if curve.simultaneous is None else _holds(*curve.simultaneous, truth)
    outcomes = {
        "Simultaneous band": (simultaneous, COVERS),
        "Band for a difference of zero": (_holds(equal.low, equal.high, 0.0), COVERS),
    }
    for place in (2, 5, 20, 50, 80):
        limits = curve.pointwise.low[place], curve.pointwise.high[place]
        outcomes[f"Pointwise band at specificity .{100 - place}"] = covers(limits, truth[place])
    return outcomes


def _unequal_curves(better: Binormal, worse: Binormal, random: RandomState) -> Outcomes:
    (first,), (second,) = better.draw(random), worse.draw(random)
    second = Ranking(second.curve, second.levels, first.sample)
    band = Memo().job(bands.difference_band, _plan(first, random), first, second, 0.95)
    truth = better.heights(band.rates) - worse.heights(band.rates)
    return {"Band for a real difference": (_holds(band.low, band.high, truth), COVERS)}


def _holds(low: Floats, high: Floats, truth: Floats | float) -> bool:
    return bool(np.all((low <= truth) & (truth <= high)))


def _paired(population: Binormal, random: RandomState) -> Outcomes:
    first, second = population.draw(random, markers=2)
    return {"Venkatraman, paired": rejects(Memo().job(paired_test, first, second, *_plan(first, random)[1:]).p)}


def _unpaired(one: Binormal, other: Binormal, random: RandomState) -> Outcomes:
    (first,), (second,) = one.draw(random), other.draw(random)
    return {"Venkatraman, unpaired": rejects(Memo().job(unpaired_test, first, second, *_plan(first, random)[1:]).p)}


_AT_200 = (
    Binormal(50, 150),
    Binormal(100, 100),
    Binormal(50, 150, 0.7),
    Binormal(50, 150, 0.9),
    Binormal(50, 150, tied=True),
    Binormal(50, 150, rows_each=3),
)
_FIFTY, _TIED = Binormal(50, 50), Binormal(50, 50, tied=True)
_UNEQUAL = ((_FIFTY, Binormal(50, 50, 0.6)), (Binormal(50, 50, 0.95), _FIFTY))
_GROUPS = ((_FIFTY, _FIFTY), (_TIED, _TIED), (_FIFTY, Binormal(30, 150)))

simulations = (
    *(Simulation(str(each), partial(_bias, each)) for each in _AT_200),
    *(Simulation(str(each), partial(trial, each)) for trial in (_intervals, _paired) for each in AT_FIFTY),
    *(Simulation(str(each), partial(_bands, each), 1500) for each in AT_FIFTY),
    *(Simulation(f"{a} against {b}", partial(_unequal_curves, a, b)) for a, b in _UNEQUAL),
    *(Simulation(f"{a} against {b}", partial(_unpaired, a, b)) for a, b in _GROUPS),
)
