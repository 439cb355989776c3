"""Updates a second while a threshold is dragged along the curve, on the examples."""

from collections.abc import Iterator

from playwright.sync_api import Page

from tools.bench.harness import Bench
from tools.bench.steps import open_tab
from tools.bench.table import Row
from tools.browser import wait_for_state

# The buttons that lead to each view, and the figure that is dragged in.
_VIEWS = {
    "Ten-row example": (["button[data-view=working]"], "point_score"),
    "Example study, Step by step": (["#example", *(button for button, _ in open_tab("working"))], "point_screen_long"),
    "Example study, Cut-offs": (["#example", "#tab-cutoffs"], "probe"),
}
# The pointer moves once a frame, as a mouse does. A frame counts when it shows another threshold than the one before.
_DRAG = """async (chart) => {
  const { left, top, width, height } = chart.getBoundingClientRect();
  const path = [[0.1, 0.9], [0.1, 0.65], [0.15, 0.35], [0.62, 0.18], [0.8, 0.02], [1, 0]];
  const stated = () => (chart.closest(".analysis") ?? document).querySelector(".lead").textContent;
  const start = performance.now();
  let [updates, shown] = [0, stated()];
  for (let frame = 0; performance.now() - start < 2000; frame++) {
    const [x, y] = path[frame % path.length];
    const where = { clientX: left + x * width, clientY: top + y * height };
    chart.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...where }));
    await new Promise(requestAnimationFrame);
    if (stated() !== shown) [updates, shown] = [updates + 1, stated()];
  }
  return (1000 * updates) / (performance.now() - start);
}"""


def run(bench: Bench) -> Iterator[Row]:
    for work, (buttons, figure) in _VIEWS.items():
        with bench.idle_page() as page:
            for button in buttons:
                page.click(button)
                wait_for_state(page, "done", "ready")
            page.wait_for_selector("body:not([data-running])")
            yield Row(work, _drag(page, figure), "updates/s")


def _drag(page: Page, figure: str) -> float:
    chart = page.locator(f"figure[data-name={figure}] live-chart")
    chart.hover()
    page.mouse.down()
    rate = float(chart.evaluate(_DRAG))
    page.mouse.up()
    wait_for_state(page, "done")
    return rate
