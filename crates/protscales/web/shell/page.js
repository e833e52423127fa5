import { frame, frames, run } from "./data.js";
import { answer, box, card, counted, el, factList, runNote, show, words } from "./dom.js";
import { chosen, live, menu, set, watch } from "./state.js";
import { dataTable } from "./table.js";

function tablesTab() {
  const names = frames.filter((own) => own.rowsInFile !== null).map((own) => own.name);
  return [
    answer(`This run made ${counted(names.length, "table")}. In its folder, each is a file of the same name.`),
    box("bar", menu("Table", "table", names, { "rows.": null })),
    live(["table"], () => dataTable(words(chosen("table", names)), frame(chosen("table", names)), { id: "rows" })),
  ];
}

function runTab() {
  const { version, command, parameters, results, inputs, notes, methods } = run.record;
  const figures = Object.entries(results ?? {}).filter(([, value]) => typeof value !== "object");
  /** @param {Row} input */
  const describe = ({ file, format, rows_used, rows_dropped, columns, columns_ignored, sha256 }) => ({
    file,
    format,
    rows_used,
    rows_dropped: Object.entries(rows_dropped).map(([reason, rows]) => `${reason}: ${show(rows)}`).join(", "),
    columns: Object.entries(columns).map(([role, names]) => `${role}: ${names.join(", ")}`).join("; "),
    columns_ignored: columns_ignored.join(", "),
    sha256,
  });
  const text = el("p", { className: "methods" }, methods);
  return [
    answer(`This is the result of scales ${command}, version ${version}, on ${counted(inputs.length, "input")}.`),
    card("Methods, to paste into a paper", el("button", { onclick: () => getSelection()?.selectAllChildren(text) }, "Select"), text),
    card("Results and notes", null, factList(figures.map(([name, value]) => [words(name), show(value)])), notes.map(runNote)),
    dataTable("Inputs", inputs.map(describe), { page: 10, empty: "This run read no file." }),
    card("Parameters", null, el("pre", {}, JSON.stringify(parameters, null, 2))),
  ];
}

/** Builds the page. @param {(Tab | false)[]} own @param {Child} search */
function startPage(own, search = null) {
  /** @type {Map<string, () => Child>} */
  const tabs = new Map([...own.filter((tab) => tab !== false), ["Tables", tablesTab], ["Methods", runTab]]);
  const names = [...tabs.keys()];
  const buttons = names.map((name) => el("button", { onclick: () => set({ tab: name }) }, name));
  document.title = run.title;
  const main = el("main");
  document.body.append(el("header", {}, box("bar", el("h1", {}, run.title), search), el("nav", {}, buttons)), main);
  watch(["tab"], () => buttons.forEach((button, place) => (button.ariaCurrent = String(names[place] === chosen("tab", names)))));
  live(["tab"], () => tabs.get(chosen("tab", names))?.(), main);
}

export { startPage };
