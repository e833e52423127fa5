// Which rows of a table pass its filters, and in which order. Rows are only numbers here, so that
// a million of them take a moment.
import { get } from "./state.js";

/** Text with no more values than this is a class, and gets a menu. */
const MOST_CHOICES = 12;
const NATURAL = new Intl.Collator("en", { numeric: true });

/** @param {Column} column @returns {string[]} */
function choicesOf({ kind, levels, cells }) {
  if (kind === "flag") return ["no", "yes"];
  return kind === "text" && levels.length <= MOST_CHOICES && 2 * levels.length <= cells.length ? levels : [];
}

/** Whether a row holds a word. Of a class it must be the start, since "indirect" holds "direct". @param {Frame} table @param {string} word */
function holding(table, word) {
  const texts = table.columns.filter((column) => column.kind === "text").map((column) => {
    const start = choicesOf(column).length ? " " : "";
    return { cells: column.cells, has: Uint8Array.from(column.levels, (text) => Number(`${start}${text}`.toLowerCase().includes(start + word))) };
  });
  const some = texts.filter(({ has }) => has.includes(1));
  return (/** @type {number} */ row) => some.some(({ cells, has }) => has[cells[row]] === 1);
}

/** @param {Column} column @param {string} id @returns {((row: number) => boolean)[]} */
function limitsOf(column, id) {
  const [choice, least, most] = ["is", "from", "to"].map((own) => get(`${id}.${column.name}.${own}`));
  if (choice === null && least === null && most === null) return [];
  const { cells } = column;
  if (choice !== null) {
    const code = choicesOf(column).indexOf(choice);
    return [(row) => cells[row] === code];
  }
  const [low, high] = [Number(least ?? -Infinity), Number(most ?? Infinity)];
  return [(row) => cells[row] !== null && cells[row] >= low && cells[row] <= high];
}

/** @param {Frame} table @param {string} id the start of its keys in the address */
function passing(table, id) {
  const words = (get(`${id}.filter`) ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const [rows, tests] = [new Uint32Array(table.rows), [...table.columns.flatMap((column) => limitsOf(column, id)), ...words.map((word) => holding(table, word))]];
  let count = table.rows;
  for (let row = 0; row < count; row++) rows[row] = row;
  for (const passes of tests) {
    let kept = 0;
    for (let place = 0; place < count; place++) if (passes(rows[place])) rows[kept++] = rows[place];
    count = kept;
  }
  return rows.subarray(0, count);
}

/**
 * The first `count` of some rows, sorted by a column, with empty cells last and M2 before M10.
 * @param {Uint32Array} rows @param {Column} column @param {number} direction @param {number} count
 */
function sorted(rows, { kind, cells, levels }, direction, count) {
  const ranks = new Float64Array(levels.length);
  d3.range(levels.length).sort((a, b) => NATURAL.compare(levels[a], levels[b])).forEach((level, rank) => (ranks[level] = levels[level] ? direction * rank : Infinity));
  const keys = new Float64Array(cells.length);
  for (const row of rows) keys[row] = kind === "text" ? ranks[cells[row]] : cells[row] === null ? Infinity : direction * cells[row];
  const [order, before] = [rows.slice(), (/** @type {any} */ a, /** @type {any} */ b) => keys[a] - keys[b] || a - b];
  if (count < order.length) d3.quickselect(order, count, 0, order.length - 1, before);
  return order.subarray(0, count).sort(before);
}

export { choicesOf, passing, sorted };
