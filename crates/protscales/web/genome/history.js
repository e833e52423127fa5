// The tree of the reference genomes, and where on it proteins were gained and lost.
import { columnOf, frame, once } from "../shell/data.js";
import { protein } from "./proteins.js";

const RANKS = ["phylum", "class", "order", "family", "genus"];

/** Nodes are in preorder, so each covers a run of leaves, from `firsts` to before `ends`. */
const tree = once(() => {
  const [above, genome, ...taxa] = ["above", "genome", ...RANKS].map((name) => columnOf(frame("tree"), name));
  const text = (/** @type {Column} */ { cells, levels }, /** @type {number} */ node) => levels[cells[node]];
  const parents = above.cells.map((steps, node) => node - steps);
  /** @type {number[][]} */
  const [leaves, firsts, depths] = [[], [], []];
  parents.forEach((parent, node) => {
    [firsts[node], depths[node]] = [leaves.length, node ? depths[parent] + 1 : 0];
    if (text(genome, node)) leaves.push(node);
  });
  const ends = firsts.map((first) => first + 1);
  for (let node = parents.length - 1; node > 0; node--) ends[parents[node]] = Math.max(ends[parents[node]], ends[node]);
  return {
    parents,
    leaves,
    firsts,
    ends,
    /** The number of ranks that any genome has a taxon of. */
    ranks: taxa.findLastIndex(({ levels }) => levels.some(Boolean)) + 1,
    genomeOf: (/** @type {number} */ leaf) => text(genome, leaves[leaf]),
    taxonOf: (/** @type {number} */ leaf, /** @type {number} */ rank) => text(taxa[rank], leaves[leaf]),
    phylumOf: (/** @type {number} */ node) => text(taxa[0], node),
    /** How far from the root a leaf joins the one before it. */
    joinDepth: (/** @type {number} */ leaf) => depths[leaves[leaf - 1] + 1],
  };
});

/** A protein's changes, each twice its node, plus one for a gain. @param {string} id */
function changesOf(id) {
  const bytes = atob(protein(id).history);
  /** @type {number[]} */
  const changes = [];
  for (let place = 0, node = 0, step = 0, shift = 0; place < bytes.length; place++) {
    const byte = bytes.charCodeAt(place);
    [step, shift] = [step | ((byte & 127) << shift), shift + 7];
    if (byte < 128) {
      node += step >> 1;
      changes.push(2 * node + (step & 1));
      [step, shift] = [0, 0];
    }
  }
  return changes;
}

/** For each leaf, how many of the genomes before it have a protein. @param {string} id */
function runningCounts(id) {
  const { parents, leaves } = tree();
  const [states, changed] = [new Uint8Array(parents.length), new Uint8Array(parents.length)];
  changesOf(id).forEach((change) => (changed[change >> 1] = 1));
  parents.forEach((parent, node) => (states[node] = states[parent] ^ changed[node]));
  return d3.cumsum([0, ...leaves.map((node) => states[node])]);
}

/**
 * The gains and losses that at least `least` of some proteins have on one branch. Paralogs count once.
 * @param {string[]} ids @param {number} least @param {boolean} needsFirst whether the first must be among them
 */
function sharedEvents(ids, least, needsFirst) {
  const histories = d3.groups(ids, (id) => protein(id).history).map(([, [id]]) => changesOf(id));
  const [counts, first] = [d3.rollup(histories.flat(), (own) => own.length, (change) => change), new Set(histories[0])];
  const shared = [...counts].filter(([change, count]) => change > 1 && count >= least && (!needsFirst || first.has(change)));
  const events = shared.map(([change]) => ({ node: change >> 1, isGain: change % 2 === 1 }));
  const gains = events.filter((event) => event.isGain).length;
  return { events, gains, losses: events.length - gains, phyla: new Set(events.map(({ node }) => tree().phylumOf(node)).filter(Boolean)).size };
}

export { RANKS, runningCounts, sharedEvents, tree };
