import { BLUE, FAINT, INK, ORANGE } from "../shell/colours.js";
import { frame, rowsOf } from "../shell/data.js";
import { answer, counted, listed, part, percent, show } from "../shell/dom.js";
import { drawing } from "../shell/figure.js";
import { startPage } from "../shell/page.js";
import { addKey, canvas, widest } from "../shell/svg.js";
import { dataTable } from "../shell/table.js";

const MOST_GENOMES = 300;
const [CELL, BAR] = [16, 70];
/** A genome with this share of the families has the module, as far as annotation can tell. */
const NEARLY_WHOLE = 0.8;

const failed = new Set(rowsOf("batch").filter((row) => row.status === "failed").map((row) => row.genome));
/** @param {Row} row */
const openReport = (row) => failed.has(row.genome) || location.assign(`${encodeURIComponent(row.genome)}/report.html`);

function genomesTab() {
  const all = rowsOf("batch");
  return [
    answer(`${show(all.length - failed.size)} of ${counted(all.length, "genome")} have results. Click one to open its report.`),
    failed.size > 0 && dataTable("Genomes that failed", all.filter((row) => failed.has(row.genome)), { columns: ["genome", "message"], wraps: true, page: 10 }),
    dataTable("Genomes", frame("batch"), { choose: openReport }),
  ];
}

/** @param {Row[]} genomes @param {Row[]} families @param {Map<string, Row[]>} cells */
function matrix(genomes, families, cells) {
  const labels = families.map((own) => (own.name ? `${own.name} ${own.family}` : own.family));
  const [left, top] = [widest(genomes.map((own) => own.genome)) + 10, 1.1 * widest(labels, 11) + 8];
  const right = left + CELL * families.length + 8;
  const svg = canvas(right + BAR + 60, top + CELL * genomes.length + 4);
  labels.forEach((label, place) => svg.append("text").attr("transform", `translate(${left + CELL * (place + 0.7)}, ${top - 4}) rotate(-90)`).attr("font-size", 11).attr("font-weight", families[place].is_query ? "bold" : null).text(label));
  svg.append("text").attr("x", right).attr("y", top - 5).text("completeness");
  genomes.forEach(({ genome, completeness }, number) => {
    const row = svg.append("g").attr("transform", `translate(0, ${top + CELL * number})`);
    row.append("text").attr("x", left - 5).attr("y", 12).attr("text-anchor", "end").text(genome);
    cells.get(genome)?.forEach(({ copies }, place) => {
      row.append("rect").attr("x", left + CELL * place).attr("width", CELL - 1).attr("height", CELL - 1).attr("fill", [FAINT, BLUE][copies] ?? ORANGE);
      if (copies > 1) row.append("text").attr("x", left + CELL * (place + 0.5)).attr("y", 11).attr("text-anchor", "middle").attr("font-size", 9).text(copies);
    });
    row.append("rect").attr("x", right).attr("y", 3).attr("width", BAR * completeness).attr("height", CELL - 7).attr("fill", INK);
    row.append("text").attr("x", right + BAR + 4).attr("y", 12).attr("font-size", 11).text(percent(completeness));
  });
  addKey(svg, [{ name: "absent", colour: FAINT }, { name: "one copy", colour: BLUE }, { name: "several, with their number", colour: ORANGE }]);
  return svg;
}

function comparisonTab() {
  const [cells, all] = [d3.group(rowsOf("comparison"), (row) => row.genome), d3.sort(rowsOf("completeness"), (row) => -row.completeness)];
  const families = cells.get(all[0].genome) ?? [];
  const query = listed(families.filter((own) => own.is_query).map((own) => own.name || own.family));
  const count = (/** @type {(row: Row) => boolean} */ test) => show(all.filter(test).length);
  const legend = `The module is the families that occur with ${query} across the reference genomes, the most correlated first. Shown are ${part(Math.min(MOST_GENOMES, all.length), all.length, "most complete", "genome")}.`;
  return [
    answer(`${count((row) => row.query_copies > 0)} of ${counted(all.length, "genome")} have ${query}, ${count((row) => row.query_copies > 1)} of them in several copies. At least ${percent(NEARLY_WHOLE)} of the ${counted(families.length, "family", "families")} of its module are in ${count((row) => row.completeness >= NEARLY_WHOLE)}. A missing family may also be a gap in the assembly or annotation.`),
    drawing(`The module of ${query} in each genome`, legend, matrix(all.slice(0, MOST_GENOMES), families, cells)),
    dataTable("Completeness", all, { choose: openReport, wraps: true }),
  ];
}

startPage([frame("comparison").rows > 0 && ["Comparison", comparisonTab], ["Genomes", genomesTab]]);
