import { rowsOf } from "../shell/data.js";
import { startPage } from "../shell/page.js";
import { dataTable } from "../shell/table.js";

const proteomesTab = () =>
  dataTable("Proteomes", rowsOf("batch"), {
    caption: "Click a genome to open its report.",
    choose: (row) => row.status !== "failed" && location.assign(`${encodeURIComponent(row.genome)}/report.html`),
  });

startPage([["Proteomes", proteomesTab]]);
