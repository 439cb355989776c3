"""Coverage and width of the AUC's intervals over 100 scenarios: `python -m tools.simulate.area_grid`."""

import sys
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.random import RandomState

from rocwise.arrays import Floats
from rocwise.stats.auc import Auc, area
from rocwise.stats.intervals import Interval
from tools.simulate.populations import Shaped

SHAPES = ("normal", "unequal spread", "zero-inflated", "five-point", "binary")
SEPARATIONS = (0.5, 0.65, 0.8, 0.9, 0.95)
SIZES = ((30, 30), (100, 100), (30, 300), (20, 400))
GRID = tuple(Shaped(shape, *size, auc) for shape in SHAPES for auc in SEPARATIONS for size in SIZES)
INTERVALS = ("Default", "DeLong", "Logit", "Score", "DeLong, or logit at a high AUC or a small group")


def _intervals(found: Auc, population: Shaped) -> list[Interval]:
    """In the order of `INTERVALS`. As in a report, the score interval stands in where there is no variance."""
    if found.se == 0:
        return [found.ci_score] * len(INTERVALS)
    is_skewed = max(found.auc, 1 - found.auc) >= 0.9 or min(population.cases, population.controls) < 30
    return [found.ci, found.ci_delong, found.ci_logit, found.ci_score, found.ci_logit if is_skewed else found.ci_delong]


def measure(populations: Iterable[Shaped], trials: int) -> tuple[Floats, Floats]:
    """Coverage and mean width, by population and interval."""
    coverage, width = [], []
    for population in populations:
        random, truth = RandomState(zlib.crc32(str(population).encode())), population.area()
        limits = np.array([_intervals(area(population.draw(random)[0]), population) for _ in range(trials)])
        low, high = limits[..., 0], limits[..., 1]
        coverage.append(((low <= truth) & (truth <= high)).mean(axis=0))
        width.append((high - low).mean(axis=0))
    return np.array(coverage), np.array(width)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |".replace(" 0.", " .")


def main() -> int:
    coverage, width = measure(GRID, 2000)
    is_null = np.array([population.auc == 0.5 for population in GRID])
    head = ["Interval", "Lowest coverage", "Scenarios under .93", "Mean width", "Highest rejection of a true .5"]
    print(_row(head), _row(["---"] * len(head)), sep="\n")
    for name, covered, widths in zip(INTERVALS, coverage.T, width.T, strict=True):
        cells = f"{covered.min():.3f}", str((covered < 0.93).sum()), f"{widths.mean():.3f}"
        print(_row([name, *cells, f"{1 - covered[is_null].min():.3f}"]))
    default = coverage[:, 0]
    print("\nThe default interval is under .93 in:")
    for place in np.flatnonzero(default < 0.93):
        print(f"- {GRID[place]}: {default[place]:.3f}")
    return int((default < 0.93).sum() > 3 or default.min() < 0.89 or width[:, 0].mean() > 1.05 * width[:, -1].mean())


if __name__ == "__main__":
    sys.exit(main())
