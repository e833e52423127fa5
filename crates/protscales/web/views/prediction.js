import { facts, pairsByProtein, partnerOf, rowsOf, run } from "../shell/data.js";
import { COLOURS, GREY, box, card, databaseLinks, factList, nameOf, note } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { networkCard } from "../shell/network.js";
import { startPage } from "../shell/page.js";
import { get, live, proteinSearch, set, watch } from "../shell/state.js";
import { dataTable } from "../shell/table.js";

const MOST_PARTNERS = 40;
/** @type {Row} */
const CLASS_COLOURS = { direct: COLOURS[5], indirect: COLOURS[0], none: GREY };

const proteins = d3.index(rowsOf("proteins"), (row) => row.protein);
/** The columns of evidence that this run has, with short names for a narrow table. */
const evidenceColumns = Object.entries({ cooccurrence: "co-occur", gene_order: "order", known_binding: "known", shared_terms: "terms", shared_names: "names" }).filter(([column]) =>
  rowsOf("interactions").some((pair) => Number.isFinite(pair[column])),
);
const shortEvidence = (/** @type {Row} */ pair) => Object.fromEntries(evidenceColumns.map(([column, short]) => [short, pair[column]]));
const pairsOf = pairsByProtein(rowsOf("interactions"));
const protein = (/** @type {string} */ id) => proteins.get(id) ?? { protein: id };
/** @returns {string} */
const current = () => (proteins.has(get("protein")) ? String(get("protein")) : (facts.query ?? rowsOf("interactions")[0].protein_a));
const choose = (/** @type {string} */ id) => set({ tab: null, protein: id });

function partnerNetwork() {
  const caption = note("Orange edges are called direct and blue ones indirect; thicker ones are more probable. Click a protein to move to it.");
  const network = networkCard("Partners", proteinSearch(rowsOf("proteins"), choose), caption, choose);
  watch(["protein"], () => {
    const id = current();
    const own = (pairsOf.get(id) ?? []).slice(0, MOST_PARTNERS);
    const ids = new Set([id, ...own.map((pair) => partnerOf(pair, id))]);
    const pairs = [...ids].flatMap((other) => (pairsOf.get(other) ?? []).filter((pair) => pair.protein_a === other && ids.has(pair.protein_b)));
    network.draw(
      [...ids].map((other) => ({ id: other, label: nameOf(protein(other)), colour: other === id ? "#1c2430" : "#8a94a0", size: other === id ? 32 : 18 })),
      pairs.map((pair) => ({ source: pair.protein_a, target: pair.protein_b, colour: CLASS_COLOURS[pair.class], width: 0.3 + 2.5 * pair.probability, line: "solid", pull: pair.probability / 2 + pair.p_direct / 2 })),
    );
  });
  return network.element;
}

function evidence() {
  const id = current();
  const row = protein(id);
  const paralogs = rowsOf("paralogs").filter((pair) => pair.protein_a === id || pair.protein_b === id);
  const partners = (pairsOf.get(id) ?? []).map((pair) => ({ partner: nameOf(protein(partnerOf(pair, id))), ...pair, ...shortEvidence(pair), its_rank: pair.protein_a === id ? pair.rank_b : pair.rank_a }));
  return [
    card(nameOf(row), null, factList([["id", id], ["description", row.description], ["families", row.families], ["paralogs", paralogs.map((pair) => nameOf(protein(partnerOf(pair, id)))).join(", ")], ["links", databaseLinks(row)]])),
    dataTable("Evidence", partners, {
      columns: ["partner", "class", "probability", "p_direct", ...evidenceColumns.map(([, short]) => short), "its_rank"],
      caption: `The evidence runs from 0 to 1: co-occurrence across genomes, gene order, known binding, and shared terms and names. It is blank where a protein lacks it. Its rank is where ${nameOf(row)} stands among that partner's own.`,
      empty: `No partner is listed for it${row.covered ? "" : ", and the model has none of its families"}. A query for it lists the likeliest partners of any protein.`,
      page: 12,
      choose: (pair) => choose(partnerOf(pair, id)),
    }),
    id === facts.query && facts.queryWarning && note(facts.queryWarning),
    facts.provenance && note(facts.provenance),
  ];
}

function pairsTab() {
  const { scores, scored_on: scoredOn } = run.record.parameters.classifier;
  const histogram = figure("Probabilities of the listed pairs", null, {
    key: ["indirect", "direct", "none"].filter((name) => rowsOf("interactions").some((pair) => pair.class === name)),
    height: 240,
    x: { label: "probability of any interaction" },
    y: { label: "pairs", grid: true },
    marks: [Plot.rectY(rowsOf("interactions"), { ...Plot.binX({ y: "count" }, { x: "probability", thresholds: 30 }), fill: "class" })],
  });
  const columns = ["protein_a", "name_a", "name_b", "class", "probability", "p_direct", ...evidenceColumns.map(([column]) => column), "genes_apart", "depth", "rank_a", "rank_b"];
  return [
    box("grid", histogram, dataTable("How far to trust them", scores, { caption: `Measured in training, on ${scoredOn}. Benchmarks are incomplete, so true precision is likely higher.` })),
    dataTable("Interactions", rowsOf("interactions"), { columns, choose: (pair) => choose(pair.protein_a) }),
  ];
}

const nothing = () => card("Partners", null, note("No pair was called direct or indirect. The option “top” lists the most probable pairs whatever their class."));
const hasPairs = rowsOf("interactions").length > 0;
startPage([["Partners", hasPairs ? () => box("grid", partnerNetwork(), live(["protein"], evidence)) : nothing], hasPairs && ["All pairs", pairsTab]]);
