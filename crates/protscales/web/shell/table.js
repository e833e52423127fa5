import { cellAt, columnOf, frameOf, rowAt } from "./data.js";
import { box, card, el, factList, link, note, show, slug } from "./dom.js";
import { definition, heading } from "./glossary.js";
import { tsvButton } from "./save.js";
import { choicesOf, passing, sorted } from "./selection.js";
import { field, get, live, menu, set, watch } from "./state.js";

const MOST_LETTERS = 110;
const FULL_PAGE = 20;

/**
 * @typedef {object} TableOptions
 * @property {string} [id] the start of its keys in the address
 * @property {string[]} [columns] those to show; filters search, and the export holds, all
 * @property {Record<string, string>} [meanings] of columns that mean something else here
 * @property {Child} [caption]
 * @property {string} [empty]
 * @property {number} [page]
 * @property {boolean} [wraps] whether long text is shown whole
 * @property {(row: Row) => void} [choose] makes a link of the first column
 * @property {[string[], (row: Row) => boolean]} [current] the keys that say which row is chosen, and its test
 */

/** A menu for a class, or a range for a number. @param {Column} column @param {string} id */
function columnFilter(column, id) {
  const [key, name, restart] = [`${id}.${column.name}`, heading(column.name), { [`${id}.page`]: null }];
  const choices = choicesOf(column).filter(Boolean);
  if (choices.length > 1) return menu(name, `${key}.is`, ["", ...choices], restart);
  const end = (/** @type {string} */ own) => field(`${key}.${own}`, { type: "number", step: "any", placeholder: own, ariaLabel: `${name} ${own}` }, restart);
  return column.kind === "number" && el("span", { className: "range" }, name, end("from"), end("to"));
}

/** A table that filters, sorts, pages, explains its columns and saves. @param {string} title @param {Frame | Row[]} source @param {TableOptions} options */
function dataTable(title, source, { id = slug(title).toLowerCase(), columns: names, meanings = {}, caption, empty = "This table has no rows.", page = FULL_PAGE, wraps, choose, current } = {}) {
  const table = Array.isArray(source) ? frameOf(source) : source;
  if (!table.rows) return card(title, null, note(empty));
  const columns = names ? names.flatMap((name) => table.columns.filter((own) => own.name === name)) : table.columns;
  const meaning = (/** @type {Column} */ { name }) => meanings[name] ?? definition(name, table.name);
  const sort = () => ({ name: get(`${id}.sort`)?.replace(/^-/, ""), direction: get(`${id}.sort`)?.startsWith("-") ? -1 : 1 });
  /** @param {Uint32Array} rows @param {number} count */
  const arranged = (rows, count) => (sort().name ? sorted(rows, columnOf(table, sort().name ?? ""), sort().direction, count) : rows.subarray(0, count));

  /** @param {Column} column */
  const header = (column) => {
    const direction = sort().name === column.name ? sort().direction : 0;
    const next = direction ? -direction : column.kind === "text" ? 1 : -1;
    const button = link(heading(column.name), () => set({ [`${id}.sort`]: (next < 0 ? "-" : "") + column.name, [`${id}.page`]: null }));
    return el("th", { className: column.kind, title: meaning(column), ariaSort: direction ? (direction > 0 ? "ascending" : "descending") : null }, button);
  };
  /** @param {number} row */
  const line = (row) => {
    const cells = columns.map((column, place) => {
      const text = show(cellAt(column, row));
      const clipped = text.length > MOST_LETTERS && !wraps ? el("span", { title: text }, `${text.slice(0, MOST_LETTERS)}…`) : text;
      return el("td", { className: column.kind }, choose && place === 0 ? link(clipped, () => choose(rowAt(table, row))) : clipped);
    });
    const element = el("tr", {}, cells);
    if (current) watch(current[0], () => (element.ariaCurrent = String(current[1](rowAt(table, row)))));
    return element;
  };
  const body = () => {
    const rows = passing(table, id);
    const pages = Math.max(1, Math.ceil(rows.length / page));
    const number = Math.max(1, Math.min(pages, Math.floor(Number(get(`${id}.page`))) || 1));
    const [first, end] = [(number - 1) * page, Math.min(number * page, rows.length)];
    const turn = (/** @type {string} */ text, /** @type {number} */ step) => el("button", { onclick: () => set({ [`${id}.page`]: Math.max(1, Math.min(pages, number + step)) }) }, text);
    const place = rows.length ? `${show(first + 1)}–${show(end)} of ${show(rows.length)}${rows.length < table.rows ? ` that match, of ${show(table.rows)}` : ""}` : "No row matches.";
    return [
      box("scroll", el("table", { className: wraps ? "wraps" : "" }, el("thead", {}, el("tr", {}, columns.map(header))), el("tbody", {}, Array.from(arranged(rows, end).subarray(first), line)))),
      isLong && el("p", { className: "bar" }, turn("Previous", -1), turn("Next", 1), el("span", { className: "note", role: "status" }, place)),
    ];
  };

  const isLong = table.rows > page;
  const filter = isLong && field(`${id}.filter`, { type: "search", placeholder: "filter", ariaLabel: `Filter ${title}` }, { [`${id}.page`]: null });
  const filters = isLong ? columns.map((column) => columnFilter(column, id)).filter(Boolean) : [];
  const isFiltered = columns.some(({ name }) => ["is", "from", "to"].some((own) => get(`${id}.${name}.${own}`)));
  const isCut = (table.rowsInFile ?? 0) > table.rows;
  return card(
    title,
    [filter, tsvButton(title, table, () => arranged(passing(table, id), table.rows))],
    caption && note(caption),
    isCut && note(`This page and its export hold the first ${show(table.rows)} of ${show(table.rowsInFile)} rows. All are in `, el("a", { href: `${table.name}.tsv` }, `${table.name}.tsv`), "."),
    filters.length > 0 && el("details", { open: isFiltered || page >= FULL_PAGE }, el("summary", {}, "Filter by column"), box("bar filters", filters)),
    live([`${id}.`], body, el("div")),
    el("details", {}, el("summary", {}, "What the columns mean"), factList(columns.map((column) => [heading(column.name), meaning(column)]))),
  );
}

export { dataTable };
