// What is asked for, and how its proteins group at a depth.
import { CLOSEST, isProtein, isQuery, named, pairFocus } from "../../genome/proteins.js";
import { facts, once, pairsTouching, partnerOf, rowsOf, run } from "../../shell/data.js";
import { get, set } from "../../shell/state.js";

/** The keys of the address that say what is asked for. */
const ASKED = ["around", "module", "protein", "partner"];
const MOST_PROTEINS = 400;

const { settings } = run.record.parameters;
/** Each protein of the hierarchy, with its leaf of the merge tree. Proteins of one profile share a leaf. @type {Map<string, number>} */
const leafOf = new Map(rowsOf("leaves").map(({ gene, leaf }) => [rowsOf("genome")[gene].protein, leaf]));
/** @type {Map<string, Row>} */
const modules = new Map(d3.groups(rowsOf("modules"), (row) => row.module).map(([id, rows]) => [id, { ...rows[0], rows, ids: rows.map((row) => row.protein) }]));
const childrenOf = d3.group(modules.values(), (module) => module.parent);
const memberships = d3.group(rowsOf("modules"), (row) => row.protein);

/** A protein's modules, the shallowest first. @param {string} id @returns {Row[]} */
const modulesOf = (id) => (memberships.get(id) ?? []).flatMap((row) => modules.get(row.module) ?? []);

/** The modules within one, or at the top. One that lasts through several cuts stands once, at the deepest. @param {string} parent @returns {Row[]} */
const submodules = (parent) => d3.sort(childrenOf.get(parent) ?? [], (module) => -module.ids.length).map(deepestForm);

/** @param {Row} module @returns {Row} */
function deepestForm(module) {
  const [child] = childrenOf.get(module.module) ?? [];
  return child?.ids.length === module.ids.length ? deepestForm(child) : module;
}

/** The pairs that outlast the first window, the deepest first. @param {string[]} ids @param {1 | 2} ends */
const deepPairs = (ids, ends) => pairsTouching("depths", ids, ends).filter((pair) => pair.depth > facts.floor).sort((a, b) => b.depth - a.depth);

/** The module that a whole proteome shows until the reader asks for something. */
const showpiece = once(() => d3.greatest([...modules.values()].filter((own) => !own.only_paralogs && own.depth <= (settings.cuts.at(-2) ?? Infinity)), (own) => 1e6 * own.depth + own.ids.length));

const askedModule = () => modules.get(get("module") ?? "") ?? (isQuery || leafOf.has(get("around") ?? "") ? undefined : showpiece());

/** @returns {string} */
const centre = () => [get("around"), ...(askedModule()?.ids ?? []).filter(() => !isQuery), ...(facts.queries ?? []), ...leafOf.keys()].find((id) => leafOf.has(id)) ?? "";

const askedProtein = () => (isProtein(get("protein")) ? String(get("protein")) : centre());

/** The depth on view: the reader's, or the module's, or the deepest cut but one at which the centre has company. */
function depth() {
  const own = modulesOf(centre()).findLast((module) => !module.only_paralogs && module.depth < settings.cuts.at(-1));
  return Number(get("depth") ?? (askedModule() ?? own)?.depth ?? settings.cuts[0]) || 0;
}

/** The proteins to draw: a query's, a module's, or a protein with its partners and its modules. */
function drawn() {
  const [module, id] = [askedModule(), centre()];
  const around = () => [id, ...modulesOf(id).toReversed().flatMap((own) => own.ids), ...deepPairs([id], 1).map((pair) => partnerOf(pair, id))];
  const all = [...new Set(isQuery ? rowsOf("proteins").map((row) => row.protein) : (module?.ids ?? around()))];
  const ids = all.length > MOST_PROTEINS ? [...new Set([...(module?.ids ?? []), ...all])].slice(0, MOST_PROTEINS) : all;
  const title = isQuery ? run.title.replace(/^Hierarchy of (.*) in .*/s, "$1 and its partners") : module ? moduleTitle(module) : `${named(id)} and its partners`;
  return { title, ids, count: all.length };
}

/** @param {Row} module */
const moduleTitle = (module) => `module ${module.module} (${module.label})`;

/** What the views of evidence show. @returns {Focus} */
function focus() {
  const [id, partner, module] = [askedProtein(), get("partner") ?? "", askedModule()];
  if (isProtein(partner)) return pairFocus(id, partner);
  if (module && !get("protein")) return { kind: "module", title: moduleTitle(module), ids: d3.sort(module.ids, (own) => !facts.queries?.includes(own)) };
  const partners = deepPairs([id], 1).filter((pair) => !pair.shared_family).map((pair) => partnerOf(pair, id));
  return { kind: "protein", title: `${named(id)} and its deepest partners`, ids: id ? [id, ...partners.slice(0, CLOSEST)] : [] };
}

/** Some proteins in the groups of the merge tree that are deeper than a cut, the largest first. @param {string[]} ids @param {number} cut */
function groupsAt(ids, cut) {
  if (cut >= facts.lastCentre) return ids.map((id) => [id]);
  const merges = rowsOf("merges");
  const tops = d3.range(2 * merges.length + 1);
  for (let place = merges.findLastIndex((merge) => merge.depth > cut); place >= 0; place--) {
    tops[merges[place].first] = tops[merges[place].second] = tops[merges.length + 1 + place];
  }
  return d3.sort(d3.group(ids, (id) => tops[leafOf.get(id) ?? 0]).values(), (group) => -group.length);
}

/** Some proteins in the order of the merge tree. @param {string[]} ids */
function inTreeOrder(ids) {
  const [merges, places] = [rowsOf("merges"), new Map()];
  for (const waiting = [2 * merges.length]; waiting.length; ) {
    const node = waiting.pop() ?? 0;
    const merge = merges[node - merges.length - 1];
    if (merge) waiting.push(merge.first, merge.second);
    else places.set(node, places.size);
  }
  return d3.sort(ids, (id) => places.get(leafOf.get(id)));
}

/** Asks for something new. Nothing that was set for the last thing sticks to it. @param {Row} changes */
const ask = (changes) => set({ around: null, module: null, protein: null, partner: null, depth: null, "detail.": null, ...changes });

/** The correlation of two proteins in each window that the page has the components for. @param {string[]} ids */
function correlations(ids) {
  const bytes = atob(facts.vectors);
  const [x, y] = ids.map((id) =>
    Array.from({ length: facts.width }, (_, k) => bytes.charCodeAt((leafOf.get(id) ?? 0) * facts.width + k) - 128).map((root) => root * Math.abs(root)),
  );
  const { first, last } = settings.slide.start;
  const width = last + 1 - first;
  return d3.range(first - 1, facts.width - width + 1).map((start) => {
    const sum = (/** @type {(k: number) => number} */ term) => d3.sum(d3.range(start, start + width), term);
    const moment = (/** @type {number[]} */ a, /** @type {number[]} */ b) => sum((k) => a[k] * b[k]) - (sum((k) => a[k]) * sum((k) => b[k])) / width;
    return { component: start + (width + 1) / 2, r: moment(x, y) / Math.sqrt(moment(x, x) * moment(y, y)) };
  });
}

export { ASKED, ask, askedModule, askedProtein, centre, correlations, deepPairs, depth, drawn, focus, groupsAt, inTreeOrder, leafOf, modules, modulesOf, settings, submodules };
