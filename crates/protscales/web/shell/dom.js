// Text always enters the page through `append`, so markup in a name stays text.

/** @param {Element} parent @param {Child[]} children */
function fill(parent, ...children) {
  const flat = /** @type {any[]} */ (children).flat(Infinity);
  parent.replaceChildren(...flat.filter((child) => child !== null && child !== undefined && child !== false));
}

/** @param {string} tag @param {Row} properties @param {Child[]} children @returns {any} */
function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, children);
  return element;
}

/** @param {Child} text @param {() => void} onclick */
const link = (text, onclick) => el("button", { className: "link", onclick }, text);

/** @param {Child[]} text */
const note = (...text) => el("p", { className: "note" }, text);

/** A note of the run, which names options in backticks. @param {string} text */
const runNote = (text) => note(text.replace(/`(\w+)`/g, "“$1”"));

/** The sentence that a tab begins with. @param {Child[]} text */
const answer = (...text) => el("p", { className: "answer" }, text);

/** @param {string} className @param {Child[]} children */
const box = (className, ...children) => el("div", { className }, children);

/** @param {string} title @param {Child} tools @param {Child[]} content */
const card = (title, tools, ...content) => el("section", {}, box("bar", el("h2", {}, title), tools), content);

/** @param {[string, Child][]} entries */
const factList = (entries) =>
  el("dl", {}, entries.filter(([, value]) => value).map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]));

/** @param {any} value */
function show(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value ?? "";
  if (Number.isInteger(value)) return value.toLocaleString("en");
  return Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(Math.abs(value) < 10 ? 3 : 1);
}

/** @param {number} share */
const percent = (share) => (share > 0 && share < 0.005 ? "under 1%" : share > 0.995 && share < 1 ? "over 99%" : `${Math.round(100 * share)}%`);

/** @param {number} count @param {string} noun @param {string} plural */
const counted = (count, noun, plural = `${noun}s`) => `${show(count)} ${count === 1 ? noun : plural}`;

/** Such as "1,500 strongest of 3,963 edges", or "all 40 edges". @param {number} shown @param {number} all @param {string} which @param {string} noun */
const part = (shown, all, which, noun) => (shown < all ? `the ${show(shown)} ${which} of ${counted(all, noun)}` : all === 1 ? `the one ${noun}` : `all ${counted(all, noun)}`);

/** @param {string[]} items */
const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Text as a part of an address or of a file's name. @param {string} text */
const slug = (text) => text.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^_|_$/g, "");

/** @param {string} name */
const words = (name) => name.replaceAll("_", " ");

/** @param {Row} protein */
const nameOf = (protein) => protein.name || protein.protein;

/** Links to the databases that know a protein or its families. @param {Row} protein */
function databaseLinks(protein) {
  /** @param {string} text @param {string} href */
  const outside = (text, href) => [el("a", { href, target: "_blank", rel: "noreferrer" }, text), " "];
  const isAccession = /^[A-Z][0-9][A-Z0-9]{3}[0-9]([A-Z0-9]{4})?$/.test(protein.protein);
  const kos = (protein.families ?? "").match(/\bK\d{5}\b/g) ?? [];
  return [
    outside("UniProt", `https://www.uniprot.org/uniprotkb${isAccession ? "/" : "?query="}${encodeURIComponent(protein.protein)}`),
    kos.map((/** @type {string} */ ko) => outside(`KEGG ${ko}`, `https://www.kegg.jp/entry/${ko}`)),
    !kos.length && outside("KEGG", `https://www.genome.jp/dbget-bin/www_bfind_sub?dbkey=genes&keywords=${encodeURIComponent(nameOf(protein))}`),
  ];
}

export { answer, box, card, counted, databaseLinks, el, factList, fill, link, listed, nameOf, note, part, percent, runNote, show, slug, words };
