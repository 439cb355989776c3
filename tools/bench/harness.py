"""What benchmarks share: timing, the page in a browser, and R."""

import json
import math
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page

from rocwise.cli.flags import as_flags
from tools import browser, serve

_PATIENCE_MS = 300_000
_SETTLING_S = 0.3
_FINDING_A_FILE_S = 1.5


@dataclass
class Bench:
    """The built site. Its server, browser and scratch folder are made when first wanted and last for the whole run."""

    site: Path
    cleanup: ExitStack

    @cached_property
    def browser(self) -> Browser:
        return self.cleanup.enter_context(browser.chromium("--js-flags=--expose-gc"))

    @cached_property
    def site_url(self) -> str:
        return self.host(self.site)

    @property
    def single_file_url(self) -> str:
        return (self.site / "rocwise.html").as_uri()

    @cached_property
    def scratch(self) -> Path:
        return Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()))

    def host(self, folder: Path) -> str:
        return self.cleanup.enter_context(serve.hosted(folder))

    @contextmanager
    def blank_page(self) -> Iterator[Page]:
        """A tab with empty caches."""
        with self.browser.new_context() as context:
            context.set_default_timeout(_PATIENCE_MS)
            page = context.new_page()
            time.sleep(_SETTLING_S)  # opening this window and closing the last are nobody's work
            yield page

    @contextmanager
    def ready_page(self) -> Iterator[Page]:
        """The site with its engine up, from the very moment that it says so."""
        with self.blank_page() as page:
            page.goto(self.site_url)
            browser.wait_for_state(page, "ready")
            yield page

    @contextmanager
    def idle_page(self) -> Iterator[Page]:
        """The same, after the moment that a user takes to find a file."""
        with self.ready_page() as page:
            time.sleep(_FINDING_A_FILE_S)
            yield page

    def page_megabytes(self, field: str) -> float:
        """VmRSS (now) or VmHWM (the peak) of the largest renderer, which is the open page's. Linux only."""
        processes = self.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return max(megabytes(each["id"], field) for each in processes if each["type"] == "renderer")


def megabytes(process: int, field: str) -> float:
    try:
        fields = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
        return int(fields[field].split()[0]) * 1024 / 1e6
    except (OSError, KeyError):
        return math.nan


def command_seconds(path: Path | None, keywords: Mapping[str, object], *more: str, verb: str = "analyze") -> float:
    """Of the whole process, with starting Python."""
    data = [] if path is None else [str(path)]
    command = [sys.executable, "-m", "rocwise", verb, *data, *shlex.split(as_flags(keywords)), *more]
    return seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*measures: Callable[[], float | list[float]], rounds: int = 3) -> list[float]:
    """The median of each figure. The measures take turns, so that a busy moment falls on ours and the peer alike."""
    results = [np.hstack([measure() for measure in measures]) for _ in range(rounds)]
    return list(map(float, np.median(results, axis=0)))


def rscript() -> str | None:
    """R, if there is one: ROCWISE_RSCRIPT, or Rscript on the PATH."""
    return shutil.which(os.environ.get("ROCWISE_RSCRIPT", "Rscript"))


def r_package(name: str) -> str:
    """With its version."""
    return name + " " + str(run_r(f'cat(dQuote(packageVersion("{name}"), FALSE))'))


def run_r(code: str, *arguments: str | Path) -> Any:
    """The JSON that R code prints. Let the code time itself, so that starting R is not counted."""
    program = rscript()
    if program is None:
        raise FileNotFoundError("Rscript was not found. Install R with pROC and jsonlite, or set ROCWISE_RSCRIPT.")
    command = [program, "-", *map(str, arguments)]
    return json.loads(subprocess.run(command, input=code, text=True, stdout=subprocess.PIPE, check=True).stdout)
