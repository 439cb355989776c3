"""Screening 10,000 markers on 300 rows, beside scipy's Mann–Whitney tests alone; and a large reader study."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

import rocwise
from tools.bench import steps
from tools.bench.harness import Bench, command_seconds, medians, seconds
from tools.bench.table import Row

MARKERS, ROWS = 10_000, 300
_PEER = "scipy, bare mannwhitneyu"


def run(bench: Bench) -> Iterator[Row]:
    for kind, places in (("untied", 6), ("tied", 1)):
        frame = _wide(places)
        yield from in_library(frame, f"{MARKERS:,} {kind} markers on {ROWS} rows")
    frame.to_csv(path := bench.scratch / "wide.csv", index=False)
    yield Row("Command, the tied ones", command_seconds(path, {"state": "ill"}, verb="screen"))
    yield from _in_page(bench, path)
    yield from _reader_study(bench, 20, 2_000)


def _wide(places: int) -> pd.DataFrame:
    random, ill = np.random.default_rng(), np.arange(ROWS) % 2
    values = 20 + random.normal(size=(ROWS, MARKERS)) + np.outer(ill, np.arange(MARKERS) % 50 == 0)
    markers = pd.DataFrame(values.round(places), columns=[f"m{each}" for each in range(MARKERS)])
    return pd.concat([pd.DataFrame({"ill": ill}), markers], axis=1)


def in_library(frame: pd.DataFrame, name: str) -> Iterator[Row]:
    values, is_ill = frame.to_numpy()[:, 1:], frame["ill"].to_numpy() == 1
    cases, controls = values[is_ill], values[~is_ill]
    ours, peer = medians(
        partial(seconds, lambda: rocwise.screen(frame, state="ill").result.table),
        partial(seconds, lambda: mannwhitneyu(cases, controls)),
        rounds=9,
    )
    yield Row(f"Library, from a DataFrame, {name}", ours, peer=peer, peer_name=_PEER)


def _in_page(bench: Bench, path: Path) -> Iterator[Row]:
    with bench.idle_page() as page:
        yield Row("Page, opening that file", steps.open_file(page, path))
        yield Row("Page, from choosing the outcome", steps.take(page, steps.enter("state", "ill")))
        assert page.locator("table.sortable").count()
        yield Row("Page, searching the ranking", steps.take(page, steps.enter("ranking_search", "m99")))


def _reader_study(bench: Bench, readers: int, subjects: int) -> Iterator[Row]:
    reader, modality, subject = np.indices((readers, 2, subjects)).reshape(3, -1)
    rating = np.rint(200 + 10 * (subject % 2 + np.random.default_rng().normal(size=len(subject))))
    data = {"reader": reader, "modality": modality, "subject": subject, "ill": subject % 2, "rating": rating}
    design: dict[str, Any] = {"reader": "reader", "modality": "modality", "cluster": "subject"}
    keywords = {"state": "ill", "markers": {"rating": "high"}, **design}
    pd.DataFrame(data).to_csv(path := bench.scratch / "readers.csv", index=False)
    name = f"{readers} readers of {subjects:,} subjects with 2 modalities"
    yield Row(f"Library, {name}", seconds(lambda: rocwise.analyze(data, **keywords).to_dict()))
    yield Row(f"Command, {name}", command_seconds(path, keywords))
    with bench.idle_page() as page:
        steps.open_file(page, path, steps.enter("state", "ill"), steps.enter("study_kind", "readers"))
        choices = [steps.enter(setting, column) for setting, column in design.items()]
        yield Row(f"Page, {name}", steps.take(page, *choices, steps.tick("marker", "rating")))
        assert page.locator("body[data-state=done]").count()
