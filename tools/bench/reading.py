"""From choosing a file of three columns to its preview, beside R's readers; and how that grows with the rows."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyreadstat

from rocwise.data.readers import read_path
from tools.bench import steps
from tools.bench.harness import Bench, medians, run_r, seconds
from tools.bench.studies import MILLION, made_up
from tools.bench.table import Row

_R = 'reader <- %s; cat(system.time(reader(commandArgs(TRUE)[1]))[["elapsed"]])'
_SHEET_ROWS = 20_000


def run(bench: Bench) -> Iterator[Row]:
    def in_page(path: Path) -> float:
        with bench.ready_page() as page:
            return steps.open_file(page, path)

    def growth(path: Path) -> tuple[float, float]:
        with bench.ready_page() as page:
            before = bench.page_megabytes("VmRSS")
            return steps.open_file(page, path), bench.page_megabytes("VmHWM") - before

    study = made_up(MILLION, scores="3-decimal")
    csv, sav, xlsx = study.as_csv(bench.scratch), bench.scratch / "study.sav", bench.scratch / "study.xlsx"
    pyreadstat.write_sav(study.frame, sav, row_compress=True)
    for name, path, reader in (("CSV", csv, "read.csv"), ("Compressed .sav", sav, "haven::read_sav")):
        page, library, peer = medians(
            partial(in_page, path), partial(seconds, partial(read_path, path)), partial(run_r, _R % reader, path)
        )
        yield Row(f"{name}, {MILLION:,} rows: page", page, peer=peer, peer_name=reader)
        yield Row(f"{name}, {MILLION:,} rows: library", library, peer=peer, peer_name=reader)
    study.frame[:_SHEET_ROWS].to_excel(xlsx, index=False)
    yield Row(f"Excel, {_SHEET_ROWS:,} rows: page", in_page(xlsx))
    yield Row(f"Excel, {_SHEET_ROWS:,} rows: library", seconds(partial(read_path, xlsx)))
    small, large = (growth(made_up(rows, scores="whole").as_csv(bench.scratch)) for rows in (400_000, 4_000_000))
    for what, few, many in zip(("time", "memory"), small, large, strict=True):
        yield Row(f"CSV in the page, {what} for 4,000,000 rows over 400,000", many / few, "times")
