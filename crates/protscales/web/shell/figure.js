import { COLOURS, GREY, box, card, note } from "./dom.js";
import { figureButtons } from "./save.js";

const FONT = "Helvetica, Arial, sans-serif";

/**
 * A plot that saves with its key. `key` names the colours, in order; any other value is grey.
 * @param {string} title @param {Child} caption
 * @param {import("@observablehq/plot").PlotOptions & {key?: string[]}} options
 */
function figure(title, caption, { key = [], width = 580, height = 320, marginRight = 20, ...options }) {
  const keyWidth = key.length ? Math.min(170, 34 + 6.2 * Math.max(...key.map((name) => name.length))) : 0;
  const colours = key.map((_, index) => COLOURS[index % COLOURS.length]);
  const svg = Plot.plot({
    width,
    height,
    marginRight: marginRight + keyWidth,
    marginLeft: 52,
    marginTop: 28,
    marginBottom: 40,
    style: { fontFamily: FONT, fontSize: "12px", background: "white", color: "#1c2430" },
    ariaLabel: title,
    ...(key.length ? { color: { domain: key, range: colours, unknown: GREY } } : {}),
    ...options,
  });
  const entries = d3.select(svg).append("g").selectAll("g").data(key).join("g");
  entries.attr("transform", (_, index) => `translate(${width - keyWidth}, ${36 + 17 * index})`);
  entries.append("circle").attr("r", 5).attr("fill", (_, index) => colours[index]);
  entries.append("text").attr("x", 10).attr("dy", "0.35em").attr("text-anchor", "start").text((name) => name.slice(0, 24));
  return card(title, figureButtons(title, () => svg), box("figure", svg), caption && note(caption));
}

export { FONT, figure };
