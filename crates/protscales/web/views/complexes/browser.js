import { BLUE, GREEN, GREY, INK, ORANGE } from "../../shell/colours.js";
import { cellAt, columnOf, frame, once, pairsTouching, rowsOf, run } from "../../shell/data.js";
import { answer, box, card, counted, el, listed, nameOf, part, show } from "../../shell/dom.js";
import { network } from "../../shell/network.js";
import { proteinSearch } from "../../shell/search.js";
import { get, live, set } from "../../shell/state.js";
import { dataTable } from "../../shell/table.js";

const MOST_EDGES = 1500;
const MOST_PROTEINS = 400;

const membersOf = d3.group(rowsOf("modules"), (row) => row.module);
const descriptions = new Map(rowsOf("proteins").map((row) => [row.protein, row.description]));
const { coexpression_threshold: threshold, proteins_in_modules: inModules } = run.record.results;

/** An edge without levels has `null`, which would compare as zero. @param {Row} edge */
const isCoexpressed = (edge) => typeof threshold === "number" && typeof edge.coexpression === "number" && edge.coexpression > threshold;

/** @param {string} module @param {string | null} protein */
const showModule = (module, protein = null) => set({ tab: null, module, protein, partner: null, "detail.": null });

/** The module that was chosen, or else the most confident that is more than a few proteins. */
function currentMembers() {
  const all = [...membersOf.values()];
  return membersOf.get(get("module")) ?? all.find((members) => members.length > 4) ?? all[0];
}

/** The strongest first. @param {Row[]} members @returns {Row[]} */
function edgesOf(members) {
  const names = new Map(members.map((row) => [row.protein, nameOf(row)]));
  const edges = pairsTouching("edges", [...names.keys()], 2);
  return d3.sort(edges.map((edge) => ({ pair: `${names.get(edge.protein_a)} and ${names.get(edge.protein_b)}`, weight: edge.confidence, ...edge })), (edge) => -edge.weight);
}

/** @param {Row} edge */
const isChosen = (edge) => [edge.protein_a, edge.protein_b].every((id) => [get("protein"), get("partner")].includes(id));

/** @param {Row[]} all @param {Row[]} allEdges */
function moduleNetwork(all, allEdges) {
  const members = all.length > MOST_PROTEINS ? d3.sort(all, (row) => -row.degree).slice(0, MOST_PROTEINS) : all;
  const ids = new Set(members.map((row) => row.protein));
  const edges = allEdges.filter((edge) => ids.has(edge.protein_a) && ids.has(edge.protein_b)).slice(0, MOST_EDGES);
  /** @type {(KeyEntry | false)[]} */
  const key = [
    members.some((row) => row.essential === "yes") && { name: "essential", colour: ORANGE },
    Boolean(get("protein")) && { name: "selected", colour: INK, shape: "ring" },
    edges.some(isCoexpressed) && { name: `co-expressed (r > ${show(threshold)})`, colour: GREEN, shape: "line" },
    edges.some((edge) => edge.clustered === false) && { name: "too weak to cluster", colour: GREY, shape: "dashes" },
  ];
  const legend = `Shown are ${part(members.length, all.length, "best connected", "protein")}, and ${part(edges.length, allEdges.length, "strongest", "edge")}. Large proteins are hubs, and thicker edges are stronger.`;
  return network(`${all[0].module}: ${all[0].label}`, legend, {
    dots: members.map((row) => ({ id: row.protein, label: nameOf(row), colour: row.essential === "yes" ? ORANGE : BLUE, isLarge: row.hub, isChosen: [get("protein"), get("partner")].includes(row.protein) })),
    lines: edges.map((edge) => {
      const strength = edge.weight / edges[0].weight;
      return { source: edge.protein_a, target: edge.protein_b, colour: isCoexpressed(edge) ? GREEN : GREY, width: 0.7 + 2.3 * strength, pull: 0.5 * strength, isDashed: edge.clustered === false, isChosen: isChosen(edge), title: `${edge.pair}: ${show(edge.weight)}` };
    }),
    key: key.filter((entry) => entry !== false),
    onDot: (id) => set({ protein: id, partner: null }),
    onLine: (a, b) => set({ protein: a, partner: b }),
  });
}

/** What an edge rests on. @param {Row} edge */
function edgeCard(edge) {
  const sources = rowsOf("weights").filter((row) => `,${edge.sources},`.includes(`,${row.source},`)).map((row) => `${row.source} (weight ${row.weight.toFixed(2)})`);
  const sentences = [
    sources.length ? `This pair is reported by ${listed(sources)}. That gives it a confidence of ${edge.weight.toFixed(2)}, on a scale from 0 to 1.` : `The network gives this pair a weight of ${show(edge.weight)}.`,
    edge.clustered === false && "It was too weak to be used, so other pairs brought the two into one module.",
    typeof edge.coexpression === "number" && `Their expression correlates at ${edge.coexpression.toFixed(2)}, which ${isCoexpressed(edge) ? "counts" : "does not count"} as co-expressed.`,
  ];
  return card(edge.pair, null, el("p", {}, sentences.filter(Boolean).join(" ")));
}

function moduleDetails() {
  const members = currentMembers();
  const edges = edgesOf(members);
  const rows = members.map((row) => ({ ...row, description: descriptions.get(row.protein) }));
  return [
    live(["protein", "partner"], () => [moduleNetwork(members, edges), edges.filter(isChosen).map(edgeCard)]),
    dataTable("Proteins", rows, { id: "detail.proteins", columns: ["protein", "name", "description", "degree", "hub", "essential"], page: 10, choose: (row) => set({ protein: row.protein, partner: null }), current: [["protein"], (row) => row.protein === get("protein")] }),
    dataTable("Edges", edges, { id: "detail.edges", columns: ["pair", "weight", "sources", "coexpression"], page: 10, choose: (edge) => set({ protein: edge.protein_a, partner: edge.protein_b }), current: [["protein", "partner"], isChosen] }),
  ];
}

function modulesTab() {
  if (!membersOf.size) return answer("No two proteins form a module. Give more or stronger evidence, or a lower inflation.");
  const modules = [...membersOf].map(([module, members]) => {
    const { label, confidence, new: isNew } = members[0];
    return { module, label, size: members.length, confidence, ...(isNew === undefined ? {} : { new: isNew }), genes: members.map(nameOf).join(" "), ids: members.map((row) => row.protein).join(" ") };
  });
  const fresh = modules.filter((module) => module.new).length;
  return [
    answer(`${counted(inModules, "protein")} form ${counted(modules.length, "module")}: groups that are linked more with each other than with the rest.${fresh ? ` ${show(fresh)} of them match no known complex.` : ""}`),
    box("grid", box("stack", dataTable("Modules", modules, { columns: ["module", "label", "size", "confidence", "new", "genes"], caption: "The most confident come first.", page: 15, choose: (row) => showModule(row.module), current: [["module"], (row) => row.module === currentMembers()[0].module] })), live(["module"], moduleDetails)),
  ];
}

/** The proteins of the modules, and then the others of the sources. */
function searchable() {
  const others = ["a", "b"].flatMap((end) => {
    const [ids, names] = ["protein", "name"].map((own) => columnOf(frame("network"), `${own}_${end}`));
    const first = new Map(ids.cells.map((code, row) => [code, row]));
    return [...first].map(([code, row]) => ({ protein: ids.levels[code], name: cellAt(names, row) }));
  });
  return d3.groups([...rowsOf("proteins"), ...others], (row) => row.protein).map(([, [row]]) => row);
}

const moduleSearch = () =>
  proteinSearch(once(searchable), (/** @type {Row} */ row) => (row.module ? void showModule(row.module, row.protein) : `${nameOf(row)} is in the sources, but in no module.`), frame("network").rows ? "is in none of the sources" : "is in no module");

export { moduleSearch, modulesTab, showModule };
