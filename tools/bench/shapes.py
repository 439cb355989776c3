"""Inputs whose size says little of the work: many columns, one far cell, and a small table of large counts."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import xlsxwriter

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, seconds
from tools.bench.steps import enter, take
from tools.bench.studies import made_up
from tools.bench.table import Row

_ROWS, _COLUMNS = 40, 16_000


def run(bench: Bench) -> Iterator[Row]:
    yield from _many_columns(bench)
    yield from _far_cell(bench)
    yield from _large_counts()
    study = made_up(20_000, 50)
    path, work = study.as_csv(bench.scratch), "20,000 rows of 50 markers, no resampling"
    with bench.ready_page() as page:
        steps.open_file(page, path, *(steps.tick("marker", marker) for marker in study.markers))
        yield Row(f"{work}: page, from choosing the outcome", take(page, enter("state", "ill")))
    yield Row(f"{work}: library", seconds(partial(rocwise.analyze, study.frame, **study.keywords, bootstrap=0)))
    yield Row(f"{work}: command", command_seconds(path, {**study.keywords, "bootstrap": 0}))


def _many_columns(bench: Bench) -> Iterator[Row]:
    study = made_up(_ROWS, _COLUMNS, scores="3-decimal")
    path, last = study.as_csv(bench.scratch), study.markers[-1]
    with bench.ready_page() as page:
        yield Row(f"{_COLUMNS:,} columns: open in the page", steps.open_file(page, path))
        yield Row(f"{_COLUMNS:,} columns: choose the outcome", take(page, enter("state", "ill")))
        take(page, enter("study_kind", "binary"))
        yield Row(f"{_COLUMNS:,} columns: search", take(page, enter("marker_search", last)))
        yield Row(f"{_COLUMNS:,} columns: tick a marker", take(page, steps.tick("marker", last)))


def _far_cell(bench: Bench) -> Iterator[Row]:
    frame, path = made_up(_ROWS).frame, bench.scratch / "far.xlsx"
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for place, name in enumerate(frame):
            sheet.write_column(0, place, [name, *frame[name].tolist()])
        sheet.write("Z40000", "a note")  # a sheet whose cell is much farther is refused
    with bench.ready_page() as page:
        before, work = bench.page_megabytes("VmRSS"), f"A sheet of {_ROWS} rows and a cell at Z40000"
        yield Row(f"{work}: open in the page", steps.open_file(page, path))
        yield Row(f"{work}: memory added", bench.page_megabytes("VmHWM") - before, "MB")


def _large_counts() -> Iterator[Row]:
    site, ill, rating = np.indices((2, 2, 5)).reshape(3, -1)
    shares = (1 + np.where(ill, rating, 4 - rating)) / 60
    for total in (1_000, 100_000, 100_000_000):
        counts = np.random.default_rng().multinomial(total, shares)
        table = pd.DataFrame({"site": site, "ill": ill, "rating": rating, "count": counts})
        analyze = partial(rocwise.analyze, table, state="ill", markers={"rating": "high"}, weight="count", group="site")
        work = f"Venkatraman’s test of subgroups, 20 rows that count {total:,} participants: library"
        yield Row(work, seconds(partial(analyze, include="group_venkatraman")))
