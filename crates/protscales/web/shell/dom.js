// Text always enters the page through `append`, so markup in a name stays text.

/** Okabe and Ito's colours, which readers with any colour vision can tell apart, and more of Tol's. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255"];
const GREY = "#b4bcc6";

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

export { COLOURS, GREY, box, card, databaseLinks, el, factList, fill, link, nameOf, note, show, words };
