"""From a CSV file to areas, intervals, cut-offs and paired tests, beside pROC and scikit-learn."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from sklearn.metrics import roc_auc_score

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, medians, r_package, run_r, seconds
from tools.bench.studies import KINDS, MILLION, Made, made_up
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
cat(sprintf("[%f, %f]", reading + statistics, statistics))
"""


def run(bench: Bench) -> Iterator[Row]:
    peer, small = r_package("pROC"), made_up(200)
    _analyze(small.frame, small)  # the catalogues are read on first use
    yield _beside_scikit_learn(small, "200 rows", rounds=200)
    for kind in KINDS:
        study, name = made_up(MILLION, scores=kind), f"{MILLION:,} rows of {kind} scores"
        path = study.as_csv(bench.scratch)
        page, command, library, from_frame, r_from_file, r_from_frame = medians(
            partial(_in_page, bench, path, study),
            partial(command_seconds, path, _keywords(study)),
            partial(_analyze, path, study),
            partial(_analyze, study.frame, study),
            partial(run_r, _PROC, path),
        )
        for where, ours in (("Page", page), ("Command", command), ("Library from the file", library)):
            yield Row(f"{where}, {name}", ours, peer=r_from_file, peer_name=f"read.csv, {peer}")
        yield Row(f"Library from a DataFrame, {name}", from_frame, peer=r_from_frame, peer_name=peer)
        yield _beside_scikit_learn(study, name, rounds=5)


def _beside_scikit_learn(study: Made, name: str, rounds: int) -> Row:
    ill, scores = study.frame["ill"].to_numpy(), study.frame["m1"].to_numpy()
    ours, peer = medians(
        partial(seconds, lambda: rocwise.roc(ill, scores).ci),
        partial(seconds, lambda: roc_auc_score(ill, scores)),
        rounds=rounds,
    )
    return Row(f"roc() with its interval, {name}", ours, peer=peer, peer_name="roc_auc_score")


def _keywords(study: Made) -> dict[str, Any]:
    return {**study.keywords, "bootstrap": 0}  # pROC validates no cut-offs


def _analyze(data: Any, study: Made) -> float:
    return seconds(lambda: rocwise.analyze(data, **_keywords(study)).to_dict())


def _in_page(bench: Bench, path: Path, study: Made) -> float:
    with bench.ready_page() as page:
        elapsed = steps.open_file(page, path, *steps.choices(study.markers))
        assert "differ" in page.inner_text("#section-summary-findings")  # the paired test's sentence
        return elapsed
