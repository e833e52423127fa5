// The nested modules: as a list, as a figure of that list, and as a map of the whole genome.
import { isQuery, named } from "../../genome/proteins.js";
import { BLUE, INK, SLATE } from "../../shell/colours.js";
import { facts } from "../../shell/data.js";
import { card, counted, el, link, note, part, show } from "../../shell/dom.js";
import { drawing } from "../../shell/figure.js";
import { figureButtons } from "../../shell/save.js";
import { addKey, canvas, pressable, textWidth, widest, wrap } from "../../shell/svg.js";
import { ask, askedModule, centre, drawn, modulesOf, settings, submodules } from "./model.js";

const MOST_TILES = 40;
const [MAP_WIDTH, MAP_HEIGHT, ROW, INDENT] = [1200, 500, 19, 18];

/** @param {Row} module */
const moduleLink = (module) => Object.assign(link(module.label, () => ask({ module: module.module })), { title: module.ids.map(named).join(" ") });

/** The genes of a module, with a bar between the copies of a system. @param {Row} module */
const genesByCopy = (module) => d3.sort(d3.group(/** @type {Row[]} */ (module.rows), (row) => row.copy), ([copy]) => copy || "~").map(([, own]) => own.map((row) => named(row.protein)).sort().join(" ")).join(" | ");

/** @param {Row} module */
function details(module) {
  const copies = new Set(module.rows.map((/** @type {Row} */ row) => row.copy).filter(Boolean)).size;
  const holdsQuery = facts.queries?.some((/** @type {string} */ id) => module.ids.includes(id));
  const own = [counted(module.ids.length, "protein"), `depth > ${show(module.depth)}`, module.support !== undefined && `support ${module.support.toFixed(2)}`, module.only_paralogs && "paralogs only", copies > 0 && `${copies} copies`, holdsQuery && "holds the query"];
  return own.filter(Boolean).join(", ");
}

/** @param {Row[]} roots */
function treeFigure(roots) {
  /** @param {Row} module @param {number} level @returns {Row[]} */
  const lines = (module, level) => {
    const below = submodules(module.module);
    const genes = below.length ? [] : wrap(genesByCopy(module), 560).map((text) => ({ text, level: level + 0.3 }));
    return [{ text: module.label, rest: ` ${details(module)}`, level }, ...genes, ...below.flatMap((own) => lines(own, level + 1))];
  };
  const rows = roots.flatMap((root) => lines(root, 0));
  const svg = canvas(20 + (d3.max(rows, (row) => INDENT * row.level + 1.1 * widest([row.text + (row.rest ?? "")])) ?? 0), ROW * rows.length + 6);
  rows.forEach(({ text, rest, level }, place) => {
    const [x, y] = [4 + INDENT * level, ROW * (place + 0.5)];
    const line = svg.append("text").attr("x", x).attr("y", y + 4);
    line.append("tspan").attr("font-weight", rest ? "bold" : null).attr("font-style", rest ? null : "italic").text(text);
    if (!rest) return;
    line.append("tspan").attr("dx", 4).attr("fill", SLATE).text(rest);
    const parent = rows.slice(0, place).findLastIndex((row) => row.rest && row.level === level - 1);
    if (level) svg.append("path").attr("d", `M${x - INDENT + 4},${ROW * (parent + 1) - 2}V${y}h${INDENT - 7}`).attr("fill", "none").attr("stroke", SLATE);
  });
  return svg.node();
}

/** The modules around what is on view. */
function moduleTree() {
  const [top] = modulesOf(centre());
  const roots = submodules("").filter((root) => isQuery || root.ids.includes(top?.protein));
  if (!roots.length) return card("Modules", null, note(isQuery ? "No two of these proteins stay correlated to the first cut, so there is no module." : `${named(centre())} is in no module.`));
  const isCurrent = (/** @type {Row} */ { ids }) => ids.length === askedModule()?.ids.length && ids[0] === askedModule()?.ids[0];
  /** @param {Row} module @returns {Child} */
  const branch = (module) => el("li", {}, el("div", { ariaCurrent: String(isCurrent(module)) }, moduleLink(module), " ", el("span", { className: "note" }, details(module))), el("ul", {}, submodules(module.module).map(branch)));
  const buttons = figureButtons(`Nested modules of ${drawn().title}`, "Each module holds those below it. Deeper modules are tighter.", () => treeFigure(roots));
  return card("Modules", buttons, el("ul", { className: "tree" }, roots.map(branch)));
}

/** The largest modules of a genome as tiles, with the deeper ones inside them. */
function moduleMap() {
  const within = (/** @type {string} */ parent) => submodules(parent).filter((module) => !module.only_paralogs);
  const [all, header] = [within(""), 16];
  const root = d3.hierarchy(/** @type {Row} */ ({ ids: [] }), (module) => (module.module ? within(module.module) : all.slice(0, MOST_TILES)));
  root.sum((module) => (module.module ? module.ids.length - d3.sum(within(module.module), (own) => own.ids.length) : 0));
  const layout = d3.treemap().size([MAP_WIDTH, MAP_HEIGHT]).paddingInner(2).paddingOuter((node) => (node.depth ? 2 : 0)).paddingTop((node) => (node.depth ? header : 0));
  const shade = (/** @type {number} */ cut) => d3.interpolateLab("white", BLUE)(0.1 + (0.5 * settings.cuts.indexOf(cut)) / Math.max(1, settings.cuts.length - 1));
  const svg = canvas(MAP_WIDTH, MAP_HEIGHT);
  for (const { data: module, x0, x1, y0, y1, children } of /** @type {Row[]} */ (layout(/** @type {any} */ (root)).descendants().slice(1))) {
    const tile = svg.append("g").attr("transform", `translate(${x0}, ${y0})`);
    tile.append("rect").attr("width", x1 - x0).attr("height", y1 - y0).attr("rx", 2).attr("fill", shade(module.depth)).attr("stroke", "white");
    tile.append("title").text(`${module.label}: ${details(module)}`);
    const [room, lines] = [Math.floor((children ? header : y1 - y0 - 2) / 12), wrap(module.label, x1 - x0 - 6, 11)];
    for (let [number, line] of lines.slice(0, room).entries()) {
      let mark = number === room - 1 && lines.length > room ? "…" : "";
      for (; line && textWidth(line + mark, 11) > x1 - x0 - 5; mark = "…") line = line.slice(0, -1);
      if (line.length > 2) tile.append("text").attr("x", 3).attr("y", 12 * (number + 1)).attr("font-size", 11).attr("fill", INK).text(line + mark);
    }
    pressable(tile, () => `${module.module} ${module.label}`, () => ask({ tab: "Network", module: module.module }));
  }
  addKey(svg, settings.cuts.map((/** @type {number} */ cut) => ({ name: `deeper than ${show(cut)}`, colour: shade(cut) })));
  return all.length > 0 && drawing("Map of the modules", `Shown are ${part(Math.min(MOST_TILES, all.length), all.length, "largest", "top-level module")}. A tile grows with its proteins, and holds its deeper, tighter modules.`, svg, "Click one to see its network.");
}

export { genesByCopy, moduleLink, moduleMap, moduleTree };
