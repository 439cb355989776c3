import numpy as np
import pytest

from rocwise.stats.adjusted import adjusted, resampled
from rocwise.stats.curve import Sample, rank
from rocwise.stats.resampling import BootstrapSpec, resample
from support.risks import finished


def by_definition(covariates, values, is_case):
    design = np.column_stack([np.ones(len(values)), *covariates])
    residuals = (values - design @ np.linalg.lstsq(design[~is_case], values[~is_case])[0]).round(9)
    return np.mean((np.sign(residuals[is_case, None] - residuals[~is_case]) + 1) / 2)


@pytest.mark.parametrize("decimals", [0, 6])
@pytest.mark.parametrize("clusters", [None, np.arange(90) // 3])
def test_every_resample_refits_the_controls_model(decimals, clusters):
    random, is_case = np.random.RandomState(1), np.arange(90) % 2 == 0
    covariates = random.randint(3, size=(2, 90)).astype(float)
    values, sample = (covariates[0] + is_case + random.normal(size=90)).round(decimals), Sample(is_case, None, clusters)
    found = finished(adjusted([rank(each, sample) for each in covariates], rank(-values, sample, "low")))
    assert found.auc == pytest.approx(by_definition(covariates, values, is_case))
    plan = BootstrapSpec(sample, 20, 5)
    (drawn,) = finished(resample(plan, [lambda batch: batch.multiplicities]))
    rows = [np.repeat(np.arange(90), times.astype(np.intp)) for times in drawn]
    expected = [by_definition(covariates[:, each], values[each], is_case[each]) for each in rows]
    assert finished(resampled(plan, found)) == pytest.approx(expected)
