// The proteins of the genome that a report is of.
import { facts, once, rowsOf } from "../shell/data.js";
import { card, databaseLinks, factList, nameOf, note } from "../shell/dom.js";

const byId = once(() => new Map(rowsOf("genome").map((row) => [row.protein, row])));

/** @param {string} id @returns {Row} */
const protein = (id) => byId().get(id) ?? { protein: id };

/** @param {string | null} id */
const isProtein = (id) => byId().has(id);

/** @param {string} id @returns {string} */
const named = (id) => nameOf(protein(id));

/** @param {Row} row */
const noProfile = (row) =>
  `${nameOf(row)} is in this genome, but has no profile: ${facts.isOfSequences ? "too few references have an ortholog of it" : "the model has none of its families"}.`;

/** @param {string} id @param {Child} tools @param {[string, Child][]} more */
function proteinCard(id, tools, more) {
  const row = protein(id);
  const remarks = facts.queries?.includes(id) ? facts.remarks : [];
  return card(nameOf(row), tools, factList([["id", id], ["description", row.description], ["families", row.families], ...more, ["links", databaseLinks(row)]]), remarks.map((/** @type {string} */ own) => note(own.replace(/`(\w+)`/g, "“$1”"))));
}

export { isProtein, named, noProfile, protein, proteinCard };
