"""What pROC also computes, on its own aSAH data: exactly where deterministic, else within Monte Carlo error."""

import json
import shutil
import subprocess

import numpy as np
import pytest

import rocwise
from support.studies import analyze_reference

pytestmark = [pytest.mark.native, pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R with pROC")]

SCRIPT = """
suppressMessages({ library(pROC); library(jsonlite) }); set.seed(1); options(pROCProgress = list(name = "none"))
data(aSAH); made <- read.csv(commandArgs(TRUE)[1])
curve <- function(y, x) roc(y, x, direction = "<", quiet = TRUE)
a <- curve(aSAH$outcome, aSAH$s100b); b <- curve(aSAH$outcome, aSAH$ndka)
part <- function(...) as.numeric(auc(a, partial.auc = c(.95, .6), partial.auc.focus = "se", ...))
site <- lapply(split(made, made$site), function(rows) curve(rows$state, rows$x))
paired <- roc.test(curve(made$state, made$x), curve(made$state, made$y), method = "venkatraman", boot.n = 1000)
unpaired <- suppressWarnings(roc.test(site[[1]], site[[2]], method = "venkatraman", paired = FALSE, boot.n = 1000))
cat(toJSON(auto_unbox = TRUE, digits = NA, list(
  area = ci.auc(a, method = "bootstrap")[c(1, 3)],
  partial = part(), standardized = part(partial.auc.correct = TRUE),
  partial_ci = ci.auc(auc(a, partial.auc = c(.95, .6), partial.auc.focus = "se"))[c(1, 3)],
  partial_z = unname(roc.test(a, b, reuse.auc = FALSE, partial.auc = c(.95, .6), partial.auc.focus = "se")$statistic),
  sensitivity = coords(a, .8, "specificity")$sensitivity, sensitivity_ci = ci.se(a, .8)[c(1, 3)],
  specificity = coords(a, .6, "sensitivity")$specificity, specificity_ci = ci.sp(a, .6)[c(1, 3)],
  sensitivity_z = unname(roc.test(a, b, method = "specificity", specificity = .8)$statistic),
  threshold_ci = ci.coords(a, "best", ret = "threshold", best.policy = "random", conf.level = .7)$threshold[c(1, 3)],
  paired = c(paired$statistic, paired$p.value), unpaired = c(unpaired$statistic, unpaired$p.value))))
"""


@pytest.fixture(scope="module")
def made_up_file(tmp_path_factory):
    """Untied, with equal subgroups: pROC breaks ties by row order, and exchanges raw ranks between groups."""
    random, rows = np.random.RandomState(3), np.arange(120)
    state, site = rows % 2, rows // 60
    x, y = random.normal(size=(2, 120)) + np.array([state * (1 + 0.5 * site), 0.9 * state])
    path = tmp_path_factory.mktemp("proc") / "made.csv"
    np.savetxt(path, np.transpose([state, site, x, y]), delimiter=",", header="state,site,x,y", comments="")
    return path


@pytest.fixture(scope="module")
def proc(made_up_file):
    command = ["Rscript", "-", str(made_up_file)]
    return json.loads(subprocess.run(command, input=SCRIPT, text=True, stdout=subprocess.PIPE, check=True).stdout)


def test_readings_and_their_intervals(shared, proc):
    asked = {"partial": (0.6, 0.95), "partial_over": "sensitivity", "at_specificity": 0.8, "at_sensitivity": 0.6}
    markers = {"s100b": "high", "ndka": "high"}
    record = analyze_reference(shared, "asah", markers=markers, bootstrap=10_000, **asked).to_dict()
    marker = record["markers"][0]
    partial, at_specificity, at_sensitivity = marker["partial"], marker["at_specificity"], marker["at_sensitivity"]
    exact = partial["area"], partial["standardized"], at_specificity["sensitivity"], at_sensitivity["specificity"]
    assert exact == pytest.approx(
        [proc[key] for key in ("partial", "standardized", "sensitivity", "specificity")], 1e-9
    )
    assert marker["ci_bootstrap"] == pytest.approx(proc["area"], abs=0.01)
    assert partial["ci_percentile"] == pytest.approx(proc["partial_ci"], abs=0.008)
    assert at_specificity["ci"] == pytest.approx(proc["sensitivity_ci"], abs=0.025)
    assert at_sensitivity["ci"] == pytest.approx(proc["specificity_ci"], abs=0.025)
    assert record["partial_comparisons"][0]["z"] == pytest.approx(proc["partial_z"], rel=0.05)
    assert record["at_specificity_comparisons"][0]["z"] == pytest.approx(proc["sensitivity_z"], rel=0.05)


def test_the_cutoffs_interval(shared, proc):
    # At 95% the lower limit is on the brink of two values, so the seed would decide.
    marker = analyze_reference(shared, "asah", markers={"s100b": "high"}, confidence=0.7).to_dict()["markers"][0]
    assert marker["youden"]["validated"]["threshold_ci"] == pytest.approx(proc["threshold_ci"], abs=0.011)


def test_venkatramans_tests(made_up_file, proc):
    asked = {"group": "site", "include": ["venkatraman", "group_venkatraman"], "bootstrap": 10_000}
    record = rocwise.analyze(made_up_file, state="state", markers={"x": "high", "y": "high"}, **asked).to_dict()
    paired, unpaired = record["venkatraman"][0], record["group_venkatraman"][0]
    assert paired["distance"] * 120**2 == pytest.approx(proc["paired"][0], rel=1e-9)
    assert unpaired["distance"] == pytest.approx(proc["unpaired"][0], rel=0.02)
    assert (paired["p"], unpaired["p"]) == pytest.approx((proc["paired"][1], proc["unpaired"][1]), abs=0.045)
