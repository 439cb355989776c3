// The search box: a combobox whose list Python makes.
import { all, onClick, part } from "./dom.js";
import { call, edit } from "./driver.js";

export function watchSearch() {
  const box = /** @type {HTMLInputElement} */ (part("#search"));
  const list = part("#found");
  const options = () => all("[data-find]", list);
  /** @type {Promise<unknown>} */
  let searching = Promise.resolve();
  let active = 0;

  /** @param {string} html */
  function show(html) {
    list.innerHTML = html;
    list.hidden = !html;
    box.ariaExpanded = String(!list.hidden);
    activate(0);
  }

  /** @param {number} place */
  function activate(place) {
    const found = options();
    active = found.length ? (place + found.length) % found.length : 0;
    found.forEach((option, index) => (option.ariaSelected = String(index === active)));
    if (found.length) box.setAttribute("aria-activedescendant", found[active].id);
    else box.removeAttribute("aria-activedescendant");
  }

  async function search() {
    const query = box.value;
    const html = query.trim() ? (await call("search", { query })).value : "";
    if (query === box.value && document.activeElement === box) show(html);
  }

  /** @param {HTMLElement | undefined} option */
  function pick(option) {
    if (!option) return;
    edit({ name: "@find", value: option.dataset.find });
    box.value = "";
    show("");
  }

  for (const kind of ["input", "focus"]) box.addEventListener(kind, () => (searching = search()));
  box.addEventListener("blur", () => show(""));
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") searching.then(() => pick(options()[active]));
    else if (event.key === "Escape") show("");
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") activate(active + (event.key === "ArrowUp" ? -1 : 1));
    else return;
    event.preventDefault();
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box's blur would close the list first
  onClick("#found [data-find]", pick);
  document.addEventListener("keydown", (event) => {
    if (event.code !== "KeyK" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    box.focus();
  });
}
