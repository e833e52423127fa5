import { box, card, el, fill, link, note, show, words } from "./dom.js";
import { tsvButton } from "./save.js";

const MOST_LETTERS = 110;

/** Long text is cut, and shown whole under the pointer. @param {string} text */
const clipped = (text) => (text.length > MOST_LETTERS ? el("span", { title: text }, `${text.slice(0, MOST_LETTERS)}…`) : text);

/**
 * A table that filters, sorts, pages and saves. With `choose`, its first column is a link.
 * @param {string} title
 * @param {Row[]} rows
 * @param {{columns?: string[], caption?: Child, empty?: string, page?: number, choose?: (row: Row) => void}} options
 */
function dataTable(title, rows, { columns = Object.keys(rows[0] ?? {}), caption, empty = "This table has no rows.", page = 20, choose } = {}) {
  if (!rows.length) return card(title, null, note(empty));
  let [shown, first, sortedBy, direction] = [rows, 0, "", 1];
  const kind = (/** @type {string} */ column) => (typeof rows[0][column] === "string" ? "" : "number");
  const [body, place] = [el("tbody"), el("span", { className: "note", role: "status" })];
  const draw = () => {
    const cell = (/** @type {Row} */ row, /** @type {string} */ column) =>
      el("td", { className: kind(column) }, choose && column === columns[0] ? link(show(row[column]), () => choose(row)) : clipped(show(row[column])));
    fill(body, shown.slice(first, first + page).map((row) => el("tr", {}, columns.map((column) => cell(row, column)))));
    fill(place, shown.length ? `${show(first + 1)}–${show(Math.min(first + page, shown.length))} of ${show(shown.length)}` : "No row matches.");
  };
  const arrange = () => {
    const text = filter.value.toLowerCase();
    shown = rows.filter((row) => !text || columns.some((column) => String(row[column] ?? "").toLowerCase().includes(text)));
    if (sortedBy) shown.sort((a, b) => direction * (Number(a[sortedBy] > b[sortedBy]) - Number(a[sortedBy] < b[sortedBy])));
    first = 0;
    draw();
  };
  /** @param {string} column */
  const sortBy = (column) => {
    [sortedBy, direction] = [column, column === sortedBy ? -direction : kind(column) ? -1 : 1];
    arrange();
  };
  /** @param {string} text @param {number} step */
  const turn = (text, step) => {
    const onclick = () => {
      if (first + step >= 0 && first + step < shown.length) first += step;
      draw();
    };
    return el("button", { onclick }, text);
  };
  const filter = el("input", { type: "search", placeholder: "filter", ariaLabel: `Filter ${title}`, oninput: arrange });
  const head = el("thead", {}, el("tr", {}, columns.map((column) => el("th", { className: kind(column) }, link(words(column), () => sortBy(column))))));
  draw();
  const isLong = rows.length > page;
  return card(
    title,
    [isLong && filter, tsvButton(title, Object.keys(rows[0]), () => shown)],
    caption && note(caption),
    box("scroll", el("table", {}, head, body)),
    isLong && el("p", { className: "bar" }, turn("Previous", -page), turn("Next", page), place),
  );
}

export { dataTable };
