import { distinct, rowsOf, run } from "../shell/data.js";
import { COLOURS, GREY, box } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { startPage } from "../shell/page.js";
import { set } from "../shell/state.js";
import { dataTable } from "../shell/table.js";
import { modulesTab } from "./complexes/browser.js";

/** @param {string} name */
const has = (name) => rowsOf(name).length > 0;

function sourcesTab() {
  const [weights, trace, overlaps, histograms] = ["weights", "trace", "overlaps", "coexpression"].map(rowsOf);
  const sources = { domain: distinct(weights, "source"), label: null };
  const last = d3.rollups(trace, (steps) => ({ ...steps.at(-1), evaluations: run.record.parameters.iterations }), (step) => step.against).map((entry) => entry[1]);
  const figures = [
    figure("Weights", "A bar spans the weights that do about as well, with all else fixed.", {
      key: distinct(weights, "status"),
      marginLeft: 130,
      x: { domain: [0, 1], label: "weight", grid: true },
      y: sources,
      marks: [Plot.ruleY(weights.filter((row) => row.low !== null), { y: "source", x1: "low", x2: "high", stroke: GREY, strokeWidth: 6 }), Plot.dot(weights, { x: "weight", y: "source", fill: "status", r: 6 })],
    }),
    has("trace") &&
      figure("Search", `The agreement of the best weights so far. Only ${run.record.results.objective} was optimised.`, {
        key: distinct(trace, "against"),
        y: { label: `agreement (${run.record.parameters.measure})`, grid: true },
        marks: [Plot.line([...trace, ...last], { x: "evaluations", y: "score", stroke: "against", curve: "step-after", strokeWidth: 2 })],
      }),
    has("overlaps") &&
      figure("Overlap of the sources", "The share of each row's pairs that the column also has.", {
        marginLeft: 130,
        marginBottom: 80,
        x: { ...sources, tickRotate: -30 },
        y: sources,
        color: { scheme: "Blues", domain: [0, 1.6] },
        marks: [Plot.cell(overlaps, { x: "also_in", y: "source", fill: "share" }), Plot.text(overlaps, { x: "also_in", y: "source", text: (cell) => d3.format(".0%")(cell.share) })],
      }),
    has("coexpression") &&
      figure("Co-expression of pairs", "Histograms of the correlation of expression. True partners lie to the right.", {
        key: distinct(histograms, "group"),
        y: { label: "share of pairs", grid: true },
        marks: [Plot.line(histograms, { x: "correlation", y: "share", stroke: "group", curve: "step" })],
      }),
  ];
  const caption = "Agreement with the functional modules that the search saw, and with those held out.";
  return [box("grid", figures), dataTable("Sources", weights), has("scores") && dataTable("Tuned against simpler weights", rowsOf("scores"), { caption })];
}

function findingsTab() {
  const choose = (/** @type {Row} */ row) => row.module && set({ tab: null, module: row.module });
  const fates = () =>
    figure("Fates of the known complexes", null, {
      height: 220,
      marginLeft: 80,
      x: { label: "complexes" },
      y: { domain: ["recovered", "extended", "split", "partial", "missed"], label: null },
      marks: [Plot.barX(rowsOf("known"), { ...Plot.groupY({ x: "count" }, { y: "fate" }), fill: COLOURS[0] })],
    });
  return [
    box("grid", has("known") && fates(), has("essentiality") && dataTable("Essential proteins", rowsOf("essentiality")), has("unused") && dataTable("Sources that were not used", rowsOf("unused"))),
    dataTable("Known complexes", rowsOf("known"), { choose, page: 12, empty: "Give curated complexes as the reference to see which are recovered." }),
    dataTable("Hubs", rowsOf("hubs"), { choose, page: 12, empty: "No protein has more than twice the mean degree of its module." }),
  ];
}

const sweepTab = () => dataTable("Inflation sweep", rowsOf("sweep"), { caption: "More inflation gives denser modules that keep less of their edges inside." });

startPage([["Modules", modulesTab], has("weights") && ["Sources", sourcesTab], has("weights") && ["Findings", findingsTab], has("sweep") && ["Sweep", sweepTab]]);
