import { rowsOf, run, tables } from "./data.js";
import { box, card, el, factList, fill, note, show, words } from "./dom.js";
import { chosen, live, menu, set, watch } from "./state.js";
import { dataTable } from "./table.js";

function tablesTab() {
  const files = tables.filter((table) => table.rowsInFile !== null);
  const names = files.map((table) => table.name);
  const current = () => {
    const { name, rows, rowsInFile } = files[names.indexOf(chosen("table", names))];
    const caption = rows !== rowsInFile && `This page holds ${show(rows)} of ${show(rowsInFile)} rows; ${name}.tsv has all.`;
    return dataTable(words(name), rowsOf(name), { caption });
  };
  return [box("bar", menu("Table", "table", names)), live(["table"], current)];
}

function runTab() {
  const { version, command, parameters, results, inputs, notes } = run.record;
  const dropped = (/** @type {Row} */ input) => Object.entries(input.rows_dropped).map(([reason, rows]) => `${reason}: ${show(rows)}`).join(", ");
  const roles = (/** @type {Row} */ input) => Object.entries(input.columns).map(([role, names]) => `${role}: ${names.join(", ")}`).join("; ");
  const figures = Object.entries(results ?? {}).filter(([, value]) => typeof value !== "object");
  return [
    card(`protscales ${version}: scales ${command}`, null, factList(figures.map(([name, value]) => [words(name), show(value)])), notes.map((/** @type {string} */ text) => note(text))),
    dataTable("Inputs", inputs.map((/** @type {Row} */ input) => ({ ...input, columns: roles(input), columns_ignored: input.columns_ignored.join(", "), rows_dropped: dropped(input) })), { empty: "This run read no file." }),
    card("Parameters", null, el("pre", {}, JSON.stringify(parameters, null, 2))),
  ];
}

/** Builds the page. A tab's content is made when it is first opened. @param {(Tab | false)[]} own */
function startPage(own) {
  /** @type {Map<string, () => Child>} */
  const tabs = new Map([...own.filter((tab) => tab !== false), ["Tables", tablesTab], ["Run", runTab]]);
  const names = [...tabs.keys()];
  const buttons = names.map((name) => el("button", { onclick: () => set({ tab: name }) }, name));
  const main = el("main");
  document.title = run.title;
  const { covered, proteins } = run.record.results ?? {};
  const coverage = covered > 0 && el("span", { className: "note" }, `The model covers ${show(covered)} of ${show(proteins)} proteins.`);
  document.body.append(el("header", {}, el("h1", {}, run.title), el("nav", {}, buttons), coverage), main);
  /** @type {Map<string, Child>} */
  const made = new Map();
  watch(["tab"], () => {
    const name = chosen("tab", names);
    buttons.forEach((button, index) => (button.ariaCurrent = String(names[index] === name)));
    if (!made.has(name)) made.set(name, tabs.get(name)?.());
    fill(main, made.get(name));
  });
}

export { startPage };
