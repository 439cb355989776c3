// Lists to choose from. A long one comes with its first options, and holds the whole as HTML in `data-options`:
// a file can have many thousands of columns, and a browser is slow to build that many options.

/** The options that each long list has been filled with. @type {WeakMap<HTMLSelectElement, string>} */
const filled = new WeakMap();

for (const kind of ["pointerdown", "focusin"]) document.addEventListener(kind, ({ target }) => fill(target), true);

/** Gives a long list all of its options. @param {EventTarget | null} list */
export function fill(list) {
  if (!(list instanceof HTMLSelectElement) || !list.dataset.options || filled.has(list)) return;
  const { value } = list;
  filled.set(list, (list.innerHTML = list.dataset.options));
  choose(list, value);
}

/** In place of matching the options one by one, which is slow. @param {HTMLSelectElement} old @param {HTMLSelectElement} next */
export function morphSelect(old, next) {
  const isStillFilled = filled.has(old) && filled.get(old) === next.dataset.options;
  if (!next.dataset.options) delete old.dataset.options;
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!isStillFilled) {
    filled.delete(old);
    if (!haveSameOptions(old, next)) old.innerHTML = next.innerHTML;
  }
  choose(old, [...next.options].find((option) => option.defaultSelected)?.value);
  if (old === document.activeElement) fill(old);
}

/** @param {HTMLSelectElement} one @param {HTMLSelectElement} other */
function haveSameOptions(one, other) {
  const [ours, theirs] = [[...one.options], [...other.options]];
  return ours.length === theirs.length && ours.every(({ value, text }, at) => value === theirs[at].value && text === theirs[at].text);
}

/** As the choice in force, to which a refused one goes back. @param {HTMLSelectElement} list @param {string | undefined} value */
function choose(list, value) {
  const chosen = [...list.options].find((option) => option.value === value) ?? list.options[0];
  if (!chosen) return;
  for (const option of list.querySelectorAll("[selected]")) if (option !== chosen) option.removeAttribute("selected");
  if (!chosen.defaultSelected) chosen.defaultSelected = true;
  if (!chosen.selected) chosen.selected = true;
}
