import { neighbourhoodView } from "../genome/neighbourhood.js";
import { CLOSEST, introduced, isProtein, isQuery, named, noProfile, pairFocus, protein, proteinCard } from "../genome/proteins.js";
import { taxaView } from "../genome/taxa.js";
import { INK, MEANINGS, SLATE } from "../shell/colours.js";
import { cellAt, columnOf, facts, frame, pairsTouching, partnerOf, rowsOf, run } from "../shell/data.js";
import { answer, box, counted, link, listed, nameOf, note, part, percent, show } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { network } from "../shell/network.js";
import { startPage } from "../shell/page.js";
import { proteinSearch } from "../shell/search.js";
import { get, live, set } from "../shell/state.js";
import { dataTable } from "../shell/table.js";
import { pairCard } from "./prediction/evidence.js";

const MOST_PARTNERS = 40;
const BINS = 25;
const ASKED = ["protein", "partner"];
const CLASSES = ["direct", "indirect", "none"];

const interactions = frame("interactions");
const { results, parameters } = run.record;
/** The columns of evidence that this run has. */
const evidence = () => ["cooccurrence", "sequence_cooccurrence", "gene_order", "known_binding", "shared_terms", "shared_names"].filter((name) => columnOf(interactions, name).cells.some((cell) => cell !== null));

/** @returns {string} */
const current = () => (isProtein(get("protein")) ? get("protein") : (facts.queries?.[0] ?? cellAt(columnOf(interactions, "protein_a"), 0))) ?? "";
/** @param {string} id */
const pairsOf = (id) => pairsTouching("interactions", [id], 1);
/** @param {string} id @param {string | null} partner */
const choose = (id, partner = null) => set({ tab: ["Taxa", "Gene order"].includes(get("tab") ?? "") ? get("tab") : null, protein: id, partner, ...(id === current() ? {} : { "detail.": null }) });

/** In a query's report, a partner has only its pair with the query, so that is what opens. @param {string} id */
function visit(id) {
  const [pair] = isQuery && !facts.queries.includes(id) ? pairsOf(id) : [];
  if (pair) choose(partnerOf(pair, id), id);
  else choose(id);
}

/** Shows a protein that was searched for, or says why it cannot. @param {Row} row */
function open(row) {
  const isListed = pairsOf(row.protein).length > 0;
  if (isListed || !isQuery) visit(row.protein);
  if (isListed) return undefined;
  const why = isQuery ? "is not among the partners that this report holds" : "has no listed partner";
  return `${row.covered ? `${nameOf(row)} has a profile, but ${why}.` : noProfile(row)} Run a query for it to see its likeliest partners.`;
}

/** @param {string} id @param {Row[]} own its pairs */
function partnerNetwork(id, own) {
  const ids = [id, ...own.slice(0, MOST_PARTNERS).map((pair) => partnerOf(pair, id))];
  const pairs = pairsTouching("interactions", ids, 2);
  const legend = `Shown are ${part(ids.length - 1, own.length, "likeliest", "listed partner")}. Thicker edges are more probable.${isQuery ? " The report holds only the pairs of the query, so edges between its partners are not known." : ""}`;
  return live(["partner"], () =>
    network(`Partners of ${named(id)}`, legend, {
      dots: ids.map((other) => ({ id: other, label: named(other), colour: other === id ? INK : SLATE, isLarge: other === id, isChosen: other === get("partner") })),
      lines: pairs.map(({ protein_a: source, protein_b: target, class: call, probability, p_direct }) => ({
        source,
        target,
        colour: MEANINGS[call],
        width: 1.2 + 2.5 * probability,
        pull: probability / 2 + p_direct / 2,
        isChosen: [source, target].every((end) => [id, get("partner")].includes(end)),
        title: `${named(source)} and ${named(target)}: binding ${percent(p_direct)}, any link ${percent(probability)}`,
      })),
      key: CLASSES.filter((call) => pairs.some((pair) => pair.class === call)).map((call) => ({ name: call === "none" ? "not called" : `called ${call}`, colour: MEANINGS[call], shape: "line" })),
      onDot: visit,
      onLine: (a, b) => (b === id ? choose(b, a) : choose(a, b)),
    }),
  );
}

function partnersTab() {
  const id = current();
  if (!id) return answer(isQuery ? facts.remarks.join(" ") : "No pair was called direct or indirect. The option “top” lists the most probable pairs, whatever their class.");
  const own = pairsOf(id);
  const rows = own.map((pair) => ({ partner: named(partnerOf(pair, id)), description: protein(partnerOf(pair, id)).description, protein: partnerOf(pair, id), ...pair }));
  const paralogs = pairsTouching("paralogs", [id], 1).map((pair) => named(partnerOf(pair, id)));
  const chosenPair = () => own.find((pair) => partnerOf(pair, id) === get("partner")) ?? own[0];
  const best = own.slice(0, 3).map((pair) => `${introduced(partnerOf(pair, id))} (${percent(pair.probability)})`);
  return [
    answer(own.length ? `The likeliest partners of ${named(id)}, with the chance that each works with it, are ${listed(best)}.` : `${named(id)} has no listed partner. A query for it ranks the partners of any protein.`, " ", isQuery && facts.queries.length > 1 && ["Other queries: ", facts.queries.filter((/** @type {string} */ other) => other !== id).map((/** @type {string} */ other) => [link(named(other), () => choose(other)), " "])]),
    box("split", partnerNetwork(id, own), box("stack", live(["partner"], () => chosenPair() && pairCard(chosenPair())), proteinCard(id, null, [["paralogs", paralogs.length > 0 && `${paralogs.join(", ")} (not scored)`]]))),
    dataTable("Evidence", rows, {
      id: "detail.partners",
      columns: ["partner", "description", "class", "probability", "p_direct", ...evidence(), "genes_apart"],
      caption: "Each line of evidence runs from 0 to 1, and is empty where a protein lacks it. Click a partner to read its evidence.",
      empty: "No partner is listed.",
      page: 15,
      choose: (row) => choose(id, row.protein),
      current: [["partner"], (row) => row.protein === partnerOf(chosenPair(), id)],
    }),
    facts.provenance && note(facts.provenance),
  ];
}

/** @returns {Focus} */
function focus() {
  const [id, partner] = [current(), get("partner") ?? ""];
  if (isProtein(partner)) return pairFocus(id, partner);
  return { kind: "protein", title: `${named(id)} and its likeliest partners`, ids: id ? [id, ...pairsOf(id).slice(0, CLOSEST).map((pair) => partnerOf(pair, id))] : [] };
}

function geneOrderTab() {
  const id = current();
  const calls = new Map(pairsOf(id).map((pair) => [partnerOf(pair, id), pair.class === "none" ? "listed, but not called" : pair.class]));
  return neighbourhoodView(focus(), `colours say how each pair with ${named(id)} is called`, (other) => calls.get(other), visit);
}

function histogram() {
  const [{ cells: chances }, { cells: codes, levels }] = ["probability", "class"].map((name) => columnOf(interactions, name));
  const counts = levels.map(() => new Uint32Array(BINS));
  chances.forEach((chance, row) => counts[codes[row]][Math.min(BINS - 1, Math.floor(chance * BINS))]++);
  const bins = levels.flatMap((call, code) => Array.from(counts[code], (pairs, bin) => ({ call, pairs, from: bin / BINS, to: (bin + 1) / BINS })));
  return figure("Probabilities of the listed pairs", "Most candidates are less likely than not.", {
    key: CLASSES.filter((call) => levels.includes(call)),
    height: 200,
    x: { label: "chance of any link" },
    y: { label: "pairs", grid: true },
    marks: [Plot.rectY(bins, { x1: "from", x2: "to", y: "pairs", fill: "call", inset: 0.5, tip: true })],
  });
}

function pairsTab() {
  const { scores, scored_on: scoredOn } = parameters.classifier;
  const columns = ["protein_a", "name_a", "protein_b", "name_b", "class", "probability", "p_direct", ...evidence(), "genes_apart"];
  const isChosen = (/** @type {Row} */ pair) => [pair.protein_a, pair.protein_b].every((id) => ASKED.map(get).includes(id));
  return [
    answer(`Of ${counted(interactions.rowsInFile ?? 0, "listed pair")}, ${show(results.direct)} are called direct and ${show(results.indirect)} indirect. ${show(results.covered)} of the ${counted(results.proteins, "protein")} have a profile across genomes. A call is a candidate to test.`),
    box("grid", histogram(), dataTable("How far to trust them", scores, { caption: `Measured in training, on ${scoredOn}. Benchmarks are incomplete, so true precision is likely higher.`, meanings: { class: "Direct calls, or calls of any link." } })),
    dataTable("Interactions", interactions, { columns, choose: (pair) => (facts.queries?.includes(pair.protein_b) ? choose(pair.protein_b, pair.protein_a) : choose(pair.protein_a, pair.protein_b)), current: [ASKED, isChosen] }),
  ];
}

startPage(
  [["Partners", () => live(["protein"], partnersTab)], ["Taxa", () => live(ASKED, () => taxaView(focus(), choose))], ["Gene order", () => live(ASKED, geneOrderTab)], interactions.rows > 0 && ["All pairs", pairsTab]],
  proteinSearch(() => rowsOf("genome"), open),
);
