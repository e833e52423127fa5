import { box, card } from "./dom.js";
import { FONT } from "./figure.js";
import { figureButtons } from "./save.js";

/** @typedef {{id: string, label: string, colour: string, size: number, x?: number, y?: number}} Dot */
/** @typedef {{source: string, target: string, colour: string, width: number, line: string, pull: number}} Line */

/** Places the nodes, the same way each time. Lines with more `pull` are shorter. @param {Dot[]} nodes @param {Line[]} edges */
function place(nodes, edges) {
  const links = edges.map(({ source, target, pull }) => ({ source, target, pull }));
  const degree = d3.rollup(links.flatMap((edge) => [edge.source, edge.target]), (ends) => ends.length, (id) => id);
  const busier = (/** @type {any} */ edge) => Math.min(degree.get(edge.source.id) ?? 1, degree.get(edge.target.id) ?? 1);
  const springs = d3.forceLink(links).id((/** @type {any} */ node) => node.id);
  d3.forceSimulation(nodes)
    .force("links", springs.distance((edge) => 170 - 120 * edge.pull).strength((edge) => Math.min(1, (0.1 + 3 * edge.pull ** 2) / busier(edge))))
    .force("apart", d3.forceManyBody().strength(-220))
    .force("room", d3.forceCollide(28))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.11))
    .alphaDecay(0.035)
    .stop()
    .tick(150);
}

/** What is visible of a network, as SVG. @param {import("cytoscape").Core} cy */
function networkSvg(cy) {
  const { x1, y1, w, h } = cy.nodes().boundingBox();
  const svg = d3.create("svg").attr("viewBox", [x1 - 20, y1 - 20, w + 40, h + 40]).attr("width", w + 40).attr("height", h + 40);
  svg.attr("font-family", FONT).attr("font-size", 14).attr("text-anchor", "middle").style("background", "white");
  cy.edges(":visible").forEach((edge) => {
    const [from, to, data] = [edge.source().position(), edge.target().position(), edge.data()];
    const path = svg.append("path").attr("d", `M${from.x},${from.y}L${to.x},${to.y}`).attr("stroke", data.colour).attr("stroke-width", data.width);
    path.attr("stroke-dasharray", data.line === "dashed" ? "6 3" : null).attr("opacity", 0.6);
  });
  cy.nodes().forEach((node) => {
    const [{ x, y }, { colour, size, label }] = [node.position(), node.data()];
    svg.append("circle").attr("cx", x).attr("cy", y).attr("r", size / 2).attr("fill", colour);
    svg.append("text").attr("x", x).attr("y", y + size / 2 + 13).text(label);
  });
  return /** @type {Element} */ (svg.node());
}

/**
 * A network that pans, zooms and saves. Its nodes move only when `draw` is called, or by hand.
 * @param {string} title @param {Child} controls @param {Child} caption
 * @param {(id: string) => void} onNode @param {(a: string, b: string) => void} [onEdge]
 */
function networkCard(title, controls, caption, onNode, onEdge) {
  const container = Object.assign(box("network"), { role: "img", ariaLabel: title });
  /** @type {any[]} */
  const style = [
    { selector: "node", style: { label: "data(label)", width: "data(size)", height: "data(size)", "background-color": "data(colour)", "font-family": FONT, "font-size": 14, "text-valign": "bottom", "text-outline-color": "white", "text-outline-width": 2, "min-zoomed-font-size": 5 } },
    { selector: "edge", style: { width: "data(width)", "line-color": "data(colour)", "line-style": "data(line)", "curve-style": "haystack", opacity: 0.6 } },
    { selector: ".hidden", style: { display: "none" } },
    { selector: "node:selected", style: { "border-width": 4, "border-color": "#1c2430" } },
  ];
  const cy = cytoscape({ container, style, layout: { name: "preset" }, maxZoom: 1.6, minZoom: 0.1, boxSelectionEnabled: false });
  cy.on("tap", "node", ({ target }) => onNode(target.id()));
  cy.on("tap", "edge", ({ target }) => onEdge?.(target.source().id(), target.target().id()));
  const fit = () => container.offsetWidth && cy.resize().fit(undefined, 16);
  new ResizeObserver(fit).observe(container);
  return {
    cy,
    element: card(title, figureButtons(title, () => networkSvg(cy)), box("bar", controls), container, caption),
    /** @param {Dot[]} nodes @param {Line[]} edges */
    draw(nodes, edges) {
      place(nodes, edges);
      cy.elements().remove();
      cy.add([...nodes.map(({ x = 0, y = 0, ...data }) => ({ data, position: { x, y } })), ...edges.map((data) => ({ data }))]);
      fit();
    },
  };
}

export { networkCard };
