"""A fitted model's cut-off, and its accuracy in new participants.

Out-of-fold risks remove the optimism of the coefficients, but not that of having chosen the cut-off. Choosing it afresh
without each fold removes both, but measures other cut-offs than the published one, which trade sensitivity for
specificity. So that only supplies the optimism of Youden's index, which the trade leaves alone.
"""

import numpy as np

from rocwise.arrays import Bools, Floats
from rocwise.memo import Steps
from rocwise.stats import regression
from rocwise.stats.accuracy import Accuracy, accuracy_of_table, cells_by_cluster
from rocwise.stats.combination import Combination
from rocwise.stats.cross_validation import OutOfFold, Partition, training_weights
from rocwise.stats.curve import Curve, Sample, rank
from rocwise.stats.cutoffs import Criterion, best_points
from rocwise.stats.regression import Model
from rocwise.stats.special import expit


def model_cutoff(found: Combination, criterion: Criterion, confidence: float) -> Steps[Accuracy | None]:
    """Its threshold is a risk, and its counts are the corrected rates' nearest whole numbers."""
    threshold, validation = _chosen(found.apparent_curve, criterion), found.validation
    if threshold is None:
        return None
    at_cutoff, nested = np.zeros(2), np.zeros(2)
    for repeat, (partition, held) in enumerate(zip(validation.partitions, validation.held_out, strict=True)):
        scores = held.ranking.curve.scores[held.ranking.levels]
        own = yield from _fold_thresholds(found.model, partition, held, criterion, repeat / validation.repeats)
        at_cutoff += _rates(scores >= threshold, partition.sample) / validation.repeats
        nested += _rates(scores >= own, partition.sample) / validation.repeats
    sizes = np.array([found.model.sample.cases, found.model.sample.controls], dtype=float)
    optimism = max(float(at_cutoff.sum() - nested.sum()), 0.0)
    # Each rate takes the share of the optimism that it has of the variance.
    tp, tn = map(int, np.rint((at_cutoff - optimism * sizes[::-1] / sizes.sum()).clip(0) * sizes))
    typical, by_cluster = validation.held_out[validation.typical].ranking, None
    if typical.sample.clusters is not None:
        by_cluster = cells_by_cluster(typical.sample, typical.levels < typical.curve.point(threshold))
    accuracy = accuracy_of_table((tp, int(sizes[1]) - tn, int(sizes[0]) - tp, tn), confidence, by_cluster)
    return accuracy._replace(threshold=float(expit(threshold)), point=typical.curve.point(threshold))


def _chosen(curve: Curve, criterion: Criterion) -> float | None:
    points = best_points(curve, criterion)
    return curve.threshold(int(points[-1])) if len(points) else None


def _fold_thresholds(
    model: Model, partition: Partition, held: OutOfFold, criterion: Criterion, done: float
) -> Steps[Floats]:
    """For each entry, the cut-off in log odds that was chosen without its fold."""
    thresholds = np.empty(len(partition.rows))
    for fold, coefficients in zip(partition.folds, held.coefficients, strict=True):
        weights = training_weights(model.sample, partition, fold)
        used = weights > 0
        training = Sample(model.sample.is_case[used], weights[used])
        chosen = _chosen(rank(regression.log_odds(coefficients, model.design)[used], training).curve, criterion)
        thresholds[fold] = np.inf if chosen is None else chosen
        yield done
    return thresholds


def _rates(called: Bools, sample: Sample) -> Floats:
    """Sensitivity and specificity."""
    found, cleared = sample.count(called & sample.is_case), sample.count(~called & ~sample.is_case)
    return np.array([found / sample.cases, cleared / sample.controls])
