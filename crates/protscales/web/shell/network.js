import { INK } from "./colours.js";
import { drawing } from "./figure.js";
import { addKey, canvas, widest } from "./svg.js";

/** @typedef {{id: string, label: string, colour: string, isLarge?: boolean, isChosen?: boolean}} Dot */
/** @typedef {{source: string, target: string, colour: string, width: number, pull: number, title: string, isDashed?: boolean, isHidden?: boolean, isChosen?: boolean}} Line */

const [WIDTH, HEIGHT, MARGIN] = [720, 440, 34];
/** A few nodes are not spread further than this many times their own layout. */
const MOST_STRETCH = 3;
/** With more nodes than this, only the large and the chosen have labels until the reader zooms in. */
const MOST_LABELS = 130;

/** The places and the zoom of the network that was last drawn, which outlast a change of colours. */
let layout = { signature: "", places: new Map(), zoom: d3.zoomIdentity };

/** Places the nodes, the same way each time, over the whole panel. Lines with more `pull` are shorter. @param {Dot[]} dots @param {Line[]} lines */
function place(dots, lines) {
  const nodes = dots.map(({ id }) => /** @type {Row} */ ({ id }));
  const links = lines.map(({ source, target, pull }) => ({ source, target, pull }));
  const degree = d3.rollup(links.flatMap((link) => [link.source, link.target]), (ends) => ends.length, (id) => id);
  const busier = (/** @type {any} */ link) => Math.min(degree.get(link.source.id) ?? 1, degree.get(link.target.id) ?? 1);
  const springs = d3.forceLink(links).id((/** @type {any} */ node) => node.id);
  const ticks = Math.max(20, Math.min(150, Math.round(6000 / nodes.length)));
  d3.forceSimulation(nodes)
    .force("links", springs.distance((link) => 170 - 120 * link.pull).strength((link) => Math.min(1, (0.1 + 3 * link.pull ** 2) / busier(link))))
    .force("apart", d3.forceManyBody().strength(-220).theta(1.2))
    .force("room", d3.forceCollide(32))
    .force("x", d3.forceX().strength(0.05))
    .force("y", d3.forceY().strength(0.11))
    .alphaDecay(1 - 0.005 ** (1 / ticks))
    .stop()
    .tick(ticks);
  // Labels are centred under their nodes, and must not be cut off at the sides.
  const sides = Math.min(WIDTH / 4, Math.max(MARGIN, widest(dots.map((dot) => dot.label)) / 2 + 4));
  const [across, down] = Object.entries({ x: WIDTH, y: HEIGHT }).map(([axis, side]) => {
    const [low = 0, high = 0] = d3.extent(nodes, (node) => Number(node[axis]));
    const scale = Math.min(MOST_STRETCH, (side - 2 * (axis === "x" ? sides : MARGIN)) / (high - low));
    return (/** @type {Row} */ node) => side / 2 + scale * (node[axis] - (low + high) / 2);
  });
  return new Map(nodes.map((node) => [node.id, [across(node), down(node)]]));
}

/**
 * A network that pans, zooms, and saves as it is on screen.
 * @param {string} title @param {string} legend
 * @param {{dots: Dot[], lines: Line[], key: KeyEntry[], onDot: (id: string) => void, onLine: (a: string, b: string) => void}} parts
 */
function network(title, legend, { dots, lines, key, onDot, onLine }) {
  const signature = JSON.stringify([dots.map((dot) => dot.id), lines.length]);
  if (signature !== layout.signature) layout = { signature, places: place(dots, lines), zoom: d3.zoomIdentity };
  const own = layout;
  const radius = (/** @type {Dot} */ dot) => Math.max(3.5, Math.min(10, 55 / Math.sqrt(dots.length))) * (dot.isLarge ? 1.5 : 1);
  const svg = canvas(WIDTH, HEIGHT).attr("class", "network");
  const edges = svg.append("g").selectAll("g").data(lines.filter((line) => !line.isHidden)).join("g").attr("class", "edge");
  edges.append("path").attr("stroke", (/** @type {Line} */ line) => (line.isChosen ? INK : line.colour)).attr("stroke-opacity", 0.7).attr("stroke-width", (/** @type {Line} */ line) => line.width + (line.isChosen ? 1.5 : 0)).attr("stroke-dasharray", (/** @type {Line} */ line) => (line.isDashed ? "6 3" : null));
  edges.append("path").attr("class", "target").attr("stroke", "transparent").attr("stroke-width", 8).append("title").text((/** @type {Line} */ line) => line.title);
  edges.on("click", (/** @type {Event} */ _, /** @type {Line} */ line) => onLine(line.source, line.target));
  const nodes = svg.append("g").attr("text-anchor", "middle").selectAll("g").data(dots).join("g").attr("class", "node");
  nodes.append("circle").attr("r", radius).attr("fill", (/** @type {Dot} */ dot) => dot.colour).attr("stroke", (/** @type {Dot} */ dot) => (dot.isChosen ? INK : "white")).attr("stroke-width", (/** @type {Dot} */ dot) => (dot.isChosen ? 3 : 1));
  nodes.append("title").text((/** @type {Dot} */ dot) => dot.label);
  const labels = nodes.append("text").attr("y", (/** @type {Dot} */ dot) => radius(dot) + 12).attr("font-size", dots.length > 60 ? 10 : 12).text((/** @type {Dot} */ dot) => dot.label);
  labels.attr("stroke", "white").attr("stroke-width", 3).attr("stroke-linejoin", "round").attr("paint-order", "stroke");
  nodes.on("click", (/** @type {Event} */ _, /** @type {Dot} */ dot) => onDot(dot.id));

  const move = () => {
    const at = (/** @type {string} */ id) => own.zoom.apply(own.places.get(id)).map((value) => value.toFixed(1));
    nodes.attr("transform", (/** @type {Dot} */ dot) => `translate(${at(dot.id)})`);
    edges.selectAll("path").attr("d", (/** @type {Line} */ line) => `M${at(line.source)}L${at(line.target)}`);
    labels.attr("display", (/** @type {Dot} */ dot) => (dot.isLarge || dot.isChosen || dots.length <= MOST_LABELS * own.zoom.k ** 2 ? null : "none"));
  };
  const zoom = d3.zoom().scaleExtent([0.5, 8]).on("zoom", ({ transform }) => ((own.zoom = transform), move()));
  svg.property("__zoom", own.zoom).call(zoom);
  const drag = d3.drag().container(svg.node()).subject(({ x, y }) => ({ x, y }));
  nodes.call(drag.on("drag", ({ x, y }, /** @type {any} */ dot) => (own.places.set(dot.id, own.zoom.invert([x, y])), move())));
  move();
  addKey(svg, key);
  return drawing(title, legend, svg, "Click a protein or an edge. Scroll to zoom, and drag to move.");
}

export { network };
