"""From changing a control to the new results on screen; and the longest that the page cannot answer the user."""

import itertools
import statistics
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import Page

from rocwise.analyses.contents import CALCULATORS
from rocwise.page.views.panels import tabs_of
from tools.bench import steps
from tools.bench.harness import Bench, medians
from tools.bench.steps import Step, click, enter, take
from tools.bench.studies import MILLION, Made, made_up
from tools.bench.table import Row

_WATCH_TASKS = """window.longest = 0;
new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration))))
  .observe({ type: "longtask" })"""
_LONGEST = "Math.max(longest, 50) / 1000"  # shorter tasks are not reported
_ADD_COLUMN = """[data-changes='{"@build": "computed"}']"""
_TURNS = 4  # even, so that a switch ends as it began


def run(bench: Bench) -> Iterator[Row]:
    with bench.idle_page() as page:
        page.evaluate(_WATCH_TASKS)
        yield Row("Example: first results", take(page, click("#example")))
        take(page, to_the_end=True)
        for view in (*CALCULATORS, "guide"):
            yield Row(f"Open the “{view}” view", take(page, *steps.open_view(view)))
        yield Row("Example: longest main-thread task, at most", page.evaluate(_LONGEST))
    with _analysed(bench, made_up(500, 10, scores="3-decimal")) as page:
        name = "500 rows of 10 markers"
        turned = (enter(f"direction:m{marker}", "low") for marker in itertools.count(2))
        yield Row(f"{name}: direction", _median(page, turned))
        yield Row(f"{name}: tick a marker", _median(page, itertools.repeat(steps.tick("marker", "m10"))))
        yield Row(f"{name}: confidence", _median(page, (enter("confidence", n / 100) for n in itertools.count(90))))
        yield from _changes(page, name)
    with _analysed(bench, made_up(20_000), to_the_end=False) as page:
        yield Row("20,000 rows, “summary” tab: complete", take(page, to_the_end=True))
        for tab in (tab for tab in tabs_of("binary") if tab != "summary"):
            first = take(page, *steps.open_tab(tab))
            yield Row(f"20,000 rows, “{tab}” tab: first content", first)
            yield Row(f"20,000 rows, “{tab}” tab: complete", first + take(page, to_the_end=True))
    study = made_up(MILLION, scores="3-decimal")
    with _analysed(bench, study) as page:
        yield from _changes(page, f"{MILLION:,} rows")
    for kind in ("3-decimal", "untied"):
        yield from _preparing(bench, made_up(MILLION, scores=kind), f"{MILLION:,} rows of {kind} scores")


@contextmanager
def _analysed(bench: Bench, study: Made, *, to_the_end: bool = True) -> Iterator[Page]:
    with bench.idle_page() as page:
        steps.open_file(page, study.as_csv(bench.scratch), *steps.choices(study.markers))
        take(page, to_the_end=to_the_end)
        yield page


def _preparing(bench: Bench, study: Made, name: str) -> Iterator[Row]:
    """What they add to the way from the file to the results, and then what changing the filter takes."""
    path, least = study.as_csv(bench.scratch), study.frame["m2"].quantile(0.1)
    formula = [enter("draft:kind", "formula"), enter("draft:formula", "m1 / (1 + m1^2)")]
    changing: list[float] = []

    def to_results(is_prepared: bool) -> float:
        with bench.ready_page() as page:
            steps.open_file(page, path)
            take(page, *formula)  # typing is not the work
            preparing = [click(_ADD_COLUMN), enter("where", f"m2 > {least:.2f}")] * is_prepared
            elapsed = take(page, *preparing, *steps.choices(study.markers))
            if is_prepared:
                changing.append(take(page, enter("where", f"m2 > {least + 0.1:.2f}")))
            return elapsed

    plain, prepared = medians(partial(to_results, False), partial(to_results, True))
    yield Row(f"{name}: added by a filter and a computed column", prepared - plain)
    yield Row(f"{name}: change the filter", statistics.median(changing))


def _changes(page: Page, study: str) -> Iterator[Row]:
    values = [0.05 + turn / 10 for turn in range(_TURNS)]
    yield Row(f"{study}: language", _median(page, itertools.repeat(click("#language"))))
    take(page, click("#tab-cutoffs"), to_the_end=True)
    yield Row(f"{study}: prevalence", _median(page, (enter("prevalence", each) for each in values)))
    yield Row(f"{study}: any threshold", _median(page, (enter("probes:m1", 10 + each) for each in values)))
    fixed = (enter("thresholds:m1", 10 + each) for each in values)
    yield Row(f"{study}: prespecified cut-off", _median(page, fixed))


def _median(page: Page, changes: Iterator[Step]) -> float:
    def timed(change: Step) -> float:
        elapsed = take(page, change)
        take(page, to_the_end=True)
        return elapsed

    return statistics.median(map(timed, itertools.islice(changes, _TURNS)))
