// What is on view lives in the URL's fragment, so that a link brings it back.
import { el, fill, nameOf } from "./dom.js";

let state = new URLSearchParams(location.hash.slice(1));
/** @type {(() => void)[]} */
const watchers = [];

/** @param {string} key */
const get = (key) => state.get(key);

/** @param {Record<string, string | number | null>} changes */
function set(changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) state.delete(key);
    else state.set(key, String(value));
  }
  // A notebook's frame has no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${state}`);
  watchers.forEach((watcher) => watcher());
}

addEventListener("hashchange", () => {
  state = new URLSearchParams(location.hash.slice(1));
  set({});
});

/** Runs now, and whenever one of these keys changes. @param {string[]} keys @param {() => void} react */
function watch(keys, react) {
  let seen = "";
  const watcher = () => {
    const now = JSON.stringify(keys.map(get));
    if (now === seen) return;
    seen = now;
    react();
  };
  watchers.push(watcher);
  watcher();
}

/** A part of the page that is made again when one of these keys changes. @param {string[]} keys @param {() => Child} make */
function live(keys, make) {
  const part = el("div", { className: "stack" });
  watch(keys, () => fill(part, make()));
  return part;
}

/** The value of a key, if it is one of the options, or else the first. @param {string} key @param {string[]} options */
const chosen = (key, options) => options.find((option) => option === get(key)) ?? options[0];

/** @param {string} label @param {string} key @param {string[]} options */
function menu(label, key, options) {
  const select = el("select", { onchange: () => set({ [key]: select.value }) }, options.map((value) => el("option", { value }, value)));
  watch([key], () => (select.value = chosen(key, options)));
  return el("label", {}, label, select);
}

/** Finds a protein by id, name or description. @param {Row[]} proteins @param {(id: string) => void} choose */
function proteinSearch(proteins, choose) {
  const options = el("datalist", { id: "protein-options" });
  const message = el("span", { className: "note", role: "status" });
  const matches = () => {
    const text = input.value.trim().toLowerCase();
    const exact = proteins.filter((row) => [row.protein, row.name].some((name) => name.toLowerCase() === text));
    return text ? [...new Set([...exact, ...proteins.filter((row) => `${row.protein} ${row.name} ${row.description}`.toLowerCase().includes(text))])] : [];
  };
  const input = el("input", {
    type: "search",
    placeholder: "name, id or function",
    oninput: () => fill(options, matches().slice(0, 20).map((row) => el("option", { value: row.protein }, `${nameOf(row)}: ${row.description}`))),
    onchange: () => {
      const [best] = matches();
      fill(message, input.value && !best && "No protein that the model covers matches.");
      if (best) choose(best.protein);
    },
  });
  input.setAttribute("list", options.id);
  return [el("label", {}, "Find a protein", input), options, message];
}

export { chosen, get, live, menu, proteinSearch, set, watch };
