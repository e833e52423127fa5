import { GREY } from "../shell/colours.js";
import { distinct, frame, rowsOf, run } from "../shell/data.js";
import { answer, box, listed, show } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { startPage } from "../shell/page.js";
import { widest } from "../shell/svg.js";
import { dataTable } from "../shell/table.js";
import { moduleSearch, modulesTab } from "./complexes/browser.js";
import { findingsTab } from "./complexes/findings.js";

/** @param {string} name */
const has = (name) => frame(name).rows > 0;

/** Whether merging beat each source, by the functional modules that were held out if any were. */
function verdict() {
  if (!has("scores")) return "The weights were not tuned, since no expression, GO terms, regulons or modules were given to tune them against.";
  const [tuned, equal, ...alone] = rowsOf("scores");
  const measure = tuned.held_out === null ? "score" : "held_out";
  const better = alone.filter((row) => row[measure] >= tuned[measure]).map((row) => `${row.weights} (${show(row[measure])})`);
  const merging = !alone.length ? "There is one source" : better.length ? `Merging did not beat ${listed(better)}` : "Merging beat each source alone";
  const modules = measure === "score" ? "that the search saw" : "that were held out";
  return `${merging}. Agreement with the functional modules ${modules} is ${show(tuned[measure])} with the tuned weights, and ${show(equal[measure])} with equal ones.`;
}

function sourcesTab() {
  const [weights, trace, overlaps, histograms] = ["weights", "trace", "overlaps", "coexpression"].map(rowsOf);
  const sources = { domain: distinct(weights, "source"), label: null };
  const room = widest(sources.domain) + 16;
  const last = d3.rollups(trace, (steps) => ({ ...steps.at(-1), evaluations: run.record.parameters.iterations }), (step) => step.against).map((entry) => entry[1]);
  const figures = [
    figure("Weights", "A bar spans the weights that do about as well, with all else fixed.", {
      key: distinct(weights, "status"),
      marginLeft: room,
      x: { domain: [0, 1], label: "weight", grid: true },
      y: sources,
      marks: [Plot.ruleY(weights.filter((row) => row.low !== null), { y: "source", x1: "low", x2: "high", stroke: GREY, strokeWidth: 6 }), Plot.dot(weights, { x: "weight", y: "source", fill: "status", r: 6, tip: true })],
    }),
    has("trace") &&
      figure("Search", `The agreement of the best weights so far. It can fall, where the search prefers less extreme weights. Only ${run.record.results.objective} was optimised.`, {
        key: distinct(trace, "against"),
        x: { label: "weights tried" },
        y: { label: `agreement (${run.record.parameters.measure})`, grid: true },
        marks: [Plot.line([...trace, ...last], { x: "evaluations", y: "score", stroke: "against", curve: "step-after", strokeWidth: 2, tip: true })],
      }),
    has("overlaps") &&
      figure("Overlap of the sources", "The share of each row's pairs that the column also has.", {
        marginLeft: room,
        marginBottom: 30 + room / 2,
        x: { ...sources, tickRotate: -30 },
        y: sources,
        color: { scheme: "Blues", domain: [0, 1.6] },
        marks: [Plot.cell(overlaps, { x: "also_in", y: "source", fill: "share" }), Plot.text(overlaps, { x: "also_in", y: "source", text: (cell) => d3.format(".0%")(cell.share) })],
      }),
    has("coexpression") &&
      figure("Co-expression of pairs", "Histograms of the correlation of expression. True partners lie to the right.", {
        key: distinct(histograms, "group"),
        x: { label: "correlation of expression" },
        y: { label: "share of pairs", grid: true },
        marks: [Plot.line(histograms, { x: "correlation", y: "share", stroke: "group", curve: "step", tip: true })],
      }),
  ];
  return [answer(verdict()), box("grid", figures), dataTable("Sources", frame("weights")), has("scores") && dataTable("Tuned against simpler weights", frame("scores"))];
}

function sweepTab() {
  const [low, high] = [rowsOf("sweep")[0], rowsOf("sweep").at(-1) ?? {}];
  const sentence = `Inflation ${show(low.inflation)} gives ${show(low.modules)} modules, and ${show(high.inflation)} gives ${show(high.modules)}. More inflation gives denser modules that keep less of their edges inside.`;
  return [answer(sentence), dataTable("Inflation sweep", frame("sweep"))];
}

startPage([["Modules", modulesTab], has("weights") && ["Sources", sourcesTab], has("weights") && ["Findings", findingsTab], has("sweep") && ["Sweep", sweepTab]], moduleSearch());
