import { cellAt, facts, run } from "./data.js";
import { el, slug } from "./dom.js";
import { framed } from "./svg.js";

/** Enough pixels for a full page's width at 300 dpi, and no more than a browser can draw. */
const PNG_WIDTH = 2400;
const LONGEST_SIDE = 16_000;

/** Saves under a name that says what it is, and of what. @param {string} title @param {string} ending @param {Blob} content */
function download(title, ending, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: `${slug(`${facts?.genome ?? run.title} ${title}`).slice(0, 150)}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A cell that stays one cell, and stays text in a spreadsheet. @param {any} value */
function tsvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/\p{Cc}/gu, " ").replace(/^(\s*[=+\-@].)/, "'$1");
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string} title @param {Frame} table @param {() => Uint32Array} rows */
function tsvButton(title, table, rows) {
  const save = () => {
    const columns = table.columns.map(({ name, kind, cells, levels }) => ({ name, kind, cells, levels: levels.map(tsvCell) }));
    const lines = Array.from(rows(), (row) => `${columns.map((column) => cellAt(column, row) ?? "").join("\t")}\n`);
    download(title, "tsv", new Blob([`${columns.map((column) => tsvCell(column.name)).join("\t")}\n`, lines.join("")]));
  };
  return el("button", { onclick: save, title: "Save all rows that pass the filters" }, "TSV");
}

/** Buttons that save a drawing as it is now, under its title and legend. @param {string} title @param {string} legend @param {() => SVGSVGElement} draw */
function figureButtons(title, legend, draw) {
  const asSvg = () => new Blob([new XMLSerializer().serializeToString(framed(draw(), title, legend))], { type: "image/svg+xml" });
  const savePng = async () => {
    const image = el("img", { src: URL.createObjectURL(asSvg()) });
    await image.decode();
    const scale = Math.min(PNG_WIDTH / image.width, LONGEST_SIDE / image.height);
    const canvas = el("canvas", { width: scale * image.width, height: scale * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((/** @type {Blob} */ png) => download(title, "png", png));
  };
  return [el("button", { onclick: () => download(title, "svg", asSvg()), title: "Save this figure" }, "SVG"), el("button", { onclick: savePng, title: "Save this figure" }, "PNG")];
}

export { figureButtons, tsvButton };
