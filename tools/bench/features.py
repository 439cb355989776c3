"""Each further analysis through the page, the library and the command, and each calculator."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, seconds
from tools.bench.steps import Step, click, enter, take, tick
from tools.bench.studies import MILLION, made_up
from tools.bench.table import Row


class Feature(NamedTuple):
    keywords: dict[str, Any]
    tab: str
    steps: tuple[Step, ...] = ()
    resamples: bool = False


_WITH_RISK = {"markers": dict.fromkeys(("m1", "m2", "risk"), "high")}
# The page opens a whole tab, so each entry asks the library for all that its tab shows.
_FEATURES = {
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
    "Training and validation sets": Feature(
        {"split": "part", "training": "training"},
        "cutoffs",
        (enter("split", "part"), click("""[data-changes*='"training":']""")),
    ),
    "Margin": Feature(
        {"margin": 0.05, "comparator": "m1"}, "compare", (enter("margin", 0.05), enter("comparator", "m1"))
    ),
    "Subgroups": Feature(
        {"group": "site", "include": "group_venkatraman"}, "subgroups", (enter("group", "site"),), resamples=True
    ),
    "Filter": Feature({"where": "site > 1"}, "data", (enter("where", "site > 1"),)),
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
_CALCULATORS: dict[str, tuple[Callable[..., object], dict[str, Any]]] = {
    "two-by-two": (rocwise.two_by_two, {"tp": 26, "fp": 14, "fn": 15, "tn": 58}),
    "plan": (rocwise.plan_study, {"goal": "paired", "auc": 0.75, "second_auc": 0.85, "correlation": 0.6}),
}
_ROWS = (1000, 20_000)


def run(bench: Bench) -> Iterator[Row]:
    for rows in _ROWS:
        study = made_up(rows, with_design=True)
        path = study.as_csv(bench.scratch)
        for name, feature in _FEATURES.items():
            resamples = 2000 if feature.resamples else 0
            keywords = {**study.keywords, **feature.keywords, "bootstrap": resamples}
            with bench.ready_page() as page:
                steps.open_file(page, path, *steps.choices(study.markers), enter("bootstrap", 0))
                asked = [*steps.open_tab(feature.tab), *feature.steps]
                asked += [enter("bootstrap", resamples), *steps.open_tab(feature.tab)] * feature.resamples
                yield Row(f"{name}, {rows:,} rows: page", take(page, *asked) + take(page, to_the_end=True))
            yield Row(f"{name}, {rows:,} rows: library", seconds(partial(rocwise.analyze, study.frame, **keywords)))
            if rows == _ROWS[0]:  # the command adds the same start-up at any size
                yield Row(f"{name}, {rows:,} rows: command", command_seconds(path, keywords))
    study = made_up(MILLION, with_design=True)
    for name, feature in _FEATURES.items():
        if not feature.resamples:
            analyze = partial(rocwise.analyze, study.frame, **{**study.keywords, **feature.keywords, "bootstrap": 0})
            yield Row(f"{name}, {MILLION:,} rows: library", seconds(analyze))
    yield from _external_validation(bench)
    for verb, (calculate, keywords) in _CALCULATORS.items():
        yield Row(f"Calculator “{verb}”: library", seconds(partial(calculate, **keywords)))
        yield Row(f"Calculator “{verb}”: command", command_seconds(None, keywords, verb=verb))


def _external_validation(bench: Bench) -> Iterator[Row]:
    study, work = made_up(_ROWS[0]), f"External validation, {_ROWS[0]:,} rows"
    second = made_up(_ROWS[0]).as_csv(bench.scratch).replace(bench.scratch / "second.csv")
    path, keywords = study.as_csv(bench.scratch), {**study.keywords, "validate_on": str(second), "bootstrap": 0}
    with bench.ready_page() as page:
        steps.open_file(page, path, *steps.choices(study.markers), enter("bootstrap", 0), *steps.open_tab("models"))
        yield Row(f"{work}: page", steps.open_file(page, second, chooser="#validation-file"))
    yield Row(f"{work}: library", seconds(partial(rocwise.analyze, path, **keywords)))
    yield Row(f"{work}: command", command_seconds(path, keywords))
