// What all drawings share: their font, their key, and the frame that they are saved in.
import { INK } from "./colours.js";

const FONT = "Helvetica, Arial, sans-serif";
const LINE_HEIGHT = 17;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {string} text @param {number} size */
function textWidth(text, size = 12) {
  const font = `${size}px ${FONT}`;
  if (ruler.font !== font) ruler.font = font;
  return ruler.measureText(text).width;
}

/** The room that the longest of some labels needs. @param {string[]} labels @param {number} size */
const widest = (labels, size = 12) => Math.ceil(d3.max(labels, (label) => textWidth(label, size)) ?? 0);

/** @param {string} text @param {number} width @param {number} size */
function wrap(text, width, size = 12) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && textWidth(longer, size) > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.filter(Boolean);
}

/** @param {any} svg a selection @param {number} width @param {number} height */
const resize = (svg, width, height) => svg.attr("width", width).attr("height", height).attr("viewBox", [0, 0, width, height]);

/** An empty drawing. @param {number} width @param {number} height @returns {any} */
const canvas = (width, height) => resize(d3.create("svg"), width, height).attr("font-family", FONT).attr("font-size", 12).attr("fill", INK);

/** Makes buttons of some shapes. @param {any} shapes a selection @param {(datum: any) => string} label @param {(datum: any) => void} choose */
function pressable(shapes, label, choose) {
  shapes.attr("role", "button").attr("tabindex", 0).attr("aria-label", label).on("click", (/** @type {Event} */ _, /** @type {any} */ datum) => choose(datum));
  shapes.on("keydown", (/** @type {KeyboardEvent} */ event, /** @type {any} */ datum) => [" ", "Enter"].includes(event.key) && (event.preventDefault(), choose(datum)));
}

/** Adds a key below a drawing, with every name whole. @param {any} svg a selection @param {KeyEntry[]} entries */
function addKey(svg, entries) {
  if (!entries.length) return;
  const [width, top] = ["width", "height"].map((side) => Number(svg.attr(side)));
  const key = svg.append("g").attr("class", "key").attr("text-anchor", "start").attr("font-size", 12).attr("fill", INK);
  const ground = key.append("rect").attr("y", top).attr("width", width).attr("fill", "white");
  let [x, y] = [12, top + 12];
  for (const { name, colour, shape, choose } of entries) {
    const lines = wrap(name, width - 44);
    const room = widest(lines) + 38;
    if (x > 12 && x + room > width) [x, y] = [12, y + LINE_HEIGHT];
    const entry = key.append("g").attr("transform", `translate(${x}, ${y})`);
    if (shape === "line" || shape === "dashes") entry.append("path").attr("d", "M0,0h16").attr("stroke", colour).attr("stroke-width", 2.5).attr("stroke-dasharray", shape === "dashes" ? "5 2" : null);
    else entry.append("circle").attr("cx", 8).attr("r", 5).attr("fill", shape ? "white" : colour).attr("stroke", shape ? colour : null).attr("stroke-width", 2);
    lines.forEach((line, number) => entry.append("text").attr("x", 20).attr("y", 4 + number * LINE_HEIGHT).text(line));
    if (choose) pressable(entry, () => `Show only ${name}`, choose);
    [x, y] = lines.length > 1 ? [width, y + (lines.length - 1) * LINE_HEIGHT] : [x + room, y];
  }
  ground.attr("height", y + 12 - top);
  resize(svg, width, y + 12);
}

/** A copy of a drawing under its title and legend, without what only serves the pointer. @param {SVGSVGElement} drawing @param {string} title @param {string} legend */
function framed(drawing, title, legend) {
  const copy = /** @type {SVGSVGElement} */ (drawing.cloneNode(true));
  copy.querySelectorAll('[aria-label="tip"], .target').forEach((own) => own.remove());
  const [width, height] = ["width", "height"].map((side) => Number(copy.getAttribute(side)));
  const [whole, margin] = [Math.max(width, 420), 12];
  const lines = [...wrap(title, 0.9 * whole, 15).map((text) => ({ text, size: 15 })), ...wrap(legend, whole).map((text) => ({ text, size: 12 }))];
  const top = margin + LINE_HEIGHT * lines.length + 6;
  const svg = canvas(whole + 2 * margin, top + height + margin);
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "white");
  lines.forEach(({ text, size }, number) => svg.append("text").attr("x", margin).attr("y", margin + 12 + LINE_HEIGHT * number).attr("font-size", size).attr("font-weight", size > 12 ? "bold" : null).text(text));
  svg.append(() => copy).attr("x", margin).attr("y", top);
  return /** @type {SVGSVGElement} */ (svg.node());
}

export { FONT, addKey, canvas, framed, pressable, textWidth, widest, wrap };
