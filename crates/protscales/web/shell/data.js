/** @type {{run: Row, facts: Row, tables: Stored[]}} */
const { run, facts, tables } = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {Map<string, Row[]>} */
const unpacked = new Map();

/** The rows of a table; none if the run has no such table. @param {string} name @returns {Row[]} */
function rowsOf(name) {
  const stored = tables.find((table) => table.name === name);
  if (stored && !unpacked.has(name)) {
    /** @type {Row[]} */
    const rows = Array.from({ length: stored.rows }, () => ({}));
    for (const { name: column, kind, levels, cells } of stored.columns) {
      cells.forEach((cell, row) => (rows[row][column] = kind === "text" ? levels[cell] : kind === "flag" ? cell === 1 : cell));
    }
    unpacked.set(name, rows);
  }
  return unpacked.get(name) ?? [];
}

/** @param {Row[]} rows @param {string} column @returns {any[]} */
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];

/** For each protein, the pairs that hold it. @param {Row[]} pairs */
function pairsByProtein(pairs) {
  /** @type {Map<string, Row[]>} */
  const found = new Map();
  for (const pair of pairs) {
    for (const id of [pair.protein_a, pair.protein_b]) found.get(id)?.push(pair) ?? found.set(id, [pair]);
  }
  return found;
}

/** @param {Row} pair @param {string} id @returns {string} */
const partnerOf = (pair, id) => (pair.protein_a === id ? pair.protein_b : pair.protein_a);

export { distinct, facts, pairsByProtein, partnerOf, rowsOf, run, tables };
