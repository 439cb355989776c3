"""From changing a control to the new results on screen; and the longest that the page cannot answer the user."""

import itertools
import random
import statistics
from collections.abc import Iterator

from playwright.sync_api import Page

from rocwise.analyses.contents import CALCULATORS
from rocwise.page.views.panels import tabs_of
from tools.bench import steps
from tools.bench.harness import Bench
from tools.bench.steps import Step, click, enter, take
from tools.bench.studies import MILLION, made_up
from tools.bench.table import Row

_WATCH_TASKS = """window.longest = 0;
new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration))))
  .observe({ type: "longtask" })"""
_LONGEST = "Math.max(longest, 50) / 1000"  # shorter tasks are not reported
_TURNS, _COLUMNS = 7, 16_000


def run(bench: Bench) -> Iterator[Row]:
    with bench.ready_page() as page:
        page.evaluate(_WATCH_TASKS)
        yield Row("Example: first results", take(page, click("#example")), at_most=0.3)
        take(page, to_the_end=True)
        turns = itertools.cycle(["low", "high"])
        turned = _median(page, (enter("direction:screen_long", turn) for turn in turns))
        yield Row("Example: direction", turned, at_most=0.3)
        yield from _changes(page, "Example", "screen_long", 0.05)
        ways = {f"“{tab}” tab": steps.open_tab(tab) for tab in tabs_of("binary")}
        ways |= {f"“{view}” view": steps.open_view(view) for view in (*CALCULATORS, "guide")}
        for name, way in ways.items():
            yield Row(f"Example: open {name}", take(page, *way), at_most=0.5)
            take(page, to_the_end=True)
        yield Row("Example: longest main-thread task, at most", page.evaluate(_LONGEST), at_most=0.1)
    yield from _many_columns(bench)
    study = made_up(MILLION)
    with bench.ready_page() as page:
        page.evaluate(_WATCH_TASKS)
        steps.open_file(page, study.as_csv(bench.scratch), *steps.choices(study.markers))
        yield from _changes(page, f"{MILLION:,} rows", "m1", 0.2)
        yield from _preparing(page)
        yield Row(f"{MILLION:,} rows: longest main-thread task, at most", page.evaluate(_LONGEST), at_most=0.1)


def _preparing(page: Page) -> Iterator[Row]:
    take(page, click("#tab-data"), enter("draft:kind", "formula"), enter("draft:formula", "m1 / (1 + m1^2)"))
    add = click("""[data-changes='{"@build": "computed"}']""")
    yield Row(f"{MILLION:,} rows: add a computed column", take(page, add))
    take(page, click("#section-preparing-filter_panel summary"))
    filters = (enter("where", f"m1 > -{turn}") for turn in itertools.count(1))
    yield Row(f"{MILLION:,} rows: change the filter", _median(page, filters))


def _many_columns(bench: Bench) -> Iterator[Row]:
    uniform, names = random.Random(0).random, [f"g{number}" for number in range(_COLUMNS)]
    rows = [["ill", *names], *([str(row % 2), *(f"{uniform() + row % 2:.3f}" for _ in names)] for row in range(40))]
    (path := bench.scratch / "wide.csv").write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    with bench.ready_page() as page:
        steps.open_file(page, path, enter("state", "ill"))
        yield Row(f"{_COLUMNS:,} columns: search", take(page, enter("marker_search", names[-1])))
        yield Row(f"{_COLUMNS:,} columns: tick a marker", take(page, steps.tick("marker", names[-1])))


def _changes(page: Page, study: str, marker: str, goal: float) -> Iterator[Row]:
    values = [0.05 + turn / 10 for turn in range(_TURNS)]
    yield Row(f"{study}: prevalence", _median(page, (enter("prevalence", each) for each in values)), at_most=goal)
    yield Row(f"{study}: language", _median(page, itertools.repeat(click("#language")), 8), at_most=goal)
    fixed = (enter(f"thresholds:{marker}", 5 * each) for each in values)
    yield Row(f"{study}: cut-off fixed beforehand", _median(page, fixed), at_most=goal)
    take(page, enter(f"thresholds:{marker}", ""), click("#tab-cutoffs"), to_the_end=True)
    tried = (enter(f"probes:{marker}", 5 * each) for each in values)
    yield Row(f"{study}: any threshold", _median(page, tried), at_most=goal)
    take(page, click("[name=every_threshold]"))
    tried = (enter(f"probes:{marker}", 4 * each) for each in values)
    yield Row(f"{study}: the same, with every threshold listed", _median(page, tried), at_most=goal)
    take(page, click("[name=every_threshold]"), click("#tab-summary"))


def _median(page: Page, changes: Iterator[Step], turns: int = _TURNS + 1) -> float:
    def timed(change: Step) -> float:
        elapsed = take(page, change)
        take(page, to_the_end=True)
        return elapsed

    return statistics.median(map(timed, itertools.islice(changes, turns)))
