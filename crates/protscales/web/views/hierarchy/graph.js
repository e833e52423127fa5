// The network of a hierarchy, coloured by its groups at one depth.
import { isQuery, named } from "../../genome/proteins.js";
import { GREY, INK, RED, SLATE, coloursOf } from "../../shell/colours.js";
import { facts } from "../../shell/data.js";
import { box, counted, el, fill, part, show } from "../../shell/dom.js";
import { network } from "../../shell/network.js";
import { get, live, set, watch } from "../../shell/state.js";
import { ASKED, askedModule, centre, deepPairs, depth, drawn, groupsAt, modulesOf, settings } from "./model.js";

/** A dense network would be a hairball, so its proteins share about this many edges. */
const EDGE_BUDGET = 280;
const STEPS = 200;
const scale = d3.scaleLog([Math.min(settings.cuts[0], (settings.slide.start.first + settings.slide.start.last) / 2), facts.lastCentre], [0, STEPS]).clamp(true);

/** Each protein's deepest pairs. @param {string[]} ids @param {Row[]} pairs */
function deepestOfEach(ids, pairs) {
  const room = new Map(ids.map((id) => [id, Math.max(2, EDGE_BUDGET / ids.length)]));
  const takes = (/** @type {string} */ id) => (room.set(id, (room.get(id) ?? 0) - 1).get(id) ?? 0) >= 0;
  return pairs.filter((pair) => [pair.protein_a, pair.protein_b].map(takes).includes(true));
}

/** For each protein in a group of two or more, what the key calls that: its module, or between cuts its genes. @param {string[]} ids @param {number} cut */
function groupNames(ids, cut) {
  /** @param {string[]} group */
  const name = (group) => {
    const module = modulesOf(group[0]).find((own) => own.depth === cut);
    return module ? `${module.module} ${module.label}` : group.slice(0, 3).map(named).join(", ") + (group.length > 3 ? ` and ${group.length - 3} more` : "");
  };
  return new Map(groupsAt(ids, cut).filter((group) => group.length > 1).flatMap((group) => group.map((id) => [id, name(group)])));
}

/** @param {ReturnType<typeof drawn>} view @param {Row[]} pairs */
function drawAt({ title, ids, count }, pairs) {
  const [cut, edges] = [depth(), deepestOfEach(ids, pairs)];
  const groups = groupNames(ids, cut);
  const colours = coloursOf([...new Set(groups.values())]);
  const marked = new Set(get("protein") ? [get("protein"), get("partner")] : isQuery ? askedModule()?.ids : []);
  const isDeep = (/** @type {Row} */ pair) => pair.depth > cut;
  const coloured = [...colours].filter(([, colour]) => colour !== SLATE);
  /** @type {(KeyEntry | false)[]} */
  const key = [
    ...coloured.map(([name, colour]) => ({ name, colour })),
    coloured.length < colours.size && { name: counted(colours.size - coloured.length, "smaller group"), colour: SLATE },
    groups.size < ids.length && { name: "in no group here", colour: GREY },
    marked.size > 0 && { name: "selected", colour: INK, shape: "ring" },
    edges.some((pair) => pair.shared_family && isDeep(pair)) && { name: "paralogs", colour: RED, shape: "dashes" },
  ];
  const legend = `Shown are ${part(ids.length, count, "closest", "protein")}, and ${part(edges.filter(isDeep).length, pairs.filter(isDeep).length, "deepest", "pair")} deeper than ${show(cut)}. Colours are the groups at that depth.`;
  return network(`Network of ${title} at depth ${show(cut)}`, legend, {
    dots: ids.map((id) => ({ id, label: named(id), colour: colours.get(groups.get(id) ?? "") ?? GREY, isLarge: isQuery ? facts.queries.includes(id) : !askedModule() && id === centre(), isChosen: marked.has(id) })),
    lines: edges.map((pair) => {
      const [source, target, pull] = [pair.protein_a, pair.protein_b, Math.min(1, scale(pair.depth) / 130)];
      const isChosen = Boolean(get("partner")) && marked.has(source) && marked.has(target);
      return { source, target, pull, width: 1 + 1.5 * pull, colour: pair.shared_family ? RED : SLATE, isDashed: pair.shared_family, isHidden: !isDeep(pair), isChosen, title: `${named(source)} and ${named(target)}: depth ${show(pair.depth)}` };
    }),
    key: key.filter((entry) => entry !== false),
    onDot: (id) => set({ protein: id, partner: null, "detail.": null }),
    onLine: (a, b) => set({ protein: a, partner: b }),
  });
}

function depthSlider() {
  const [slider, status] = [el("input", { type: "range", max: STEPS }), el("output")];
  slider.oninput = () => {
    // A step of the keyboard must reach a new whole depth, and the cuts must be within reach.
    const [exact, now] = [scale.invert(slider.value), depth()];
    const cut = settings.cuts.find((/** @type {number} */ own) => Math.round(scale(own)) === Number(slider.value));
    set({ depth: cut ?? (exact > now ? Math.ceil(exact - 1e-6) : Math.floor(exact + 1e-6)) }, "depth");
  };
  watch([...ASKED, "depth"], () => {
    slider.value = Math.round(scale(depth()));
    fill(status, `> ${show(depth())}: ${counted(groupsAt(drawn().ids, depth()).filter((group) => group.length > 1).length, "group")}`);
  });
  return box("bar", el("label", {}, "Depth", slider), status, el("span", { className: "note" }, "Raise it to split pathways into complexes."));
}

function hierarchyNetwork() {
  const atAnyDepth = () => {
    const view = drawn();
    const pairs = deepPairs(view.ids, 2);
    return live(["depth", "protein", "partner"], () => drawAt(view, pairs));
  };
  return box("stack", depthSlider(), live(["around", "module"], atAnyDepth));
}

export { groupNames, hierarchyNetwork };
