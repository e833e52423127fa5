import { BLUE, COLOURS, GREY, ORANGE, coloursOf } from "../shell/colours.js";
import { distinct, frame, rowsOf, run } from "../shell/data.js";
import { answer, box, card, factList, percent, show } from "../shell/dom.js";
import { figure } from "../shell/figure.js";
import { startPage } from "../shell/page.js";
import { chosen, live, menu } from "../shell/state.js";
import { dataTable } from "../shell/table.js";

const { results } = run.record;
/** @type {import("@observablehq/plot").ScaleOptions} */
const COMPONENT_AXIS = { type: "log", label: "component", tickFormat: "d", ticks: [1, 3, 10, 30, 100, 300, 1000, 3000].filter((k) => k <= rowsOf("variance").length) };
const measured = [results.bands_measured.phylogeny, results.bands_measured.pathways];
const ends = ["phylogeny", "pathways"].map((band, place) => ({ label: `end of ${band}`, last: results.calibrated.bands[place].last })).filter((_, place) => measured[place]);
const bandEnds = () => [Plot.ruleX(ends, { x: "last", strokeDasharray: "4 3" }), Plot.text(ends, { x: "last", text: "label", frameAnchor: "bottom", textAnchor: "start", rotate: -90, dx: 14, dy: -4 })];

function informationTab() {
  const sets = distinct(rowsOf("information"), "genomes");
  if (!sets.length) return answer("Nothing was measured. Give a taxonomy, or a proteome with benchmarks of pairs.");
  const curves = () => {
    const rows = rowsOf("information").filter((row) => row.genomes === chosen("genomes", sets));
    const key = distinct(rows, "benchmark");
    const cumulative = figure("Where each signal lies", "The share of each benchmark's information up to each component. Dashed lines mark the ends of bands, where they were measured.", {
      key,
      x: COMPONENT_AXIS,
      y: { label: "share of information", grid: true },
      marks: [bandEnds(), Plot.line(rows, { x: "component", y: "cumulative", stroke: "benchmark", strokeWidth: 2, tip: true })],
    });
    const each = d3.groups(rows, (row) => row.benchmark).map(([name, own]) =>
      figure(`Information on ${name}`, "Mean and 95% interval of the bootstraps; the shuffled null is grey.", {
        height: 220,
        x: COMPONENT_AXIS,
        y: { label: "bits", grid: true },
        marks: [
          Plot.areaY(own, { x: "component", y1: "low", y2: "high", fill: coloursOf(key).get(name), fillOpacity: 0.25 }),
          Plot.line(own, { x: "component", y: "bits", stroke: coloursOf(key).get(name), strokeWidth: 1, tip: true }),
          Plot.areaY(own, { x: "component", y1: "null_low", y2: "null_high", fill: GREY, fillOpacity: 0.7 }),
        ],
      }),
    );
    return box("grid", cumulative, dataTable("Placement", frame("placement"), { caption: "The components by which a quarter, half and three quarters of the information has come." }), each);
  };
  const [phylogeny, pathways] = results.calibrated.bands.map((/** @type {Row} */ band, /** @type {number} */ place) => `${show(band.last)}${measured[place] ? "" : " (not measured: the model's own end)"}`);
  const sentence = `Phylogeny ends at component ${phylogeny}, and pathways end at ${pathways}. Components are patterns of presence across genomes, from the broadest to the finest; complexes lie in the later ones.`;
  return [answer(sentence), sets.length > 1 && box("bar", menu("Genomes", "genomes", sets)), live(["genomes"], curves)];
}

function genomesTab() {
  const genomes = rowsOf("genomes");
  const columns = Object.keys(genomes[0]).slice(1);
  const ranks = columns.filter((name) => !name.startsWith("component") && genomes.some((row) => row[name]));
  const components = columns.filter((name) => name.startsWith("component"));
  const upward = [...components.slice(1), components[0]];
  const scatter = () => {
    const rank = chosen("rank", ranks);
    const taxa = d3.groupSort(genomes.filter((row) => row[rank]), (rows) => -rows.length, (row) => row[rank]);
    return figure("Genomes on the leading components", ranks.length ? "The largest taxa are coloured, and all other genomes are pale." : "Give a taxonomy to colour the genomes.", {
      key: taxa.slice(0, COLOURS.length),
      height: 400,
      marks: [Plot.dot(genomes, { x: chosen("x", components), y: chosen("y", upward), fill: rank ?? BLUE, r: 2, fillOpacity: 0.7, title: "genome" })],
    });
  };
  const variance = figure("Variance of each component", `The line is a power law of exponent ${show(results.power_law_exponent)} (R² ${show(results.power_law_r_squared)}).`, {
    height: 400,
    x: COMPONENT_AXIS,
    y: { type: "log", label: "share of variance", grid: true, tickFormat: "~g", ticks: 4 },
    marks: [Plot.dot(rowsOf("variance"), { x: "component", y: "share", r: 2, fill: BLUE, tip: true }), Plot.line(rowsOf("variance"), { x: "component", y: "power_law", stroke: ORANGE })],
  });
  const controls = box("bar", ranks.length > 0 && menu("Colour by", "rank", ranks), menu("Across", "x", components), menu("Up", "y", upward));
  const sentence = `The first ten components hold ${percent(rowsOf("variance")[9].cumulative)} of all variation in gene content. Related genomes lie close together on them.`;
  return [answer(sentence), controls, box("grid", live(["rank", "x", "y"], scatter), variance)];
}

function calibrationTab() {
  const span = (/** @type {Row} */ range) => `${range.first}–${range.last}`;
  const origins = measured.map((isMeasured) => (isMeasured ? " (end measured)" : " (end not measured: the model's own)"));
  /** @param {string} title @param {Row} settings @param {string[]} remarks on the first two bands */
  const describe = (title, { bands, slide, cuts }, remarks = ["", ""]) =>
    card(title, null, factList([["phylogeny", span(bands[0]) + remarks[0]], ["pathways", span(bands[1]) + remarks[1]], ["complexes", span(bands[2])], ["first window", span(slide.start)], ["threshold", slide.threshold], ["depths", cuts.join(", ")]]));
  const rows = rowsOf("null").map((row) => ({ ...row, window: `${row.width} wide` }));
  const nulls = figure("Correlations of random pairs", `The correlation that a share of ${run.record.parameters.error_rate} of random pairs exceeds, by where the window starts.`, {
    key: distinct(rows, "window"),
    x: { ...COMPONENT_AXIS, label: "first component" },
    y: { label: "threshold", domain: [0, 1], grid: true },
    marks: [Plot.line(rows, { x: "first", y: "threshold", stroke: "window", marker: true, tip: true })],
  });
  const { start, threshold } = results.calibrated.slide;
  return [
    answer(`In this model, ${percent(run.record.parameters.error_rate)} of random pairs correlate above ${threshold} in components ${span(start)}. The calibrated model uses that window and threshold.`),
    box("grid", nulls, box("stack", describe("Settings of calibrated.scales", results.calibrated, origins), describe("Settings of the model", results.settings))),
  ];
}

startPage([["Information", informationTab], ["Genomes", genomesTab], ["Calibration", calibrationTab]]);
