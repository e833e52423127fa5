// The page loads these libraries as plain scripts.
declare const Plot: typeof import("@observablehq/plot");
declare const d3: typeof import("d3");
declare const cytoscape: typeof import("cytoscape");

type Row = Record<string, any>;
type Child = Node | string | number | null | undefined | false | Child[];
type Column = { name: string; kind: "text" | "number" | "flag"; levels: string[]; cells: any[] };
type Stored = { name: string; rows: number; rowsInFile: number | null; columns: Column[] };
/** A tab's name, and what makes its content. */
type Tab = [string, () => Child];
