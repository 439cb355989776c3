"""The numbers of a box plot (Tukey, 1977), and the values to draw over it."""

from typing import NamedTuple

import numpy as np

from rocwise.arrays import Counts, Floats
from rocwise.stats.distribution import quantiles

MOST_DOTS = 300


class BoxPlot(NamedTuple):
    n: int
    lower_whisker: float
    q1: float
    median: float
    q3: float
    upper_whisker: float
    dots: Floats  # rising: every value, or MOST_DOTS at evenly spaced ranks from the least to the greatest


def box_plot(values: Floats, counts: Counts) -> BoxPlot:
    """`values` rise. Each whisker ends at the farthest value within 1.5 interquartile ranges of the box."""
    held = np.flatnonzero(counts > 0)
    values, counts = values[held], counts[held]
    q1, median, q3 = quantiles(values, counts, (0.25, 0.5, 0.75)).tolist()
    reach = 1.5 * (q3 - q1)
    near = values[(values >= q1 - reach) & (values <= q3 + reach)]
    reached = np.cumsum(counts)
    n = int(reached[-1])
    ranks = np.linspace(1, n, min(n, MOST_DOTS)).round()
    dots = values[np.searchsorted(reached, ranks)]
    return BoxPlot(n, float(near.min(initial=q1)), q1, median, q3, float(near.max(initial=q3)), dots)
