import { FAINT, INK, SLATE, coloursOf } from "./colours.js";
import { box, card, note, slug } from "./dom.js";
import { figureButtons } from "./save.js";
import { get, live, set } from "./state.js";
import { FONT, addKey } from "./svg.js";

/** A drawing on a card, which saves with its title, legend and key. @param {string} title @param {string} legend @param {any} svg a selection @param {Child} hint what only helps on screen */
function drawing(title, legend, svg, hint = null) {
  svg.attr("aria-label", title);
  return card(title, figureButtons(title, legend, () => svg.node()), note(legend, hint && [" ", hint]), box("figure", svg.node()));
}

/**
 * A plot. `key` names its colours, and a click on a name isolates it; any other value is faint.
 * @param {string} title @param {string} legend
 * @param {import("@observablehq/plot").PlotOptions & {key?: string[]}} options
 */
function figure(title, legend, { key = [], ...options }) {
  const only = `${slug(title).toLowerCase()}.only`;
  const draw = () => {
    const [colours, isolated] = [coloursOf(key), key.find((name) => name === get(only))];
    const colour = (/** @type {string} */ name) => (isolated && name !== isolated ? FAINT : (colours.get(name) ?? FAINT));
    const plot = Plot.plot({
      width: 580,
      height: 300,
      marginLeft: 52,
      marginTop: 28,
      marginBottom: 40,
      style: { fontFamily: FONT, fontSize: "12px", color: INK },
      ...(key.length ? { color: { domain: key, range: key.map(colour), unknown: FAINT } } : {}),
      ...options,
    });
    const svg = d3.select(plot);
    if (isolated) svg.selectAll(`path[stroke="${colour(isolated)}"]`).raise();
    addKey(svg, key.map((name) => ({ name, colour: colour(name), choose: key.length > 1 ? () => set({ [only]: name === isolated ? null : name }) : undefined })));
    const shared = [...colours.values()].filter((own) => own === SLATE).length;
    const remarks = [legend, shared > 1 && `The last ${shared} of the key share one grey.`, isolated && `Only ${isolated} is in colour.`];
    return drawing(title, remarks.filter(Boolean).join(" "), svg, key.length > 1 && "Click a name in the key to isolate it.");
  };
  return live([only], draw);
}

export { drawing, figure };
