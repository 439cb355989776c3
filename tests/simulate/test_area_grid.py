"""The made-up populations, and the corner of the grid where the published intervals fail."""

import numpy as np
import pytest

from rocwise.stats.auc import area
from tools.simulate.area_grid import SHAPES, measure
from tools.simulate.populations import Shaped

pytestmark = pytest.mark.native


@pytest.mark.parametrize("shape", [*SHAPES, "skewed"])
def test_the_true_area_is_that_of_a_large_sample(shape):
    population = Shaped(shape, 50_000, 50_000)
    assert area(population.draw(np.random.RandomState(0))[0]).auc == pytest.approx(population.area(), abs=0.005)


def test_the_default_covers_with_few_cases_and_unequal_spread():
    ((default, delong, logit, *_),), _ = measure([Shaped("unequal spread", 20, 400, 0.95)], 1000)
    assert default > 0.93 and max(delong, logit) < 0.9
