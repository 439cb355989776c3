// Small helpers for finding things in the page.

/** An element that index.html always has. @param {string} selector @returns {HTMLElement} */
export function part(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/** Listens on the document, so that it holds for elements that come later.
 * @param {string} selector @param {(element: HTMLElement, event: MouseEvent) => void} act */
export function onClick(selector, act) {
  document.addEventListener("click", (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) act(element, event);
  });
}
