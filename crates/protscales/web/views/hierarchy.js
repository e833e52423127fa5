import { facts, rowsOf } from "../shell/data.js";
import { COLOURS, GREY, box, el, fill, nameOf, note, show } from "../shell/dom.js";
import { networkCard } from "../shell/network.js";
import { startPage } from "../shell/page.js";
import { get, live, proteinSearch, set, watch } from "../shell/state.js";
import { dataTable } from "../shell/table.js";
import { centre, groupsAt, membersOf, neighbourhood, pairsOf, protein, proteins, settings } from "./hierarchy/model.js";
import { heatMap, moduleTree, pairPanel, partnerTable, proteinPanel } from "./hierarchy/panels.js";

/** A dense network would be a hairball, so its proteins share about this many edges. */
const EDGE_BUDGET = 280;
const NODE_SIZE = 20;

/** @param {string} id */
const showProtein = (id) => set({ tab: "Network", protein: id, partner: null, module: null, around: facts.query ? null : id });

/** Each protein's deepest pairs. @param {string[]} ids @param {Row[]} pairs */
function drawnPairs(ids, pairs) {
  const room = new Map(ids.map((id) => [id, Math.max(3, EDGE_BUDGET / ids.length)]));
  const takes = (/** @type {string} */ id) => (room.set(id, (room.get(id) ?? 0) - 1).get(id) ?? 0) >= 0;
  return pairs.filter((pair) => [pair.protein_a, pair.protein_b].map(takes).includes(true));
}

function hierarchyNetwork() {
  const shallowest = Math.min(settings.cuts[0], (settings.slide.start.first + settings.slide.start.last) / 2);
  const scale = d3.scaleLog([shallowest, facts.lastCentre], [0, 200]).clamp(true);
  // The slider starts where the protein on view still has a partner.
  const start = () => settings.cuts.slice(0, -1).findLast((/** @type {number} */ cut) => pairsOf.get(centre())?.some((pair) => pair.depth > cut && !pair.shared_family));
  const depth = () => Number(get("depth") ?? start() ?? settings.cuts[0]);
  const slider = el("input", { type: "range", max: 200, oninput: () => set({ depth: Math.round(scale.invert(slider.value)), module: null }) });
  const [status, omitted] = [el("output"), el("span")];
  const network = networkCard(
    "Network",
    [proteinSearch(rowsOf("proteins"), showProtein), el("label", {}, "Depth", slider), status],
    note("Depth is how far into the model's ever finer patterns two proteins keep varying together. Raise it to split pathways into complexes. Colours mark the groups that deeper pairs connect; each protein's deepest edges are drawn, dashed between paralogs. Click a protein or an edge. ", omitted),
    (id) => set({ protein: id, partner: null }),
    (a, b) => set({ protein: a, partner: b }),
  );
  let around = neighbourhood();
  const recolour = () => {
    const cut = depth();
    const groups = groupsAt(around.ids, around.pairs, cut);
    const marked = new Set(membersOf.get(get("module"))?.map((row) => row.protein) ?? [get("protein"), get("partner")]);
    network.cy.batch(() => {
      groups.forEach((group, index) => group.forEach((id) => network.cy.getElementById(id).data("colour", group.length > 1 ? COLOURS[index % COLOURS.length] : GREY)));
      network.cy.nodes().forEach((node) => void (marked.has(node.id()) ? node.select() : node.unselect()));
      network.cy.edges().forEach((edge) => void edge.toggleClass("hidden", edge.data("depth") <= cut));
    });
    if (Math.round(scale.invert(slider.value)) !== cut) slider.value = scale(cut);
    const count = groups.filter((group) => group.length > 1).length;
    fill(status, `> ${show(cut)}: ${count} ${count === 1 ? "group" : "groups"}`);
  };
  watch(["around"], () => {
    around = neighbourhood();
    fill(omitted, around.omitted > 0 && `${around.omitted} weaker partners are not drawn.`);
    network.draw(
      around.ids.map((id) => ({ id, label: nameOf(protein(id)), colour: GREY, size: NODE_SIZE * (id === around.id ? 1.7 : 1) })),
      drawnPairs(around.ids, around.pairs).map(({ protein_a: source, protein_b: target, depth: own, shared_family: isParalog }) => {
        const pull = Math.min(1, scale(own) / 130);
        return { source, target, depth: own, pull, width: 1 + 1.5 * pull, colour: isParalog ? COLOURS[5] : "#8a94a0", line: isParalog ? "dashed" : "solid" };
      }),
    );
    recolour();
  });
  watch(["depth", "module", "protein", "partner"], recolour);
  return network.element;
}

function networkTab() {
  const selected = () => (proteins.has(get("protein")) ? String(get("protein")) : centre());
  const panels = () => [proteins.has(get("partner")) && pairPanel(selected(), String(get("partner"))), proteinPanel(selected())];
  const side = box("stack", live(["around"], () => moduleTree(neighbourhood().ids)), live(["around", "protein", "partner"], panels), live(["around", "protein"], () => partnerTable(selected())));
  return box("split", hierarchyNetwork(), side);
}

/** @param {Row} row one with a module's id */
function showModule(row) {
  const [first] = membersOf.get(row.module) ?? [];
  showProtein(first.protein);
  set({ module: row.module, depth: first.depth });
}

/** @param {Row[]} members those of one module */
const genesByCopy = (members) =>
  d3
    .sort(d3.group(members, (row) => row.copy), ([copy]) => copy || "~")
    .map(([, own]) => own.map(nameOf).join(" "))
    .join(" | ");

function modulesTab() {
  const size = (/** @type {string} */ module) => membersOf.get(module)?.length;
  const repeats = new Set([...membersOf.values()].filter(([first]) => size(first.parent) === size(first.module)).map(([first]) => first.parent));
  const rows = [...membersOf.values()]
    .filter(([first]) => !first.only_paralogs && !repeats.has(first.module))
    .map((members) => ({ label: members[0].label, module: members[0].module, depth: members[0].depth, proteins: members.length, genes: genesByCopy(members) }));
  const caption = "Shallow modules are processes, and deep ones often complexes. Bars part the copies of a system that the genome has at several places. Those of paralogs alone are only in the tables. Click one to see its network.";
  return dataTable("Modules", d3.sort(rows, (row) => -row.depth, (row) => -row.proteins), { caption, choose: showModule, empty: "No two families stay correlated to the first cut." });
}

function enrichmentTab() {
  const rows = rowsOf("enrichment").map((row) => ({ ...row, label: membersOf.get(row.module)?.[0].label }));
  return dataTable("Enriched terms", rows, {
    columns: ["module", "label", "term_name", "term", "in_module", "module_size", "fold", "q", "genes"],
    caption: "Hypergeometric tests against all covered proteins; q is the Benjamini-Hochberg false discovery rate.",
    empty: "No term is enriched. If the annotation has no GO or KEGG terms, give some with the option “terms”.",
    choose: showModule,
  });
}

const uncharacterisedTab = () =>
  dataTable("Suggested functions", rowsOf("uncharacterised"), {
    columns: ["protein", "name", "description", "shallow_label", "deep_label", "depth", "partners"],
    caption: "Uncharacterised proteins with the labels of their modules: the shallow one suggests a process, the deep one a complex. They are leads to test.",
    empty: "No uncharacterised protein lies in a module.",
    choose: (row) => showProtein(row.protein),
  });

startPage([!facts.query && ["Modules", modulesTab], ["Network", networkTab], ["Heat map", () => live(["around"], heatMap)], ["Enrichment", enrichmentTab], ["Uncharacterised", uncharacterisedTab]]);
