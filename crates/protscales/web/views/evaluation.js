import { SKY } from "../shell/colours.js";
import { distinct, frame, rowsOf, run } from "../shell/data.js";
import { answer, box, listed, show } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { startPage } from "../shell/page.js";
import { chosen, live, menu } from "../shell/state.js";
import { widest } from "../shell/svg.js";
import { dataTable } from "../shell/table.js";

const scores = rowsOf("scores");

const precisionCurves = () =>
  d3.groups(rowsOf("curves"), (row) => row.class).map(([target, rows]) =>
    figure(`Precision and recall: ${target} interactions`, "All pairs of held-out complexes, operons and families. The dashed line is chance; recall is on a square-root scale.", {
      key: distinct(rows, "feature"),
      x: { type: "sqrt", domain: [0, 1], ticks: [0, 0.01, 0.05, 0.1, 0.2, 0.4, 0.6, 1], tickFormat: "~g", label: "recall: share of the known pairs found" },
      y: { domain: [0, 1], grid: true, label: "precision: share of the calls that are known" },
      marks: [
        Plot.ruleY(scores.filter((row) => row.class === target).slice(0, 1), { y: "chance", strokeDasharray: "4 3" }),
        Plot.text(scores.filter((row) => row.class === target).slice(0, 1), { y: "chance", text: () => "chance", frameAnchor: "left", dx: 4, dy: -8 }),
        Plot.line(rows, { x: "recall", y: "precision", stroke: "feature", curve: "step-before", tip: true }),
      ],
    }),
  );

const fScores = () =>
  d3.groups(rowsOf("f_scores"), (row) => row.class).map(([name, rows]) =>
    figure(`F-scores: ${name} interactions`, "Over the random splits of the pairs. Training saw their families, so these flatter every feature.", {
      marginLeft: widest(distinct(rows, "feature")) + 16,
      x: { domain: [0, 1], label: "F-score", grid: true },
      y: { domain: distinct(rows, "feature"), label: null },
      marks: [Plot.boxX(rows, { x: "f_score", y: "feature", fill: SKY })],
    }),
  );

function confusion() {
  const features = distinct(rowsOf("confusion"), "feature");
  const matrix = () => {
    const cells = rowsOf("confusion").filter((row) => row.feature === chosen("feature", features));
    const share = (/** @type {Row} */ cell) => cell.pairs / d3.sum(cells, (other) => (other.truth === cell.truth ? other.pairs : 0)) || 0;
    const axis = { domain: distinct(cells, "truth") };
    return figure(`Calls of ${cells[0].feature}`, "Pairs by true class and call, shaded by their share of the true class.", {
      height: 260,
      marginLeft: 90,
      x: axis,
      y: axis,
      color: { scheme: "Blues", domain: [0, 2] },
      marks: [Plot.cell(cells, { x: "call", y: "truth", fill: share }), Plot.text(cells, { x: "call", y: "truth", text: (cell) => show(cell.pairs) })],
    });
  };
  return features.length > 0 && box("stack", box("bar", menu("Feature", "feature", features)), live(["feature"], matrix));
}

function calibration() {
  const bins = rowsOf("calibration").filter((bin) => bin.observed > 0);
  /** @type {import("@observablehq/plot").ScaleOptions} */
  const axis = { type: "log", domain: [1e-5, 1], grid: true, ticks: 5, tickFormat: "~g", clamp: true };
  const marks = [Plot.line([[1e-5, 1e-5], [1, 1]], { strokeDasharray: "4 3" }), Plot.line(bins, { x: "predicted", y: "observed", stroke: "class", marker: true, tip: true })];
  const caption = "The predictor's probabilities against the share of pairs that the benchmarks hold. On the dashed line, they agree.";
  return bins.length > 0 && figure("Calibration", caption, { key: distinct(bins, "class"), marginLeft: 60, x: { ...axis, label: "predicted probability" }, y: { ...axis, label: "observed share" }, marks });
}

function cuts() {
  const points = scores.map((row) => ({ ...row, line: row.score === "score" ? row.benchmark : `${row.benchmark}, by ${row.score}` }));
  return figure("Precision and recall at each cut", "Of the pairs whose proteins the benchmark both has.", {
    key: distinct(points, "line"),
    x: { zero: true },
    y: { domain: [0, 1], grid: true },
    marks: [Plot.line(points, { x: "recall", y: "precision", stroke: "line", marker: true, tip: true })],
  });
}

function quality() {
  const key = ["fraction matched", "accuracy", "matching ratio"];
  const parts = scores.flatMap((row) => key.map((part) => ({ input: row.depth ? `${row.input} at ${row.depth}` : row.input, part, score: row[part.replace(" ", "_")] })));
  return figure("Composite score", "The sum of three measures, each from 0 to 1.", {
    key,
    height: 100 + 30 * scores.length,
    marginLeft: widest(distinct(parts, "input")) + 16,
    y: { domain: distinct(parts, "input"), label: null },
    marks: [Plot.barX(parts, { x: "score", y: "input", fill: "part", tip: true })],
  });
}

/** Which did best. @param {string} subject */
function verdict(subject) {
  if (subject === "modules") {
    const best = d3.greatest(scores, (row) => row.composite) ?? {};
    return `${best.input}${best.depth ? ` at depth ${best.depth}` : ""} matches the reference best, with a composite score of ${show(best.composite)} out of 3.`;
  }
  const measure = "average_precision" in scores[0] ? "average_precision" : "median_f_score";
  const [group, name] = subject === "features" ? ["class", "feature"] : ["benchmark", "score"];
  const each = d3.groups(scores, (row) => row[group]).map(([target, rows]) => {
    const best = d3.greatest(rows, (row) => row[measure]) ?? rows[0];
    return `${best[name]} on ${target} (${show(best[measure])})`;
  });
  return `By ${measure === "median_f_score" ? "median F-score" : "average precision"}, where 1 is perfect, the best is ${listed(each)}.`;
}

function scoresTab() {
  const subject = run.record.command.split(" ")[1];
  const figures = subject === "features" ? [precisionCurves(), fScores(), confusion(), calibration()] : subject === "prediction" ? cuts() : quality();
  const meanings = { class: "Direct pairs, indirect ones, or any.", score: "The column that the pairs were ranked by." };
  return [answer(verdict(subject)), box("grid", figures), dataTable("Scores", frame("scores"), { meanings }), subject === "modules" && dataTable("Best module for each reference set", frame("matches"))];
}

startPage([["Scores", scoresTab]]);
