"""From asking for an export to having the file."""

from collections.abc import Iterator
from functools import partial

from playwright.sync_api import Page

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, seconds
from tools.bench.studies import made_up
from tools.bench.table import Row

_KINDS = ("docx", "xlsx", "html", "svg", "png", "tiff", "pdf", "R", "sps", "json")


def run(bench: Bench) -> Iterator[Row]:
    with bench.idle_page() as page:
        steps.take(page, steps.click("#example"), to_the_end=True)
        yield from (Row(f"Example, .{kind}: page", _download(page, kind)) for kind in _KINDS)
    study = made_up(300)
    for kind in ("tiff", "pdf"):
        report = rocwise.analyze(study.as_csv(bench.scratch), **study.keywords, figure_width=175, dpi=1200)
        work = f"A figure 175 mm wide at 1,200 dpi, .{kind}: library"
        yield Row(work, seconds(partial(report.export, bench.scratch / f"figure.{kind}")))
    study = made_up(20_000)
    report = rocwise.analyze(path := study.as_csv(bench.scratch), **study.keywords)
    with bench.idle_page() as page:
        steps.open_file(page, path, *steps.choices(study.markers))
        steps.take(page, to_the_end=True)
        for kind in ("docx", "xlsx"):
            work, exported = f"20,000 rows, .{kind}", bench.scratch / f"report.{kind}"
            yield Row(f"{work}: page", _download(page, kind))
            yield Row(f"{work}: library", seconds(partial(report.export, exported)))
            yield Row(f"{work}: command", command_seconds(path, study.keywords, "--export", str(exported)))


def _download(page: Page, kind: str) -> float:
    with page.expect_download():
        return steps.take(page, steps.click(f"#export-menu [data-export={kind}]"))
