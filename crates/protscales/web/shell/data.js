// The run's tables. A column is parsed when it is first read, so that large reports open at once.

/** @param {string} id */
const parse = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

/** A function that does its work on the first call only. @template T @param {() => T} make @returns {() => T} */
function once(make) {
  /** @type {T[]} */
  const made = [];
  return () => (made.length ? made[0] : (made[0] = make()));
}

/** @type {{run: Row, facts: Row, tables: Row[]}} */
const { run, facts, tables } = parse("data");

/** @type {Frame[]} */
const frames = tables.map(({ name, rows, rowsInFile, columns }) => ({
  name,
  rows,
  rowsInFile,
  columns: columns.map((/** @type {string[]} */ [own, kind], /** @type {number} */ place) => {
    const content = once(() => parse(`${name}-${place}`));
    return Object.defineProperties({ name: own, kind }, { cells: { get: () => content().cells }, levels: { get: () => content().levels } });
  }),
}));

/** A table of the run, or an empty one. @param {string} name @returns {Frame} */
const frame = (name) => frames.find((own) => own.name === name) ?? { name, rows: 0, rowsInFile: null, columns: [] };

/** @param {Frame} table @param {string} name @returns {Column} */
const columnOf = (table, name) => table.columns.find((own) => own.name === name) ?? { name, kind: "number", cells: [], levels: [] };

/** @param {Column} column @param {number} row */
const cellAt = ({ kind, cells, levels }, row) => (kind === "text" ? levels[cells[row]] : kind === "flag" ? cells[row] === 1 : cells[row]);

/** @param {Frame} table @param {number} row @returns {Row} */
function rowAt(table, row) {
  /** @type {Row} */
  const own = {};
  for (const column of table.columns) own[column.name] = cellAt(column, row);
  return own;
}

/** @type {Map<string, Row[]>} */
const unpacked = new Map();

/** All rows of a table that is not one of pairs, which may be far too many. @param {string} name @returns {Row[]} */
function rowsOf(name) {
  const table = frame(name);
  if (!unpacked.has(name)) unpacked.set(name, Array.from({ length: table.rows }, (_, row) => rowAt(table, row)));
  return unpacked.get(name) ?? [];
}

/** @param {Row[]} rows @param {string} column @returns {any[]} */
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];

/** @param {Row[]} rows @returns {Frame} */
function frameOf(rows) {
  /** @param {string} name @returns {Column} */
  const column = (name) => {
    const cells = rows.map((row) => row[name] ?? null);
    const type = typeof cells.find((cell) => cell !== null);
    if (type !== "string") return { name, kind: type === "boolean" ? "flag" : "number", levels: [], cells: type === "boolean" ? cells.map(Number) : cells };
    const places = new Map(distinct(rows, name).map((text, place) => [text ?? null, place]));
    return { name, kind: "text", levels: [...places.keys()].map((text) => text ?? ""), cells: cells.map((text) => places.get(text)) };
  };
  return { name: "", rows: rows.length, rowsInFile: null, columns: Object.keys(rows[0] ?? {}).map(column) };
}

/** The pairs of a table that have at least `ends` of their proteins among some. @param {string} name @param {string[]} ids @param {1 | 2} ends */
function pairsTouching(name, ids, ends) {
  const [table, wanted] = [frame(name), new Set(ids)];
  /** @type {Row[]} */
  const found = [];
  const [a, b] = ["protein_a", "protein_b"].map((own) => columnOf(table, own)).map(({ cells, levels }) => ({ cells, has: Uint8Array.from(levels, (id) => Number(wanted.has(id))) }));
  for (let row = 0; row < table.rows; row++) {
    if (a.has[a.cells[row]] + b.has[b.cells[row]] >= ends) found.push(rowAt(table, row));
  }
  return found;
}

/** @param {Row} pair @param {string} id @returns {string} */
const partnerOf = (pair, id) => (pair.protein_a === id ? pair.protein_b : pair.protein_a);

export { cellAt, columnOf, distinct, facts, frame, frameOf, frames, once, pairsTouching, partnerOf, rowAt, rowsOf, run };
