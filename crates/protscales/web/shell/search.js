import { el, fill, listed, nameOf } from "./dom.js";

const MOST_OPTIONS = 20;

/** How well a protein matches, from 0 for its id or name; nothing if it does not. @param {Row} protein @param {string} text in lower case */
function rank(protein, text) {
  const names = [protein.protein, protein.name ?? ""].map((own) => own.toLowerCase());
  if (names.includes(text)) return 0;
  if ((protein.families ?? "").toLowerCase().split(",").includes(text)) return 1;
  if (names.some((own) => own.startsWith(text))) return 2;
  // Only the starts of words count, since "membrane" holds "embR".
  const description = ` ${(protein.description ?? "").toLowerCase().replace(/[(/-]/g, " ")}`;
  return text.split(/[\s(/-]+/).every((word) => description.includes(` ${word}`)) ? 3 : undefined;
}

/**
 * Finds a protein by its id, name, family or description.
 * @param {() => Row[]} proteins
 * @param {(protein: Row) => string | undefined} open shows it if it can, and says what the reader should know
 * @param {string} absence what it means if nothing matches
 */
function proteinSearch(proteins, open, absence = "is not in this genome, under that id, name, family or description") {
  const [options, message] = [el("datalist", { id: "protein-options" }), el("span", { className: "note", role: "status" })];
  const matches = () => {
    const text = input.value.trim().toLowerCase();
    const found = text ? proteins().map((protein) => ({ protein, rank: rank(protein, text) ?? NaN })) : [];
    return found.filter((own) => own.rank >= 0).sort((a, b) => a.rank - b.rank);
  };
  const search = () => {
    const [text, found] = [input.value.trim(), matches()];
    if (!found.length) return fill(message, text && `“${text}” ${absence}.`);
    const [{ protein, rank: best }, ...rest] = found;
    const others = rest.filter((own) => own.rank === best).map((own) => own.protein.protein);
    const guess = best > 1 && `No protein is called “${text}”; the closest is ${nameOf(protein)}. `;
    const more = others.length > 0 && ` ${others.length > 3 ? `${others.length} others` : listed(others)} also ${others.length > 1 ? "match" : "matches"}.`;
    fill(message, guess, open(protein), more);
  };
  const input = el("input", {
    type: "search",
    placeholder: "name, id, family or function",
    oninput: () => fill(options, matches().slice(0, MOST_OPTIONS).map(({ protein }) => el("option", { value: protein.protein }, `${nameOf(protein)}: ${protein.description ?? ""}`))),
    onchange: search,
  });
  input.setAttribute("list", options.id);
  return [el("label", {}, "Find a protein", input), options, message];
}

export { proteinSearch };
