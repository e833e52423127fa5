// The modules beside what is already known.
import { BLUE } from "../../shell/colours.js";
import { frame, rowsOf } from "../../shell/data.js";
import { answer, box, counted, link, listed, nameOf, show } from "../../shell/dom.js";
import { figure } from "../../shell/figure.js";
import { get, live, set } from "../../shell/state.js";
import { dataTable } from "../../shell/table.js";
import { showModule } from "./browser.js";

const FATES = ["recovered", "extended", "split", "partial", "missed"];
const subunitsOf = d3.group(rowsOf("subunits"), (row) => row.complex);

/** The subunits that some source links to another of the complex. @param {Row} complex */
const linked = (complex) => (subunitsOf.get(complex.complex) ?? []).filter((row) => row.linked_subunits > 0);
const currentComplex = () => rowsOf("known").find((row) => row.complex === get("complex")) ?? rowsOf("known")[0];

function subunitTable() {
  const complex = currentComplex();
  const [subunits, found] = [subunitsOf.get(complex.complex) ?? [], linked(complex).length];
  const chance = found === 0 ? "No source links any two of its subunits, so the screens could not have found it." : found === complex.size ? "The sources link each subunit to another, so the screens could have found it whole." : `The sources link only ${listed(linked(complex).map(nameOf))}, so the screens could have found only that part.`;
  const unmatched = complex.size - subunits.length;
  return dataTable(`Subunits of ${complex.name || complex.complex}`, subunits, {
    id: "detail.subunits",
    columns: ["protein", "name", "modules", "in_sources", "linked_subunits"],
    meanings: { modules: "The modules that it went to; empty if none." },
    caption: [`It was ${complex.fate}. ${chance} `, unmatched > 0 && `${counted(unmatched, "more subunit")} matched no protein of this run. `, complex.module && link(`Show module ${complex.module}.`, () => showModule(complex.module))],
    empty: "None of its subunits matches a protein of this run, so the screens could not have found it.",
    page: 12,
  });
}

function knownComplexes() {
  const known = rowsOf("known");
  if (!known.length) return answer("No known complexes were given. With the option “reference”, this tab shows which are recovered.");
  const count = (/** @type {string[]} */ ...fates) => known.filter((row) => fates.includes(row.fate));
  const unfindable = count("missed").filter((row) => !linked(row).length).length;
  const fates = figure("Fates of the known complexes", "Extended means whole, with more proteins. Missed means that no module holds two of its subunits.", {
    height: 200,
    marginLeft: 80,
    x: { label: "complexes" },
    y: { domain: FATES, label: null },
    marks: [Plot.barX(FATES.map((fate) => ({ fate, complexes: count(fate).length })), { x: "complexes", y: "fate", fill: BLUE, tip: true })],
  });
  const list = dataTable("Known complexes", frame("known"), { columns: ["complex", "name", "size", "fate", "module"], page: 12, choose: (row) => set({ complex: row.complex }), current: [["complex"], (row) => row.complex === currentComplex().complex] });
  return [
    answer(`Of ${counted(known.length, "known complex", "known complexes")}, ${show(count("recovered", "extended").length)} were recovered or extended, and ${show(count("missed").length)} were missed. For ${show(unfindable)} of those, no source links any two subunits.`),
    box("grid", list, box("stack", live(["complex"], subunitTable), fates)),
  ];
}

const findingsTab = () => [
  knownComplexes(),
  box("grid", frame("essentiality").rows > 0 && dataTable("Essential proteins", frame("essentiality")), frame("unused").rows > 0 && dataTable("Sources that were not used", frame("unused"))),
  dataTable("Hubs", frame("hubs"), { choose: (row) => showModule(row.module, row.protein), page: 12, empty: "No protein has more than twice the mean degree of its module." }),
];

export { findingsTab };
