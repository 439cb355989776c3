"""A user's steps in the page, timed by the page's own clock so that the driver's delays are not counted."""

from pathlib import Path
from typing import TypeAlias

from playwright.sync_api import Page

from rocwise.page.places import place_of
from rocwise.page.views.panels import SIDE_TABS

Step: TypeAlias = tuple[str, str | None]  # a control, and its new value or None to click it
_TAKE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").strip().rstrip(";")
_NOTE_THE_CHOICE = "addEventListener('change', () => performance.mark('file chosen'), { capture: true, once: true })"


def click(selector: str) -> Step:
    return selector, None


def enter(name: str, value: object) -> Step:
    return f"[name='{name}']", str(value)


def tick(name: str, item: str) -> Step:
    return click(f"input[name={name}][value='{item}']")


def open_view(view: str) -> list[Step]:
    return [click(f"[data-place={place_of(view)}]"), *[click(f"#subviews [data-view={view}]")] * (view != "analyze")]


def open_tab(tab: str) -> list[Step]:
    """The step-by-step tab is reached from the view of that name."""
    return [*open_view(tab), click(f"[data-changes*='tab:{tab}']")] if tab in SIDE_TABS else [click(f"#tab-{tab}")]


def choices(markers: list[str]) -> list[Step]:
    return [enter("state", "ill"), *(tick("marker", marker) for marker in markers)]


def take(page: Page, *steps: Step, to_the_end: bool = False) -> float:
    """`to_the_end` also waits for the results that arrive after the first."""
    return float(page.evaluate(_TAKE, {"steps": [list(step) for step in steps], "toTheEnd": to_the_end}))


def open_file(page: Page, path: Path, *steps: Step, chooser: str = "#data-file") -> float:
    page.evaluate(_NOTE_THE_CHOICE)
    page.set_input_files(chooser, path)
    return take(page, *steps)
