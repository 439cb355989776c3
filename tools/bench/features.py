"""Each further analysis through the page, the library and the command, at three sizes."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, seconds
from tools.bench.steps import Step, click, enter, take, tick
from tools.bench.studies import MILLION, SIZES, made_up
from tools.bench.table import Row


class Feature(NamedTuple):
    keywords: dict[str, Any]
    tab: str
    steps: tuple[Step, ...] = ()
    resamples: bool = False


_WITH_RISK = {"markers": dict.fromkeys(("m1", "m2", "risk"), "high")}
# The page opens a whole tab, so each entry asks the library for all that its tab shows.
_FEATURES = {
    "Validated cut-offs and bootstrap intervals": Feature({}, "summary", resamples=True),
    "Cut-offs tab": Feature({"include": ["stability", "grey_zone"]}, "cutoffs", resamples=True),
    "Compare tab": Feature(
        {"include": ["dominance", "hull", "difference_band", "venkatraman", "bands", "mcnemar"]},
        "compare",
        resamples=True,
    ),
    "Partial area": Feature({"partial": "0.8-1"}, "compare", (enter("partial", "0.8-1"),), resamples=True),
    "Interval likelihood ratios and nomograms": Feature(
        {"strata": {"m1": [0, 1]}, "pre_test": 0.2}, "cutoffs", (enter("strata:m1", "0; 1"), enter("pre_test", 0.2))
    ),
    "Margin": Feature(
        {"margin": 0.05, "comparator": "m1"}, "compare", (enter("margin", 0.05), enter("comparator", "m1"))
    ),
    "Subgroups": Feature({"group": "site"}, "subgroups", (enter("group", "site"),)),
    "Clusters": Feature({"cluster": "family"}, "summary", (enter("cluster", "family"),)),
    "Precision–recall": Feature({"include": "precision"}, "models"),
    "Calibration and decision curves": Feature(
        {**_WITH_RISK, "probabilities": "risk"}, "models", (tick("marker", "risk"), tick("probabilities", "risk"))
    ),
    "Combining": Feature({"combine": ["m1", "m2"]}, "models", (tick("combine", "m1"), tick("combine", "m2"))),
    "Added value": Feature({"base": ["risk"]}, "models", (tick("base", "risk"),)),
    "Covariate-adjusted curves": Feature(
        {"covariates": ["risk"]}, "models", (tick("covariates", "risk"),), resamples=True
    ),
    "Three states": Feature(
        {"state": "stage", "positive": [1, 2], "negative": 0, "states": [0, 1, 2]},
        "subgroups",
        (
            enter("state", "stage"),
            enter("role:0", "negative"),
            enter("role:1", "positive"),
            enter("role:2", "positive"),
            click("#section-states .controls button"),
        ),
    ),
    "How the area is made": Feature({"include": ["distributions", "sweep", "roads"]}, "working"),
    "Baseline table and preview": Feature(
        {"baseline": ["m1", "site"]}, "report", (tick("baseline", "m1"), tick("baseline", "site"))
    ),
    "STARD": Feature({"include": "stard"}, "report"),
}


def run(bench: Bench) -> Iterator[Row]:
    for rows in SIZES:
        study = made_up(rows, with_design=True)
        path = study.as_csv(bench.scratch)
        for name, feature in _FEATURES.items():
            resamples = 0 if not feature.resamples else 200 if rows == MILLION else 2000
            keywords = {**study.keywords, **feature.keywords, "bootstrap": resamples}
            with bench.ready_page() as page:
                steps.open_file(page, path, enter("bootstrap", 0), *steps.choices(study.markers))
                asked = [
                    *steps.open_tab(feature.tab),
                    *feature.steps,
                    *[enter("bootstrap", resamples)] * bool(resamples),
                ]
                in_page = take(page, *asked, to_the_end=True)
            work = f"{name}, {rows:,} rows" + f", {resamples:,} resamples" * bool(resamples)
            yield Row(f"{work}: page", in_page)
            yield Row(f"{work}: library", seconds(partial(rocwise.analyze, study.frame, **keywords)))
            yield Row(f"{work}: command", command_seconds(path, keywords))
