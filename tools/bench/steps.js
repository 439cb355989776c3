// Takes a user's steps, waiting for each answer, and gives the seconds until the last one is on screen.
/** @param {{steps: [string, string | null][], toTheEnd: boolean}} asked */
async ({ steps, toTheEnd }) => {
  const { body } = document;
  const waiting = toTheEnd ? "[data-state=busy], [data-running]" : "[data-state=busy]";
  const settled = () =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => body.matches(waiting) || resolve(watcher.disconnect()));
      if (body.matches(waiting)) watcher.observe(body, { attributes: true });
      else resolve(undefined);
    });

  /** Looks through the tabs for a control, as a user who knows the page would not need to. @param {string} selector */
  async function find(selector) {
    const began = performance.now();
    for (const { id } of [...document.querySelectorAll(".toolbar .tabs button")]) {
      if (document.querySelector(selector)) break;
      document.getElementById(id)?.click();
      await settled();
    }
    start += performance.now() - began;
    return /** @type {HTMLInputElement | null} */ (document.querySelector(selector));
  }

  let start = performance.getEntriesByName("file chosen")[0]?.startTime ?? performance.now();
  performance.clearMarks();
  await settled();
  for (const [selector, value] of steps) {
    const control = await find(selector);
    if (!control) throw new Error(`No ${selector}`);
    if (value === null) control.click();
    else {
      control.value = value;
      for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind, { bubbles: true }));
    }
    await settled();
  }
  if (body.dataset.state === "error") throw new Error(body.innerText.slice(0, 1000));
  // A task queued from a frame's callback runs once that frame is drawn.
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return (performance.now() - start) / 1000;
};
