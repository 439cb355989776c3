"""The overall measures of a 2x2 table, limits for empty cells, and paired tests of predictive values and ratios."""

from functools import partial

import numpy as np
from numpy.random import RandomState

from rocwise.stats.accuracy import accuracy_of_table
from rocwise.stats.curve import Sample
from rocwise.stats.paired_accuracy import paired_table
from rocwise.stats.special import ndtri
from tools.simulate.simulation import Outcomes, Simulation, covers, rejects

_SHARED = 0.5  # the correlation of the two tests' latent values, and of one subject's rows


def _trial(cases: int, controls: int, rates: tuple[float, float], rows_each: int, random: RandomState) -> Outcomes:
    """Two tests with the same sensitivity and specificity."""
    (sensitivity, specificity), subjects = rates, cases + controls
    subject = np.repeat(np.arange(subjects), rows_each)
    is_case = subject < cases
    latent = np.sqrt(_SHARED) * random.normal(size=subjects)[subject]
    latent = latent + np.sqrt(1 - _SHARED) * random.normal(size=(2, len(subject)))
    first, second = latent < np.where(is_case, ndtri(sensitivity), ndtri(1 - specificity))
    sample = Sample(is_case, clusters=subject if rows_each > 1 else None)

    quadrants = (first & is_case, first & ~is_case, ~first & is_case, ~first & ~is_case)
    tp, fp, fn, tn = map(sample.count, quadrants)
    by_cluster = np.stack([sample.sum_by_cluster(rows) for rows in quadrants]) if rows_each > 1 else None
    found, table = accuracy_of_table((tp, fp, fn, tn), 0.95, by_cluster), paired_table(first, second, sample)

    prevalence = cases / subjects
    positive = prevalence * sensitivity + (1 - prevalence) * (1 - specificity)
    accuracy = prevalence * sensitivity + (1 - prevalence) * specificity
    chance = prevalence * positive + (1 - prevalence) * (1 - positive)
    ratios = sensitivity / (1 - specificity), (1 - sensitivity) / specificity
    return {
        "LR+": covers(found.lr_positive.ci, ratios[0]),
        "Odds ratio": covers(found.diagnostic_odds_ratio.ci, ratios[0] / ratios[1]),
        "Kappa": covers(found.kappa.ci, (accuracy - chance) / (1 - chance)),
        "Difference of PPVs": covers(table.predictive_values(0.95, positive=True).ci, 0),
        "Test of PPVs": rejects(table.predictive_values(0.95, positive=True).p),
        "Test of NPVs": rejects(table.predictive_values(0.95, positive=False).p),
        "Test of LR+": rejects(table.likelihood_ratios(0.95, positive=True).p),
    }


simulations = tuple(
    Simulation(
        f"{cases} + {controls}, rates {rates[0]} and {rates[1]}" + f", {rows} rows each" * (rows > 1),
        partial(_trial, cases, controls, rates, rows),
    )
    for cases, controls, rates, rows in (
        (20, 20, (0.8, 0.8), 1),
        (100, 100, (0.8, 0.8), 1),
        (20, 400, (0.8, 0.9), 1),
        (40, 60, (0.6, 0.98), 1),
        (30, 30, (0.8, 0.8), 3),
    )
)
