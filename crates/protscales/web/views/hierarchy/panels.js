import { facts, partnerOf } from "../../shell/data.js";
import { COLOURS, card, databaseLinks, el, factList, link, nameOf, note, show } from "../../shell/dom.js";
import { figure } from "../../shell/figure.js";
import { set } from "../../shell/state.js";
import { dataTable } from "../../shell/table.js";
import { correlations, groupsAt, membersOf, modulesOf, neighbourhood, pairsOf, protein, settings } from "./model.js";

/** @param {Row} module a row of its members */
const moduleLink = (module) => link(module.label, () => set({ module: module.module, depth: module.depth }));

/** The modules that hold these proteins. One that lasts through several cuts stands once. @param {string[]} ids */
function moduleTree(ids) {
  const held = d3.rollup(ids.flatMap((id) => modulesOf.get(id) ?? []), (rows) => rows, (row) => row.module);
  const children = d3.group([...held.values()].filter((rows) => rows.length > 1), (rows) => rows[0].parent);
  const size = (/** @type {Row} */ module) => membersOf.get(module.module)?.length;
  /** @param {Row[]} rows @returns {Child} */
  const branch = ([module]) => {
    const below = d3.sort(children.get(module.module) ?? [], (rows) => -rows.length);
    if (below.length === 1 && size(below[0][0]) === size(module)) return branch(below[0]);
    const details = [`${size(module)} proteins`, `depth > ${module.depth}`, module.support !== undefined && `support ${module.support.toFixed(2)}`, module.only_paralogs && "paralogs only", membersOf.get(module.module)?.some((row) => row.protein === facts.query) && "holds the query"];
    const genes = membersOf.get(module.module)?.map(nameOf).join(" ");
    const copies = d3.groups(membersOf.get(module.module)?.filter((row) => row.copy) ?? [], (row) => row.copy).map(([, own]) => own.map(nameOf).sort().join(" "));
    details.push(copies.length > 0 && `${copies.length} copies: ${copies.join(" | ")}`);
    return el("li", { title: genes }, moduleLink(module), " ", el("span", { className: "note" }, details.filter(Boolean).join(", ")), below.length > 0 && el("ul", {}, below.map(branch)));
  };
  const roots = d3.sort(children.get("") ?? [], (rows) => -rows.length);
  return card("Modules", null, roots.length ? el("ul", { className: "tree" }, roots.map(branch)) : note("No two of these proteins stay correlated to the first cut, so there is no module."));
}

/** @param {string} id */
function proteinPanel(id) {
  const row = protein(id);
  const modules = [...d3.rollup(modulesOf.get(id) ?? [], (rows) => rows[rows.length - 1], (module) => module.label).values()];
  return card(
    nameOf(row),
    !facts.query && el("button", { onclick: () => set({ around: id, partner: null, module: null }) }, "Show its hierarchy"),
    factList([
      ["id", id],
      ["description", row.description],
      ["families", row.families],
      ["modules", modules.length > 0 && modules.map((module, index) => [index > 0 && " › ", moduleLink(module)])],
      ["links", databaseLinks(row)],
    ]),
  );
}

/** @param {string} id */
function partnerTable(id) {
  const rows = d3.sort(pairsOf.get(id) ?? [], (pair) => -pair.depth).map((pair) => {
    const other = protein(partnerOf(pair, id));
    return { partner: nameOf(other), depth: pair.depth, paralog: pair.shared_family, description: other.description, id: other.protein };
  });
  const options = { columns: ["partner", "depth", "paralog", "description"], page: 8, empty: "No protein outlasts the first window with it." };
  return dataTable(`Partners of ${nameOf(protein(id))}`, rows, { ...options, choose: (row) => set({ protein: id, partner: row.id }) });
}

/** @param {string} a @param {string} b */
function pairPanel(a, b) {
  const pair = pairsOf.get(a)?.find((own) => partnerOf(own, a) === b);
  const verdict = pair ? `They stay above the threshold (dashed) to depth ${show(pair.depth)}.` : "They fail the first window.";
  return figure(`${nameOf(protein(a))} and ${nameOf(protein(b))}`, [verdict, pair?.shared_family && " They share a family, so they correlate by construction."], {
    width: 480,
    height: 210,
    x: { label: "component", tickFormat: "d" },
    y: { label: "correlation", domain: [-1, 1], grid: true },
    marks: [
      Plot.ruleY([settings.slide.threshold], { strokeDasharray: "4 3" }),
      Plot.ruleX(pair && pair.depth < facts.width ? [pair.depth] : [], { stroke: COLOURS[1], strokeWidth: 2 }),
      Plot.line(correlations([a, b]), { x: "component", y: "r", stroke: COLOURS[0] }),
    ],
  });
}

function heatMap() {
  const { id, ids, pairs } = neighbourhood();
  if (!pairs.length) return card("Spectral depth", null, note("No pair of these proteins outlasts the first window."));
  const order = groupsAt(ids, pairs, facts.floor).flat();
  const cells = pairs.flatMap(({ protein_a: a, protein_b: b, ...pair }) => [{ a, b, ...pair }, { a: b, b: a, ...pair }]);
  const side = order.length * Math.max(5, Math.min(22, 500 / order.length));
  const axis = { domain: order, label: null, tickSize: 0, padding: 0, tickFormat: (/** @type {string} */ own) => nameOf(protein(own)) };
  const [least = 1, most = 2] = d3.extent(pairs, (pair) => pair.depth);
  const steps = d3.range(6).map((step) => Math.round(least * (most / least) ** (step / 5)));
  const key = { frameAnchor: /** @type {const} */ ("top-right"), dx: 30 };
  return figure(`Spectral depth around ${nameOf(protein(id))}`, "Proteins are in the order of their tree. Darker pairs stay correlated deeper; a dot marks a pair that shares a family; white pairs fail the first window.", {
    width: side + 190,
    height: Math.max(side + 100, 240),
    marginLeft: 80,
    marginBottom: 72,
    marginRight: 110,
    style: { fontSize: `${Math.min(12, side / order.length)}px`, background: "white" },
    x: { ...axis, tickRotate: -90 },
    y: axis,
    color: { type: "log", domain: [least, most + 1], scheme: "YlGnBu", range: [0.1, 1] },
    marks: [
      Plot.cell(cells, { x: "a", y: "b", fill: "depth", title: (cell) => `${axis.tickFormat(cell.a)}, ${axis.tickFormat(cell.b)}: ${cell.depth}` }),
      Plot.dot(cells.filter((/** @type {Row} */ cell) => cell.shared_family), { x: "a", y: "b", r: 1.5, fill: "white" }),
      Plot.frame({ stroke: "#d9dee5" }),
      steps.map((depth, step) => [
        Plot.dot([depth], { ...key, dy: 10 + 18 * step, fill: (own) => own, symbol: "square", r: 9 }),
        Plot.text([step ? `${depth}` : `${depth} deep`], { ...key, dx: 44, dy: 5 + 18 * step, textAnchor: "start", fontSize: 12 }),
      ]),
    ],
  });
}

export { heatMap, moduleTree, pairPanel, partnerTable, proteinPanel };
