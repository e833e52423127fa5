// What a predicted pair rests on, in plain words.
import { named, protein } from "../../genome/proteins.js";
import { pairSupport } from "../../genome/taxa.js";
import { run } from "../../shell/data.js";
import { card, counted, el, factList, percent, show } from "../../shell/dom.js";
import { set } from "../../shell/state.js";

const trainedOn = run.record.parameters.classifier.trained_on ?? "the classifier's training genome";
/** @type {Row} */
const CALLS = { direct: "It is called direct: a candidate for binding.", indirect: "It is called indirect: a candidate for the same process.", none: "That is too low for a call." };

/** @param {number | null | undefined} value @param {(value: number) => string} say */
const ifKnown = (value, say) => typeof value === "number" && say(value);

/** @param {number} value @param {string} what */
const likeness = (value, what) => (value > 0 ? `Their ${what} are ${value > 0.5 ? "much" : "partly"} alike (${value.toFixed(2)} of 1).` : `Their ${what} have nothing rare in common.`);

/** @param {Row} pair */
function pairCard(pair) {
  const [a, b] = [pair.protein_a, pair.protein_b].map(named);
  const distance = pair.genes_apart === 1 ? "The genes are adjacent" : pair.genes_apart ? `The genes lie ${counted(pair.genes_apart, "gene")} apart` : "The genes lie far apart";
  const goTo = (/** @type {string} */ tab) => el("button", { onclick: () => set({ tab }) }, tab);
  return card(
    `${a} and ${b}`,
    [goTo("Taxa"), goTo("Gene order")],
    el("p", {}, "The chance that they bind is ", el("strong", {}, percent(pair.p_direct)), ". The chance that they work together in any way, by binding or not, is ", el("strong", {}, percent(pair.probability)), `. ${CALLS[pair.class]}`),
    factList([
      ["proteins", [pair.protein_a, pair.protein_b].filter((id) => protein(id).description).map((id) => `${named(id)}: ${protein(id).description.replace(/\.$/, "")}.`).join(" ")],
      ["families across genomes", ifKnown(pair.cooccurrence, (own) => `Their co-occurrence alone gives a chance of ${percent(own)} for any link.`)],
      ["sequences across genomes", ifKnown(pair.sequence_cooccurrence, (own) => `Their sequence profiles alone give a chance of ${percent(own)} for any link.`)],
      ["gains and losses", pairSupport([pair.protein_a, pair.protein_b])],
      ["this genome", ifKnown(pair.gene_order, (own) => `${distance}${own > 0 ? `, and share an operon with a chance of ${percent(own)}` : ""}.`)],
      ["sequences", pair.homology > 0 && "They are distant homologs, which makes their profiles alike whatever they do."],
      ["known binding", pair.known_binding > 0 && `Proteins of these families bind in ${trainedOn}.`],
      ["annotation", [ifKnown(pair.shared_terms, (own) => likeness(own, "GO terms and pathways")), ifKnown(pair.shared_names, (own) => likeness(own, "names or descriptions"))].filter(Boolean).join(" ")],
      ["rank", `${b} is number ${show(pair.rank_a)} among the partners of ${a}, and ${a} is number ${show(pair.rank_b)} among those of ${b}.`],
    ]),
  );
}

export { pairCard };
