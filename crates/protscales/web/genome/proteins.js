// The proteins of the genome that a report is of.
import { facts, once, rowsOf } from "../shell/data.js";
import { card, databaseLinks, factList, nameOf, runNote } from "../shell/dom.js";

/** The partners that go with a protein into the views of evidence. */
const CLOSEST = 12;
const isQuery = Array.isArray(facts.queries);

const byId = once(() => new Map(rowsOf("genome").map((row) => [row.protein, row])));

/** @param {string} id @returns {Row} */
const protein = (id) => byId().get(id) ?? { protein: id };

/** @param {string | null} id */
const isProtein = (id) => byId().has(id);

/** @param {string} id @returns {string} */
const named = (id) => nameOf(protein(id));

/** A protein's gene name, or else its id with what it does. @param {string} id @returns {string} */
const introduced = (id) => (protein(id).name || !protein(id).description ? named(id) : `${id} “${protein(id).description.replace(/^(.{60}).+/s, "$1…")}”`);

/** @param {string} a @param {string} b @returns {Focus} */
const pairFocus = (a, b) => ({ kind: "pair", title: `${named(a)} and ${named(b)}`, ids: [a, b] });

/** @param {Row} row */
const noProfile = (row) =>
  `${nameOf(row)} is in this genome, but has no profile: ${facts.isOfSequences ? "too few references have an ortholog of it" : "the model has none of its families"}.`;

/** @param {string} id @param {Child} tools @param {[string, Child][]} more */
function proteinCard(id, tools, more) {
  const row = protein(id);
  const isOfAnother = (/** @type {string} */ remark) => facts.queries.some((/** @type {string} */ other) => other !== id && remark.startsWith(`${named(other)}: `));
  const remarks = facts.queries?.includes(id) ? facts.remarks.filter((/** @type {string} */ own) => !isOfAnother(own)) : [];
  return card(nameOf(row), tools, factList([["id", id], ["description", row.description], ["families", row.families], ...more, ["links", databaseLinks(row)]]), remarks.map(runNote));
}

export { CLOSEST, introduced, isProtein, isQuery, named, noProfile, pairFocus, protein, proteinCard };
