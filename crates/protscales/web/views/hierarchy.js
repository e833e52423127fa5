import { neighbourhoodView } from "../genome/neighbourhood.js";
import { isProtein, isQuery, named, noProfile, protein } from "../genome/proteins.js";
import { taxaView } from "../genome/taxa.js";
import { frame, rowsOf, run, facts } from "../shell/data.js";
import { answer, box, counted, listed, nameOf, percent, show } from "../shell/dom.js";
import { startPage } from "../shell/page.js";
import { proteinSearch } from "../shell/search.js";
import { get, live, set } from "../shell/state.js";
import { dataTable } from "../shell/table.js";
import { groupNames, hierarchyNetwork } from "./hierarchy/graph.js";
import { ASKED, ask, askedModule, askedProtein, centre, deepPairs, depth, focus, leafOf, modules, modulesOf, submodules } from "./hierarchy/model.js";
import { genesByCopy, moduleMap, moduleTree } from "./hierarchy/nesting.js";
import { heatMap, pairPanel, partnerTable, proteinPanel } from "./hierarchy/panels.js";

const { results } = run.record;
/** The tabs that follow what is asked for. From any other, a choice leads to the network. */
const FOLLOWING = ["Network", "Taxa", "Gene order", "Heat map"];

/** @param {string} id */
const showProtein = (id) => ask({ tab: FOLLOWING.includes(get("tab") ?? "") ? get("tab") : "Network", protein: id, around: isQuery ? null : id });
/** @param {Row} row */
const showModule = (row) => ask({ tab: "Network", module: row.module });

/** Shows a protein that was searched for, or says why it cannot. @param {Row} row */
function open(row) {
  if (!row.covered) return noProfile(row);
  if (!leafOf.has(row.protein)) return `${nameOf(row)} has a profile, but is not in this hierarchy, since it does not occur with the query. Run a query for it to see its partners.`;
  showProtein(row.protein);
  return modulesOf(row.protein).length ? undefined : `${nameOf(row)} has a profile, but is in no module.`;
}

function networkAnswer() {
  const [module, id] = [askedModule(), centre()];
  if (module) return `Module ${module.module}, ${module.label}, has ${counted(module.ids.length, "protein")} that vary together across genomes beyond depth ${show(module.depth)}.`;
  if (isQuery && !facts.queries.length) return `${facts.remarks.join(" ")} ${counted(leafOf.size, "protein")} that it has would occur with it.`;
  const tightest = modulesOf(id).findLast((own) => !own.only_paralogs);
  const others = (tightest?.ids ?? []).filter((/** @type {string} */ own) => own !== id).map(named);
  const company = others.length > 6 ? `${others.length} others (${tightest?.label})` : listed(others);
  return `${counted(deepPairs([id], 1).length, "protein")} of this genome occur together with ${named(id)} across ${counted(facts.genomes, "reference genome")}. ${tightest ? `Its tightest module joins it with ${company}.` : "It is in no module."}`;
}

function networkTab() {
  if (!leafOf.size) return answer(facts.remarks.join(" "), " None of its proteins occurs together with that across genomes.");
  const panels = () => [isProtein(get("partner")) && pairPanel(askedProtein(), String(get("partner"))), proteinPanel(askedProtein())];
  const side = box("stack", live(["around", "module"], moduleTree), live(ASKED, panels), live(["around", "module", "protein"], () => partnerTable(askedProtein())));
  return [live(["around", "module"], () => answer(networkAnswer())), box("split", hierarchyNetwork(), side)];
}

const taxaTab = () => live(ASKED, () => taxaView(focus(), (a, b) => set({ protein: a, partner: b })));

const geneOrderTab = () =>
  live([...ASKED, "depth"], () => {
    const groups = groupNames([...leafOf.keys()], depth());
    const choose = (/** @type {string} */ id) => (leafOf.has(id) ? showProtein(id) : set({ protein: id, partner: null }));
    return neighbourhoodView(focus(), `colours are the modules at depth ${show(depth())}`, (id) => groups.get(id), choose);
  });

function overviewTab() {
  /** @param {string} parent @returns {Row[]} */
  const below = (parent) => submodules(parent).flatMap((module) => [module, ...below(module.module)]);
  const all = below("").filter((module) => !module.only_paralogs);
  const rows = all.map((module) => ({ label: module.label, module: module.module, depth: module.depth, proteins: module.ids.length, genes: genesByCopy(module), ids: module.ids.join(" ") }));
  const members = new Set(all.flatMap((module) => module.ids)).size;
  return [
    answer(`${show(results.covered)} of the ${counted(results.proteins, "protein")} have a profile across ${counted(facts.genomes, "reference genome")}, and ${show(members)} of them lie in ${counted(all.length, "nested module")}: groups that are gained and lost together. Shallow modules are processes, and deep ones often complexes.`),
    moduleMap(),
    dataTable("Modules", d3.sort(rows, (row) => -row.depth, (row) => -row.proteins), {
      columns: ["label", "module", "depth", "proteins", "genes"],
      caption: "Bars part the copies of a system that the genome has at several places. Modules of paralogs alone are only under Tables.",
      choose: showModule,
      current: [["module"], (row) => row.module === get("module")],
      empty: "No two families stay correlated to the first cut.",
    }),
  ];
}

function enrichmentTab() {
  /** @type {Row[]} */
  const rows = rowsOf("enrichment").map((row) => ({ ...row, label: modules.get(row.module)?.label }));
  return [
    answer(`${show(new Set(rows.map((row) => row.module)).size)} of ${counted(modules.size, "module")} hold more proteins of some known term or pathway than chance would give.`),
    dataTable("Enriched terms", rows, {
      columns: ["module", "label", "term_name", "term", "in_module", "module_size", "fold", "q", "genes"],
      empty: "No term is enriched. If the annotation has no GO or KEGG terms, give some with the option “terms”.",
      choose: showModule,
      current: [["module"], (row) => row.module === get("module")],
    }),
  ];
}

function suggestionsTab() {
  const fresh = rowsOf("uncharacterised").filter((row) => row.suggestion && !row.repeats_annotation);
  const [made, right] = results.suggestion_test?.confident ?? [];
  const [best] = fresh;
  return [
    answer(
      `${counted(fresh.length, "uncharacterised protein")} here get a suggestion that their annotation does not already imply.`,
      best && ` The strongest is “${best.suggestion}” for ${nameOf(protein(best.protein))}.`,
      made > 0 && ` When the annotation of known proteins was hidden, ${percent(right / made)} of the ${show(made)} suggestions with a confidence of 0.5 or more were right. Unknown proteins are likely harder.`,
    ),
    dataTable("Suggested functions", frame("uncharacterised"), {
      columns: ["protein", "name", "description", "suggestion", "confidence", "partners", "neighbours", "deep_label", "repeats_annotation"],
      empty: "No uncharacterised protein has partners of known function.",
      choose: (row) => showProtein(row.protein),
      current: [["protein"], (row) => row.protein === get("protein")],
    }),
  ];
}

startPage(
  [!isQuery && ["Overview", overviewTab], ["Network", networkTab], ["Taxa", taxaTab], ["Gene order", geneOrderTab], ["Heat map", () => live(["around", "module"], heatMap)], ["Enrichment", enrichmentTab], ["Suggested functions", suggestionsTab]],
  proteinSearch(() => rowsOf("genome"), open),
);
