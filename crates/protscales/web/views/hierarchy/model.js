// The proteins on view, and how they group at a depth.
import { facts, pairsByProtein, partnerOf, rowsOf, run } from "../../shell/data.js";
import { get } from "../../shell/state.js";

/** The most proteins that are drawn around one. */
const MOST_PROTEINS = 300;

const { settings } = run.record.parameters;
const proteins = d3.index(rowsOf("proteins"), (row) => row.protein);
const pairsOf = pairsByProtein(rowsOf("depths").filter((pair) => pair.depth > facts.floor));
const modulesOf = d3.group(rowsOf("modules"), (row) => row.protein);
const membersOf = d3.group(rowsOf("modules"), (row) => row.module);

/** @param {string} id */
const protein = (id) => proteins.get(id) ?? { protein: id };

/** The query, or the protein that was searched for, or else one of the deep module with the most families. @returns {string} */
function centre() {
  const asked = facts.query ?? get("around");
  if (proteins.has(asked)) return asked;
  const deep = [...membersOf.values()].filter(([first]) => !first.only_paralogs && first.depth <= settings.cuts.at(-2));
  return (d3.greatest(deep, (members) => members[0].depth * 1e6 + new Set(members.map((row) => protein(row.protein).families)).size)?.[0] ?? rowsOf("proteins")[0]).protein;
}

/** The proteins around the centre, and their pairs with the deepest first. */
function neighbourhood() {
  const id = centre();
  const partners = d3.sort(pairsOf.get(id) ?? [], (pair) => -pair.depth).map((pair) => partnerOf(pair, id));
  const all = facts.query ? [...proteins.keys()] : [id, ...partners];
  const ids = new Set(all.slice(0, MOST_PROTEINS));
  const pairs = [...ids].flatMap((own) => (pairsOf.get(own) ?? []).filter((pair) => pair.protein_a === own && ids.has(pair.protein_b)));
  return { id, ids: [...ids], omitted: all.length - ids.size, pairs: d3.sort(pairs, (pair) => -pair.depth) };
}

/**
 * The groups that pairs deeper than `depth` connect. Each lists its proteins in the order of its tree.
 * @param {string[]} ids @param {Row[]} pairs deepest first @param {number} depth
 */
function groupsAt(ids, pairs, depth) {
  // Under the paper's rules even a pair that fails at once has a depth, so a cut above that parts none.
  if (depth < facts.floor) return [ids];
  const groups = new Map(ids.map((id) => [id, [id]]));
  for (const pair of pairs) {
    if (pair.depth <= depth) break;
    const [a = [], b = []] = [groups.get(pair.protein_a), groups.get(pair.protein_b)];
    if (a === b) continue;
    const [large, small] = a.length < b.length ? [b, a] : [a, b];
    large.push(...small);
    small.forEach((id) => groups.set(id, large));
  }
  return d3.sort(new Set(groups.values()), (group) => -group.length);
}

/** The correlation of two proteins in each window that the page has the components for. @param {string[]} ids */
function correlations(ids) {
  const bytes = atob(facts.vectors);
  const [x, y] = ids.map((id) =>
    Array.from({ length: facts.width }, (_, k) => bytes.charCodeAt(facts.profiles[id] * facts.width + k) - 128).map((root) => root * Math.abs(root)),
  );
  const { first, last } = settings.slide.start;
  const width = last + 1 - first;
  return d3.range(first - 1, facts.width - width + 1).map((start) => {
    const sum = (/** @type {(k: number) => number} */ term) => d3.sum(d3.range(start, start + width), term);
    const moment = (/** @type {number[]} */ a, /** @type {number[]} */ b) => sum((k) => a[k] * b[k]) - (sum((k) => a[k]) * sum((k) => b[k])) / width;
    return { component: start + (width + 1) / 2, r: moment(x, y) / Math.sqrt(moment(x, x) * moment(y, y)) };
  });
}

export { centre, correlations, groupsAt, membersOf, modulesOf, neighbourhood, pairsOf, protein, proteins, settings };
