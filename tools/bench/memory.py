"""The memory of the browser process that runs the page and its worker."""

from collections.abc import Iterator

from tools.bench import steps
from tools.bench.harness import Bench
from tools.bench.studies import MILLION, made_up
from tools.bench.table import Row

_SETTLING_LOADS, _LOADS = 10, 50
_COLLECT = "gc(), new Promise((resolve) => setTimeout(resolve, 500))"


def run(bench: Bench) -> Iterator[Row]:
    study = made_up(MILLION, 5)
    with bench.ready_page() as page:
        steps.open_file(page, study.as_csv(bench.scratch), *steps.choices(study.markers))
        yield Row(f"Peak, {MILLION:,} rows by 5 markers", bench.page_megabytes("VmHWM"), "MB")
    study = made_up(200_000)
    path, held = study.as_csv(bench.scratch), {}
    with bench.ready_page() as page:
        steps.open_file(page, path, *steps.choices(study.markers))
        for load in range(1, _SETTLING_LOADS + _LOADS + 1):
            steps.open_file(page, path)
            if load in (_SETTLING_LOADS, _SETTLING_LOADS + _LOADS):
                page.evaluate(_COLLECT)
                page.workers[0].evaluate(_COLLECT)
                held[load] = bench.page_megabytes("VmRSS")
    yield from (Row(f"After {loads} loads of 200,000 rows", megabytes, "MB") for loads, megabytes in held.items())
