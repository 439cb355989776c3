"""Time-dependent AUCs with standard errors, beside riskRegression's `Score`, which must be installed."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, medians, r_package, run_r, seconds
from tools.bench.table import Row

_HORIZONS = [365, 1095, 1826]
_KEYWORDS: dict[str, Any] = {"state": "died", "time": "days", "horizons": _HORIZONS, "markers": {"marker": "high"}}

_SCORE = """
suppressMessages({library(prodlim); library(survival); library(riskRegression)})
score <- function(study) Score(
  list(study$marker), Hist(days, died) ~ 1, data = study, times = c(365, 1095, 1826),
  metrics = "auc", cens.model = "km", null.model = FALSE
)
reading <- system.time(study <- read.csv(commandArgs(TRUE)[1]))[["elapsed"]]
invisible(score(head(study, 500)))  # R loads and compiles on a first call
scoring <- system.time(score(study))[["elapsed"]]
cat(sprintf("[%f, %f]", scoring, reading + scoring))
"""

_EXPORTED_SCRIPT = """
setwd(commandArgs(TRUE)[1])
invisible(capture.output(suppressMessages(source("survival.R"))))
cat(jsonlite::toJSON(c(areas$AUC, areas$se, unlist(harrell[-1]), unlist(cutoffs[-1])), digits = NA))
"""


def run(bench: Bench) -> Iterator[Row]:
    peer = r_package("riskRegression")
    for rows in (10_000, 1_000_000):
        frame, path = _cohort(rows), bench.scratch / f"cohort-{rows}.csv"
        frame.to_csv(path, index=False)
        if rows == 10_000:
            _check_exported_script(path)
        library, everything, page, in_memory, from_file = medians(
            partial(seconds, partial(rocwise.analyze, frame, **_KEYWORDS)),
            partial(seconds, partial(_as_json, frame)),
            partial(_in_page, bench, path),
            partial(run_r, _SCORE, path),
            rounds=3 if rows == 10_000 else 1,
        )
        name = f"{rows:,} rows, 3 horizons"
        yield Row(f"Library, {name}", library, peer=in_memory, peer_name=peer)
        yield Row(f"Library, {name}, with the AUC over time", everything, peer=in_memory, peer_name=peer)
        yield Row(f"Page, {name}, from entering them", page, peer=in_memory, peer_name=peer)
        yield Row(f"Command, {name}", command_seconds(path, _KEYWORDS), peer=from_file, peer_name=f"read.csv, {peer}")


def _cohort(rows: int) -> pd.DataFrame:
    """Made up, with times in whole days and an untied marker."""
    random = np.random.RandomState(rows)
    marker = random.normal(size=rows)
    event, censored_at = random.exponential(3000 * np.exp(-marker)), random.uniform(0, 3650, rows)
    days = np.ceil(np.minimum(event, censored_at)).astype(np.int64)
    return pd.DataFrame({"days": days, "died": (event <= censored_at).astype(np.int64), "marker": marker.round(9)})


def _as_json(frame: pd.DataFrame) -> None:
    rocwise.analyze(frame, **_KEYWORDS).to_dict()


def _in_page(bench: Bench, path: Path) -> float:
    with bench.idle_page() as page:
        choices = (steps.enter("state", "died"), steps.enter("study_kind", "survival"), steps.tick("marker", "marker"))
        steps.open_file(page, path, *choices)
        elapsed = steps.take(page, steps.enter("horizons", "; ".join(map(str, _HORIZONS))))
        assert page.locator("[data-name=time_dependent_aucs]").count()
        return elapsed


def _check_exported_script(path: Path) -> None:
    """The tests cannot run it, since they do without riskRegression."""
    report = rocwise.analyze(path, **_KEYWORDS)
    report.export(path.with_name("survival.R"))
    found = report.to_dict()["survival"]
    ours = [at["markers"][0][key] for key in ("auc", "se") for at in found["horizons"]]
    ours += [found["concordance"][0][key] for key in ("harrell", "se")]
    ours += [found["cutoffs"][0][key] for key in ("sensitivity", "specificity", "ppv", "npv")]
    theirs = run_r(_EXPORTED_SCRIPT, path.parent)
    assert all(math.isclose(a, b, rel_tol=1e-9) for a, b in zip(ours, theirs, strict=True)), (ours, theirs)
