// The genes around some proteins, as arrows.
import { FAINT, INK, SLATE, coloursOf } from "../shell/colours.js";
import { columnOf, frame, rowAt, rowsOf } from "../shell/data.js";
import { answer, counted, listed, nameOf, part, show } from "../shell/dom.js";
import { drawing } from "../shell/figure.js";
import { addKey, canvas, pressable, widest } from "../shell/svg.js";
import { dataTable } from "../shell/table.js";
import { named } from "./proteins.js";

/** The genes that are drawn on each side. Proteins that lie no further apart share a locus. */
const FLANK = 7;
const MOST_LOCI = 12;
const MOST_GENES = 45;
const [WIDTH, MARGIN, ARROW] = [1180, 60, 9];

/** The runs of genes around some proteins, those with the first or the most of them first. @param {string[]} ids @param {boolean} hasCentre */
function lociOf(ids, hasCentre) {
  const [table, wanted, genome] = [frame("loci"), new Set(ids), rowsOf("genome")];
  const [genes, contigs] = ["gene", "contig"].map((name) => columnOf(table, name).cells);
  /** @type {number[][]} */
  const runs = [];
  for (const place of d3.range(table.rows).filter((own) => wanted.has(genome[genes[own]].protein))) {
    const run = runs.at(-1) ?? [];
    const last = run[run.length - 1];
    if (contigs[last] === contigs[place] && place - last <= FLANK && place - run[0] < MOST_GENES) run.push(place);
    else runs.push([place]);
  }
  const isCentre = (/** @type {number} */ place) => hasCentre && genome[genes[place]].protein === ids[0];
  return d3.sort(runs, (run) => !run.some(isCentre), (run) => -run.length).map((run) => {
    const centre = run.find(isCentre) ?? run[0];
    const places = d3.range(run[0] - FLANK, run[run.length - 1] + FLANK + 1).filter((place) => contigs[place] === contigs[centre]);
    const direction = rowAt(table, centre).forward ? 1 : -1;
    /** @type {Row[]} */
    const own = places.map((place) => ({ ...rowAt(table, place), ...genome[genes[place]], offset: direction * (place - centre) + 0 }));
    return { direction, genes: direction > 0 ? own : own.reverse() };
  });
}

/** @param {ReturnType<typeof lociOf>} loci @param {Set<string>} marked @param {(id: string) => string | undefined} groupOf @param {(id: string) => void} choose */
function arrows(loci, marked, groupOf, choose) {
  const genes = loci.flatMap((locus) => locus.genes);
  const colours = coloursOf([...new Set(d3.sort(genes, (gene) => !marked.has(gene.protein)).flatMap((gene) => groupOf(gene.protein) ?? []))]);
  const extent = (/** @type {Row[]} */ own) => [d3.min(own, (gene) => gene.start), d3.max(own, (gene) => gene.start + gene.length)];
  const scale = (WIDTH - MARGIN - 10) / (d3.max(loci, (locus) => extent(locus.genes)[1] - extent(locus.genes)[0]) ?? 1);
  const height = 44 + 0.72 * widest(genes.map(nameOf), 11);
  const svg = canvas(WIDTH, height * loci.length + 20);
  loci.forEach(({ direction, genes: own }, number) => {
    const [low, high] = extent(own);
    const x = (/** @type {number} */ base) => 10 + scale * (direction > 0 ? base - low : high - base);
    const row = svg.append("g").attr("transform", `translate(0, ${height * (number + 1) - 28})`);
    row.append("path").attr("d", `M${x(low)},0H${x(high)}`).attr("stroke", SLATE);
    row.append("text").attr("x", 10).attr("y", 22).attr("font-size", 10).attr("fill", SLATE).text(`bases ${show(low)} to ${show(high - 1)}${direction > 0 ? "" : ", reversed"}`);
    let labelled = -Infinity;
    for (const gene of own) {
      const [tail, tip] = (gene.forward ? [gene.start, gene.start + gene.length] : [gene.start + gene.length, gene.start]).map(x);
      const [neck, isMarked] = [tip - Math.sign(tip - tail) * Math.min(ARROW, Math.abs(tip - tail)), marked.has(gene.protein)];
      const shape = row.append("path").attr("d", `M${tail},${-ARROW}H${neck}L${tip},0L${neck},${ARROW}H${tail}Z`).attr("fill", colours.get(groupOf(gene.protein) ?? "") ?? FAINT).attr("stroke", isMarked ? INK : SLATE).attr("stroke-width", isMarked ? 2 : 0.5);
      shape.append("title").text(`${nameOf(gene)}: ${gene.description}`);
      pressable(shape, () => nameOf(gene), () => choose(gene.protein));
      labelled = Math.max(labelled + 13, (tail + tip) / 2);
      row.append("text").attr("transform", `translate(${labelled}, ${-ARROW - 4}) rotate(-45)`).attr("font-size", 11).attr("font-weight", isMarked ? "bold" : null).text(nameOf(gene));
    }
  });
  const bottom = height * loci.length + 12;
  svg.append("path").attr("d", `M10,${bottom}h${1000 * scale}`).attr("stroke", INK).attr("stroke-width", 2);
  svg.append("text").attr("x", 16 + 1000 * scale).attr("y", bottom + 4).text("1 kb");
  addKey(svg, [{ name: "asked about", colour: INK, shape: "ring" }, ...[...colours].map(([name, colour]) => ({ name, colour })), { name: "other genes", colour: FAINT }]);
  return svg;
}

/** @param {Focus} focus @param {string} colouring what the colours mean @param {(id: string) => string | undefined} groupOf @param {(id: string) => void} choose */
function neighbourhoodView({ title, kind, ids }, colouring, groupOf, choose) {
  if (!frame("loci").rows) return answer("The places of the genes are not known. Run again with the genome's GFF3 or GenBank file, in the option “gff”.");
  const marked = kind === "protein" ? ids.slice(0, 1) : ids;
  const all = lociOf(marked, kind !== "module");
  if (!all.length) return answer(`The genome's file does not say where ${title} lies.`);
  const [loci, { genes }] = [all.slice(0, MOST_LOCI), all[0]];
  const beside = (/** @type {number} */ side) => listed(d3.sort(genes.filter(({ offset }) => offset * side > 0 && offset * side < 4), (gene) => side * gene.offset).map(nameOf)) || "no gene";
  const sentence = kind === "module" ? `The ${counted(ids.length, "gene")} of ${title} lie at ${counted(all.length, "locus", "loci")}.` : `${named(ids[0])} has ${beside(-1)} upstream, and ${beside(1)} downstream.`;
  const rows = genes.map(({ name, protein, description, offset, forward }) => ({ protein, name, offset, same_strand: forward === all[0].direction > 0, description, colour: groupOf(protein) ?? "" }));
  const which = all.length > 1 ? `It shows ${part(loci.length, all.length, "fullest", "place")}. ` : "";
  return [
    answer(sentence),
    drawing(`Genes around ${kind === "protein" ? named(ids[0]) : title}`, `${which}Arrows are to scale, and ${colouring}.`, arrows(loci, new Set(marked), groupOf, choose), "Click a gene to go to it."),
    dataTable("Genes of the first locus", rows, { id: "detail.genes", page: 2 * FLANK + MOST_GENES, meanings: { colour: "What its colour stands for." } }),
  ];
}

export { neighbourhoodView };
