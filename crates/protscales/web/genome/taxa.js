// Which taxa have some proteins, beside the tree of the reference genomes.
import { BLUE, FAINT, GREEN, INK, RED, SLATE } from "../shell/colours.js";
import { facts } from "../shell/data.js";
import { answer, counted, listed, part, percent, show } from "../shell/dom.js";
import { drawing } from "../shell/figure.js";
import { get, live, set } from "../shell/state.js";
import { addKey, canvas, pressable, widest } from "../shell/svg.js";
import { dataTable } from "../shell/table.js";
import { RANKS, runningCounts, sharedEvents, tree } from "./history.js";
import { named, noProfile, protein } from "./proteins.js";

/** @typedef {{name: string, first: number, end: number, level: number}} Group a run of leaves */

const MOST_PROTEINS = 40;
/** A taxon with more genomes opens into runs of this many. */
const MOST_GENOMES = 50;
const [ROW, TREE_WIDTH, INDENT, EVENT_WIDTH] = [16, 110, 12, 52];

/** What a group opens into: its taxa of the next rank, or else its genomes. @param {Group} group @returns {Group[]} */
function partsOf({ first, end, level: above }) {
  const [{ ranks, taxonOf, genomeOf }, level] = [tree(), above + 1];
  /** @param {string} name @param {number} start @param {number} stop */
  const make = (name, start, stop) => ({ name, first: start, end: stop, level });
  if (level < ranks) {
    const starts = d3.range(first, end).filter((leaf) => leaf === first || taxonOf(leaf, level) !== taxonOf(leaf - 1, level));
    if (starts.length > 1 || taxonOf(first, level)) return starts.map((start, place) => make(taxonOf(start, level) || `no known ${RANKS[level]}`, start, starts[place + 1] ?? end));
  }
  const step = end - first > MOST_GENOMES ? MOST_GENOMES : 1;
  const run = (/** @type {number} */ start) => (step > 1 ? `genomes from ${genomeOf(start)}` : genomeOf(start));
  return d3.range(first, end, step).map((start) => ({ ...make(run(start), start, Math.min(end, start + step)), level: Math.max(level, ranks) }));
}

const everything = () => ({ name: "", first: 0, end: tree().leaves.length, level: -1 });

/** The rows on view. @param {Group} group @param {string[]} open @param {number} indent @returns {(Group & {key: string, indent: number, isOpen: boolean})[]} */
const unfold = (group, open, indent) =>
  partsOf(group).flatMap((own) => {
    const key = `${indent}-${own.first}`;
    const isOpen = open.includes(key) && canOpen(own);
    return [{ ...own, key, indent, isOpen }, ...(isOpen ? unfold(own, open, indent + 1) : [])];
  });

/** @param {Group} group */
const canOpen = ({ first, end, level }) => end - first > 1 || level < tree().ranks;

/** Draws the tree of the closed rows, with the events on its inner branches. @param {any} svg @param {Row[]} rows @param {Row[]} events */
function drawTree(svg, rows, events) {
  /** @param {Row[]} own @returns {Row} */
  const branch = (own) => {
    if (own.length === 1) return { height: 0, y: own[0].y, parts: [], first: own[0].first, end: own[0].end };
    const split = 1 + d3.minIndex(own.slice(1), (row) => tree().joinDepth(row.first));
    const parts = [own.slice(0, split), own.slice(split)].map(branch);
    return { height: 1 + Math.max(parts[0].height, parts[1].height), y: (parts[0].y + parts[1].y) / 2, parts, first: parts[0].first, end: parts[1].end };
  };
  const root = branch(rows);
  const x = (/** @type {Row} */ node) => TREE_WIDTH - 4 - ((TREE_WIDTH - 12) * node.height) / Math.max(1, root.height);
  const joins = d3.hierarchy(root, (node) => node.parts).descendants().map(({ data }) => data).filter((node) => node.parts.length);
  const path = joins.flatMap((node) => node.parts.map((/** @type {Row} */ own) => `M${x(node)},${node.y}V${own.y}H${x(own)}`));
  svg.append("path").attr("d", path.join("")).attr("fill", "none").attr("stroke", SLATE);
  for (const node of joins) {
    const event = events.find((own) => tree().firsts[own.node] === node.first && tree().ends[own.node] === node.end);
    if (event) svg.append("circle").attr("cx", x(node)).attr("cy", node.y).attr("r", 4).attr("fill", event.isGain ? GREEN : RED);
  }
}

/** @param {string[]} ids @param {Row[]} events */
function presenceFigure(ids, events) {
  const open = (get("open") ?? "").split(" ").filter(Boolean);
  const top = 14 + 0.72 * widest([...ids.map(named), "shared losses"]);
  const rows = unfold(everything(), open, 0).map((row, place) => ({ ...row, y: top + ROW * (place + 0.5), label: `${canOpen(row) ? (row.isOpen ? "▾ " : "▸ ") : ""}${row.name}${canOpen(row) ? ` (${show(row.end - row.first)})` : ""}` }));
  const left = TREE_WIDTH + 12 + (d3.max(rows, (row) => INDENT * row.indent + widest([row.label])) ?? 0);
  const cell = Math.max(18, Math.min(40, Math.floor(740 / ids.length)));
  const columns = [...ids.map((id, place) => ({ name: named(id), x: left + cell * (place + 0.5) })), ...["shared gains", "shared losses"].map((name, place) => ({ name, x: left + cell * ids.length + EVENT_WIDTH * (place + 0.5) }))];
  const svg = canvas(left + cell * ids.length + 2 * EVENT_WIDTH + 50, top + ROW * rows.length + 4);
  columns.forEach(({ name, x }) => svg.append("text").attr("transform", `translate(${x}, ${top - 5}) rotate(-45)`).text(name));
  drawTree(svg, rows.filter((row) => !row.isOpen), events);

  const [counts, shade] = [ids.map(runningCounts), d3.interpolateLab("#f3f5f7", BLUE)];
  for (const row of rows) {
    const line = svg.append("g").attr("transform", `translate(0, ${row.y})`).attr("text-anchor", "middle").attr("font-size", 10);
    const label = line.append("text").attr("x", TREE_WIDTH + INDENT * row.indent).attr("y", 4).attr("text-anchor", "start").attr("font-size", 12).attr("font-weight", row.isOpen ? "bold" : null).text(row.label);
    if (canOpen(row)) pressable(label, () => `Open or close ${row.name}`, () => set({ open: (row.isOpen ? open.filter((key) => key !== row.key) : [...open, row.key]).join(" ") }));
    counts.forEach((own, place) => {
      const [having, all] = [own[row.end] - own[row.first], row.end - row.first];
      line.append("rect").attr("x", left + cell * place).attr("y", -ROW / 2).attr("width", cell - 1).attr("height", ROW - 1).attr("fill", shade(having / all)).append("title").text(`${columns[place].name}: ${having} of ${all} in ${row.name}`);
      if (cell >= 26 && having && all > 1) line.append("text").attr("x", columns[place].x).attr("y", 3).attr("fill", having / all > 0.55 ? "white" : INK).attr("pointer-events", "none").text(Math.max(1, Math.round((100 * having) / all)));
    });
    const within = events.filter(({ node }) => tree().firsts[node] >= row.first && tree().ends[node] <= row.end);
    [true, false].forEach((isGain, place) => {
      const count = within.filter((event) => event.isGain === isGain).length;
      if (count) line.append("text").attr("x", columns[ids.length + place].x).attr("y", 4).attr("font-size", 11).attr("fill", isGain ? GREEN : RED).text(`${isGain ? "▲" : "▼"} ${count}`);
    });
  }
  addKey(svg, [{ name: "in all genomes of the row", colour: BLUE }, { name: "in none", colour: FAINT }, { name: "gained together", colour: GREEN }, { name: "lost together", colour: RED }]);
  return svg;
}

/** Where most genomes with a protein belong. @param {string} id */
function distribution(id) {
  const counts = runningCounts(id);
  const groups = partsOf(everything()).map((group) => ({ ...group, having: counts[group.end] - counts[group.first] }));
  const most = d3.sort(groups.filter((group) => group.having && tree().taxonOf(group.first, 0)), (group) => -group.having);
  const each = most.slice(0, 3).map((group) => `${group.name} (${percent(group.having / (group.end - group.first))} of them)`);
  const more = most.length > 3 ? [counted(most.length - 3, "other group")] : [];
  return `${named(id)} is in ${show(counts.at(-1))} of ${counted(counts.length - 1, "reference genome")}${most.length ? `: in ${listed([...each, ...more])}` : ""}.`;
}

/** The events that a focus shares, and a sentence on them. @param {Focus["kind"]} kind @param {string[]} ids those with a profile */
function support(kind, ids) {
  const families = new Set(ids.map((id) => protein(id).history)).size;
  if (families < 2) return { events: [], sentence: "There is no second profile to compare it with." };
  const least = kind === "module" ? Math.max(2, Math.ceil(families / 2)) : Math.min(3, families);
  const { events, gains, losses, phyla } = sharedEvents(ids, least, kind !== "module");
  const who = kind === "module" ? `At least ${least} of the module's ${families} families were` : ids.length === 2 ? `${listed(ids.map(named))} were` : `It and at least ${least - 1} of these partners were`;
  const where = phyla > 0 ? `, in ${counted(phyla, "phylum", "phyla")}` : "";
  const caution = events.length < 3 ? " So few events could be shared by chance, or through one lineage." : phyla === 1 ? " All lie in one phylum, so beware of a lineage effect." : "";
  return { events, sentence: `${who} gained together ${counted(gains, "time")} and lost together ${counted(losses, "time")}: ${counted(events.length, "independent event")}${where}.${caution}` };
}

/** A sentence on the events that two proteins share; nothing unless both have a profile on this page. @param {string[]} pair */
const pairSupport = (pair) => (pair.every((id) => protein(id).history) ? support("pair", pair).sentence : "");

/** @param {Focus} focus @param {(a: string, b: string) => void} showPair */
function taxaView({ title, kind, ids: asked }, showPair) {
  const all = asked.filter((id) => protein(id).history);
  if (!all.length || (kind !== "module" && all[0] !== asked[0])) return answer(asked.length ? noProfile(protein(asked[0])) : "There is no protein to show.");
  const [ids, { events, sentence }] = [all.slice(0, MOST_PROTEINS), support(kind, all)];
  const sample = tree().leaves.length < facts.genomes ? ` An even sample of the ${show(facts.genomes)} genomes is shown.` : "";
  const lacking = asked.length > all.length ? ` with a profile (of ${asked.length})` : "";
  const legend = `Cells give the percentage of each row's genomes that have the protein, for ${part(ids.length, all.length, "first", "protein")}${lacking}. Gains and losses are placed by parsimony on a tree of gene content. ${facts.taxa}${sample}`;
  const partners = all.slice(1).filter((id) => protein(id).history !== protein(all[0]).history).map((id) => {
    const { gains, losses, phyla } = sharedEvents([all[0], id], 2, true);
    return { partner: named(id), description: protein(id).description, shared_gains: gains, shared_losses: losses, phyla, protein: id };
  });
  return [
    answer(distribution(all[0]), " ", sentence),
    live(["open"], () => drawing(`Presence of ${title} across genomes`, legend, presenceFigure(ids, events), "Click a taxon to open it.")),
    kind !== "pair" && dataTable(`Events shared with ${named(all[0])}`, partners, { id: "detail.events", page: 15, choose: (row) => showPair(all[0], row.protein), empty: "It has no partner with a profile." }),
  ];
}

export { pairSupport, taxaView };
