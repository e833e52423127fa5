// All that is on view lives in the address, so a link brings it back, and Back undoes a step.
import { el, fill } from "./dom.js";

/** @typedef {{keys: string[], seen: string, react: () => void, inner: Watcher[]}} Watcher */

let state = new URLSearchParams(location.hash.slice(1));
/** @type {Watcher[]} */
const watchers = [];
/** A watcher that is made while another reacts lasts until that one reacts again. */
let scope = watchers;
let continuedStep = "";

/** @param {string} key */
const get = (key) => state.get(key);

/** A key that ends in a dot stands for all that begin with it. @param {string} key @param {string} own */
const covers = (key, own) => (key.endsWith(".") ? own.startsWith(key) : own === key);

/** @param {Watcher} watcher */
function check(watcher) {
  const now = JSON.stringify([...state].filter(([own]) => watcher.keys.some((key) => covers(key, own))).sort());
  if (now === watcher.seen) return watcher.inner.forEach(check);
  const outer = scope;
  [watcher.seen, scope] = [now, (watcher.inner = [])];
  watcher.react();
  scope = outer;
}

/**
 * Changes the view. Changes with the same `gesture`, such as the letters of one word, are one step.
 * @param {Record<string, string | number | null>} changes @param {string} gesture
 */
function set(changes, gesture = "") {
  const before = String(state);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value === "") [...state.keys()].filter((own) => covers(key, own)).forEach((own) => state.delete(own));
    else state.set(key, String(value));
  }
  if (String(state) === before) return;
  // A notebook's frame has no address of its own.
  if (location.protocol !== "about:") history[gesture && gesture === continuedStep ? "replaceState" : "pushState"](null, "", `#${state}`);
  continuedStep = gesture;
  watchers.forEach(check);
}

addEventListener("popstate", () => {
  [state, continuedStep] = [new URLSearchParams(location.hash.slice(1)), ""];
  watchers.forEach(check);
});

/** Runs now, and whenever one of these keys changes. @param {string[]} keys @param {() => void} react */
function watch(keys, react) {
  const watcher = { keys, react, seen: "", inner: [] };
  scope.push(watcher);
  check(watcher);
}

/** Fills a part anew. The keyboard stays on the same control, or else at the start of the part. @param {HTMLElement} part @param {Child} content */
function refill(part, content) {
  const label = (/** @type {Element} */ own) => own.getAttribute("aria-label") ?? own.textContent;
  const focused = part.contains(document.activeElement) && document.activeElement;
  fill(part, content);
  if (!focused) return;
  const twin = /** @type {HTMLElement | undefined} */ ([...part.querySelectorAll(focused.localName)].find((own) => label(own) === label(focused)));
  if (!twin) part.tabIndex = -1;
  (twin ?? part).focus({ preventScroll: true });
}

/** A part of the page that is made again when one of these keys changes. @param {string[]} keys @param {() => Child} make @param {HTMLElement} part */
function live(keys, make, part = el("div", { className: "stack" })) {
  watch(keys, () => refill(part, make()));
  return part;
}

/** The value of a key, if it is one of the options, or else the first. @param {string} key @param {string[]} options */
const chosen = (key, options) => options.find((option) => option === get(key)) ?? options[0];

/** @param {string} label @param {string} key @param {string[]} options @param {Row} also what else a choice changes */
function menu(label, key, options, also = {}) {
  const select = el("select", { onchange: () => set({ ...also, [key]: select.value }) }, options.map((value) => el("option", { value }, value || "any")));
  watch([key], () => (select.value = chosen(key, options)));
  return el("label", {}, label, select);
}

/** A box whose text is a key's value. @param {string} key @param {Row} properties @param {Row} also what else typing changes */
function field(key, properties, also = {}) {
  const input = el("input", { ...properties, oninput: () => set({ ...also, [key]: input.value }, key) });
  watch([key], () => input.value === (get(key) ?? "") || (input.value = get(key) ?? ""));
  return input;
}

export { chosen, field, get, live, menu, set, watch };
