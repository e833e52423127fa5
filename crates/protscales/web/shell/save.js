import { el } from "./dom.js";

/** @param {string} name @param {Blob} content */
function download(name, content) {
  const href = URL.createObjectURL(content);
  el("a", { href, download: name.toLowerCase().replace(/[^\w.]+/g, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** A cell that stays one cell, and stays text in a spreadsheet. @param {any} value */
function tsvCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = value.replace(/\p{Cc}/gu, " ").replace(/^(\s*[=+\-@].)/, "'$1");
  return text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

/** @param {string} name @param {string[]} columns @param {() => Row[]} rows */
function tsvButton(name, columns, rows) {
  const lines = () => [columns, ...rows().map((row) => columns.map((column) => row[column]))].map((cells) => `${cells.map(tsvCell).join("\t")}\n`);
  return el("button", { onclick: () => download(`${name}.tsv`, new Blob(lines())) }, "TSV");
}

/** Buttons that save a figure as it is now. @param {string} name @param {() => Element} draw */
function figureButtons(name, draw) {
  const asSvg = () => new Blob([new XMLSerializer().serializeToString(draw())], { type: "image/svg+xml" });
  const savePng = async () => {
    const image = el("img", { src: URL.createObjectURL(asSvg()) });
    await image.decode();
    // Enough pixels for a full page's width at 300 dpi.
    const canvas = el("canvas", { width: 2400, height: (2400 * image.height) / image.width });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((/** @type {Blob} */ png) => download(`${name}.png`, png));
  };
  return [el("button", { onclick: () => download(`${name}.svg`, asSvg()) }, "SVG"), el("button", { onclick: savePng }, "PNG")];
}

export { figureButtons, tsvButton };
