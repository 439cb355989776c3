"""From a CSV file to areas, intervals, cut-offs and paired tests, beside pROC and scikit-learn."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.metrics import average_precision_score, roc_auc_score

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, medians, run_r, seconds
from tools.bench.studies import KINDS, MILLION, SIZES, Made, made_up
from tools.bench.table import Row

_PROC = """
suppressMessages(library(pROC))
reading <- system.time(study <- read.csv(commandArgs(TRUE)[1]))[["elapsed"]]
statistics <- system.time({
  curves <- lapply(study[-1], function(score) roc(study$ill, score, levels = c(0, 1), direction = "<"))
  lapply(curves, ci.auc, method = "delong")
  lapply(curves, coords, "best")
  roc.test(curves[[1]], curves[[2]], method = "delong", paired = TRUE)
})[["elapsed"]]
cat(if (commandArgs(TRUE)[2] == "file") reading + statistics else statistics)
"""


def run(bench: Bench) -> Iterator[Row]:
    peer = "pROC " + run_r('cat(dQuote(packageVersion("pROC"), FALSE))')
    for rows in SIZES:
        for kind in KINDS if rows == MILLION else ("untied", "whole"):
            yield from _two_markers(bench, made_up(rows, scores=kind), f"{rows:,} rows, 2 {kind} markers", peer)
    for rows in SIZES:
        for kind in ("untied", "whole"):
            yield from _fifty_markers(bench, made_up(rows, 50, scores=kind), f"{rows:,} rows, 50 {kind} markers")


def _two_markers(bench: Bench, study: Made, name: str, peer: str) -> Iterator[Row]:
    path, rows = study.as_csv(bench.scratch), len(study.frame)
    page, command, library, from_file, in_memory = medians(
        partial(_in_page, bench, path, study),
        partial(command_seconds, path, _keywords(study)),
        partial(_in_library, study),
        partial(run_r, _PROC, path, "file"),
        partial(run_r, _PROC, path, "memory"),
    )
    is_goal = rows == MILLION
    yield Row(f"Page, {name}", page, peer=from_file, peer_name=f"read.csv, {peer}", times_faster=3 if is_goal else None)
    yield Row(f"Command, {name}", command)
    yield Row(f"Library, {name}", library, peer=in_memory, peer_name=peer, times_faster=8 if is_goal else None)
    if is_goal:
        yield from _beside_scikit_learn(study, name)


def _beside_scikit_learn(study: Made, name: str) -> Iterator[Row]:
    ill, first, second = (study.frame[column] for column in ("ill", *study.markers))
    alone = {**study.keywords, "markers": {study.markers[0]: "high"}, "include": "precision"}
    ours, areas, ours_with_precision, with_precision = medians(
        partial(_in_library, study),
        partial(seconds, lambda: (roc_auc_score(ill, first), roc_auc_score(ill, second))),
        partial(seconds, lambda: rocwise.analyze(study.frame, **alone).to_dict()),
        partial(seconds, lambda: (roc_auc_score(ill, first), average_precision_score(ill, first))),
    )
    yield Row(f"Library, {name}", ours, peer=areas, peer_name="scikit-learn, two bare AUCs", times_faster=1)
    work = "Library, ROC and precision–recall of one of them"
    yield Row(work, ours_with_precision, peer=with_precision, peer_name="scikit-learn", times_faster=2)


def _fifty_markers(bench: Bench, study: Made, name: str) -> Iterator[Row]:
    if len(study.frame) < MILLION:  # as a file, that is past the limit on cells
        path = study.as_csv(bench.scratch)
        with bench.ready_page() as page:
            steps.open_file(page, path, *(steps.tick("marker", marker) for marker in study.markers))
            yield Row(f"Page, {name}, once ticked", steps.take(page, steps.enter("state", "ill")))
        yield Row(f"Command, {name}", command_seconds(path, _keywords(study)))
    yield Row(f"Library, {name}", _in_library(study))


def _keywords(study: Made) -> dict[str, Any]:
    return {**study.keywords, "bootstrap": 0}  # pROC validates no cut-offs


def _in_library(study: Made) -> float:
    return seconds(lambda: rocwise.analyze(study.frame, **_keywords(study)).to_dict())


def _in_page(bench: Bench, path: Path, study: Made) -> float:
    with bench.ready_page() as page:
        elapsed = steps.open_file(page, path, *steps.choices(study.markers))
        assert page.locator("[data-name=comparisons]").count()
        return elapsed
