import { isQuery, named, protein, proteinCard } from "../../genome/proteins.js";
import { pairSupport } from "../../genome/taxa.js";
import { BLUE, FAINT, ORANGE } from "../../shell/colours.js";
import { facts, partnerOf, rowsOf } from "../../shell/data.js";
import { answer, el, part, percent, show } from "../../shell/dom.js";
import { drawing, figure } from "../../shell/figure.js";
import { get, set } from "../../shell/state.js";
import { addKey, canvas, widest } from "../../shell/svg.js";
import { dataTable } from "../../shell/table.js";
import { ask, correlations, deepPairs, drawn, inTreeOrder, leafOf, modulesOf, settings } from "./model.js";
import { moduleLink } from "./nesting.js";

const MOST_IN_HEAT_MAP = 120;

/** @param {string} id */
function proteinPanel(id) {
  const modules = [...d3.rollup(modulesOf(id), (own) => own[own.length - 1], (module) => module.label).values()];
  const suggested = rowsOf("uncharacterised").find((row) => row.protein === id && row.suggestion);
  return proteinCard(id, !isQuery && leafOf.has(id) && el("button", { onclick: () => ask({ around: id }) }, "Show all its partners"), [
    ["modules", modules.length ? modules.map((module, index) => [index > 0 && " › ", moduleLink(module)]) : "It is in no module."],
    ["suggestion", suggested && `${suggested.suggestion} (${percent(suggested.confidence)} of the vote)`],
  ]);
}

/** @param {string} id */
function partnerTable(id) {
  const rows = deepPairs([id], 1).map((pair) => {
    const other = partnerOf(pair, id);
    return { partner: named(other), depth: pair.depth, paralog: pair.shared_family, description: protein(other).description, protein: other };
  });
  return dataTable(`Partners of ${named(id)}`, rows, {
    id: "detail.partners",
    columns: ["partner", "depth", "paralog", "description"],
    caption: isQuery && !facts.queries.includes(id) && "This report holds only its partners among those of the query.",
    page: 8,
    empty: "No protein varies with it across genomes.",
    choose: (row) => set({ protein: id, partner: row.protein }),
    current: [["partner"], (row) => row.protein === get("partner")],
  });
}

/** @param {string} a @param {string} b */
function pairPanel(a, b) {
  const [pair] = deepPairs([a, b], 2);
  const verdict = pair ? `They vary together across genomes to depth ${show(pair.depth)}, where their correlation falls below the threshold (dashed).` : "They do not vary together enough to have a depth.";
  const sentences = [verdict, pair?.shared_family ? "They are paralogs, so they correlate by construction." : pairSupport([a, b])];
  return figure(`${named(a)} and ${named(b)}`, sentences.join(" "), {
    width: 480,
    height: 200,
    x: { label: "component, from broad patterns to fine ones", tickFormat: "d" },
    y: { label: "correlation", domain: [-1, 1], grid: true },
    marks: [
      Plot.ruleY([settings.slide.threshold], { strokeDasharray: "4 3" }),
      Plot.text([settings.slide.threshold], { y: (own) => own, text: () => "threshold", frameAnchor: "right", dy: -8 }),
      Plot.ruleX(pair && pair.depth < facts.width ? [pair.depth] : [], { stroke: ORANGE, strokeWidth: 2 }),
      Plot.line(correlations([a, b]), { x: "component", y: "r", stroke: BLUE, tip: true }),
    ],
  });
}

function heatMap() {
  const view = drawn();
  const ids = inTreeOrder(view.ids.slice(0, MOST_IN_HEAT_MAP));
  const pairs = deepPairs(ids, 2);
  if (!pairs.length) return answer("No two of these proteins vary together enough to have a depth.");
  const cell = Math.max(9, Math.min(22, Math.floor(500 / ids.length)));
  const [size, side, places] = [Math.min(12, cell), cell * ids.length, new Map(ids.map((id, place) => [id, place * cell]))];
  const margin = widest(ids.map(named), size) + 8;
  const [least, most] = [pairs[pairs.length - 1].depth, pairs[0].depth];
  const colour = d3.scaleSequentialLog([least, most + 1], (own) => d3.interpolateYlGnBu(0.1 + 0.9 * own));
  const svg = canvas(Math.max(580, margin + side + 4), margin + side + 4);
  const grid = svg.append("g").attr("transform", `translate(${margin}, 2)`).attr("font-size", size).attr("text-anchor", "end");
  grid.append("rect").attr("width", side).attr("height", side).attr("fill", "white").attr("stroke", FAINT);
  for (const [id, place] of places) {
    grid.append("text").attr("x", -4).attr("y", place + cell / 2 + size / 3).text(named(id));
    grid.append("text").attr("transform", `translate(${place + cell / 2 + size / 3}, ${side + 4}) rotate(-90)`).text(named(id));
  }
  for (const { protein_a: a, protein_b: b, depth, shared_family: isParalog } of pairs) {
    const ends = [[a, b], [b, a]].map((own) => own.map((id) => places.get(id) ?? 0));
    const squares = grid.append("path").attr("d", ends.map((own) => `M${own}h${cell}v${cell}h${-cell}Z`).join("")).attr("fill", colour(depth));
    squares.on("click", () => set({ tab: "Network", protein: a, partner: b })).append("title").text(`${named(a)} and ${named(b)}: depth ${show(depth)}`);
    if (isParalog) ends.forEach(([x, y]) => grid.append("circle").attr("cx", x + cell / 2).attr("cy", y + cell / 2).attr("r", 1.5).attr("fill", "white"));
  }
  addKey(svg, [...new Set(d3.range(6).map((step) => Math.round(least * (most / least) ** (step / 5))))].map((own) => ({ name: `depth ${show(own)}`, colour: colour(own) })));
  const best = pairs.find((pair) => !pair.shared_family);
  return [
    answer(best ? `The tightest pair here is ${named(best.protein_a)} and ${named(best.protein_b)}, at depth ${show(best.depth)}.` : "All of these pairs are paralogs.", " Dark blocks are likely complexes."),
    drawing(`Depths among ${view.title}`, `Shown are ${part(ids.length, view.count, "closest", "protein")}, in the order of their tree. Darker pairs vary together in finer patterns. A dot marks paralogs, and white pairs have no depth.`, svg),
  ];
}

export { heatMap, pairPanel, partnerTable, proteinPanel };
