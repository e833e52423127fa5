import { rowsOf, run } from "../../shell/data.js";
import { COLOURS, GREY, box, card, nameOf, note, show } from "../../shell/dom.js";
import { networkCard } from "../../shell/network.js";
import { get, live, set, watch } from "../../shell/state.js";
import { dataTable } from "../../shell/table.js";

const MOST_EDGES = 1500;

const membersOf = d3.group(rowsOf("modules"), (row) => row.module);
const descriptions = new Map(rowsOf("proteins").map((row) => [row.protein, row.description]));
const threshold = run.record.results.coexpression_threshold;

/** An edge without levels has `null`, which would compare as zero. @param {Row} edge */
const isCoexpressed = (edge) => typeof threshold === "number" && typeof edge.coexpression === "number" && edge.coexpression > threshold;

/** The module that was chosen, or else the most confident that is more than a few proteins. */
function currentMembers() {
  const all = [...membersOf.values()];
  return membersOf.get(get("module")) ?? all.find((members) => members.length > 4) ?? all[0];
}

/** @param {Row[]} members */
function edgesOf(members) {
  const names = new Map(members.map((row) => [row.protein, nameOf(row)]));
  const edges = rowsOf("edges").filter((edge) => names.has(edge.protein_a) && names.has(edge.protein_b));
  /** @type {Row[]} */
  const named = edges.map((edge) => ({ ...edge, pair: `${names.get(edge.protein_a)}–${names.get(edge.protein_b)}`, weight: edge.confidence ?? edge.weight }));
  return d3.sort(named, (edge) => -edge.weight);
}

function moduleNetwork() {
  const caption = note(
    "Large proteins are hubs",
    "essential" in currentMembers()[0] ? ", and orange ones are essential." : ".",
    " Thicker edges are more confident",
    "clustered" in (rowsOf("edges")[0] ?? {}) ? "; dashed ones were too weak to cluster." : ".",
    typeof threshold === "number" && ` Green edges are co-expressed (r > ${show(threshold)}).`,
  );
  const heading = live(["module"], () => `${currentMembers()[0].module}: ${currentMembers()[0].label}`);
  const network = networkCard("Module", heading, caption, () => {});
  watch(["module"], () => {
    const edges = edgesOf(currentMembers()).slice(0, MOST_EDGES);
    network.draw(
      currentMembers().map((row) => ({ id: row.protein, label: nameOf(row), colour: COLOURS[row.essential === "yes" ? 1 : 0], size: row.hub ? 36 : 20 })),
      edges.map((edge) => ({
        source: edge.protein_a,
        target: edge.protein_b,
        colour: isCoexpressed(edge) ? COLOURS[2] : GREY,
        width: 1 + (3 * edge.weight) / edges[0].weight,
        line: edge.clustered === false ? "dashed" : "solid",
        pull: (0.5 * edge.weight) / edges[0].weight,
      })),
    );
  });
  return network.element;
}

function moduleDetails() {
  const [members, edges] = [currentMembers(), edgesOf(currentMembers())];
  /** @type {Row[]} */
  const rows = members.map((row) => ({ ...row, description: descriptions.get(row.protein) }));
  const among = (/** @type {string[]} */ columns, /** @type {Row} */ row = {}) => columns.filter((column) => column in row);
  return box(
    "grid",
    dataTable("Proteins", rows, { columns: among(["protein", "name", "description", "degree", "hub", "essential"], rows[0]), page: 10 }),
    dataTable("Edges", edges, { columns: among(["pair", "weight", "sources", "coexpression"], edges[0]), page: 10 }),
  );
}

function modulesTab() {
  if (!membersOf.size) return card("Modules", null, note("No two proteins form a module. Give more or stronger evidence, or a lower inflation."));
  const modules = [...membersOf].map(([module, members]) => {
    const { label, confidence, new: isNew } = members[0];
    return { module, label, size: members.length, confidence, ...(isNew === undefined ? {} : { new: isNew }), proteins: members.map(nameOf).join(" ") };
  });
  const list = dataTable("Modules", modules, { caption: "The most confident come first. Filter by any gene or word.", page: 10, choose: (row) => set({ module: row.module }) });
  return [box("grid", list, moduleNetwork()), live(["module"], moduleDetails)];
}

export { modulesTab };
