"""2,000 resamples that give the AUC's interval and the cut-off's, beside pROC; and the memory at a million rows."""

import multiprocessing
import os
import sys
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

import rocwise
from tools.bench.harness import Bench, medians, megabytes, run_r, seconds
from tools.bench.steps import choices, enter, open_file, open_tab, take
from tools.bench.studies import MILLION, Made, made_up
from tools.bench.table import Row

_RESAMPLES = 2000
_ROUNDS_BY_ROWS = {200: 3, 1500: 3, 20_000: 1}  # pROC is slow on the largest
_PROC = """
suppressMessages(library(pROC))
arguments <- commandArgs(TRUE)
study <- read.csv(arguments[1])
resamples <- as.integer(arguments[2])
cat(system.time(suppressWarnings({
  curve <- roc(study$ill, study$m1, levels = c(0, 1), direction = "<")
  ci.auc(curve, method = "bootstrap", boot.n = resamples, progress = "none")
  ci.coords(curve, "best", ret = "threshold", best.policy = "random", boot.n = resamples, progress = "none")
}))[["elapsed"]])
"""


def run(bench: Bench) -> Iterator[Row]:
    for rows, rounds in _ROUNDS_BY_ROWS.items():
        study = made_up(rows, 1)  # no scores tie, which is the most work
        path = study.as_csv(bench.scratch)
        _analyze(study, 100)  # the catalogues are read on first use
        with bench.idle_page() as page:
            open_file(page, path, *choices(study.markers), enter("bootstrap", 0))
            library, in_page, proc = medians(
                partial(seconds, partial(_analyze, study)),
                partial(_resample_in_page, page, iter(range(1, rounds + 1))),
                partial(run_r, _PROC, path, str(_RESAMPLES)),
                rounds=rounds,
            )
        yield Row(f"Library, {rows:,} rows", library, peer=proc, peer_name="pROC")
        yield Row(f"Page, {rows:,} rows", in_page, peer=proc, peer_name="pROC")
    if sys.platform == "linux":
        with multiprocessing.get_context("spawn").Pool(1) as fresh:
            yield Row("Library’s peak memory, 1,000,000 rows and 100 resamples", fresh.apply(_peak_megabytes), "MB")


def _analyze(study: Made, resamples: int = _RESAMPLES) -> None:
    (marker,) = rocwise.analyze(study.frame, **study.keywords, bootstrap=resamples).to_dict()["markers"]
    assert marker["ci_bootstrap"] and marker["youden"]["validated"]["threshold_ci"]


def _resample_in_page(page: Page, seeds: Iterator[int]) -> float:
    """Each round has a new seed, or the page would show the results that it kept."""
    take(page, enter("seed", next(seeds)))
    elapsed = take(page, enter("bootstrap", _RESAMPLES), to_the_end=True)
    take(page, *open_tab("cutoffs"))
    assert page.locator("[data-name=validated_cutoffs]").count()
    take(page, enter("bootstrap", 0))
    return elapsed


def _peak_megabytes() -> float:
    """Of a whole process: Python, the data and the analysis."""
    _analyze(made_up(MILLION, 1), 100)
    return megabytes(os.getpid(), "VmHWM")
