// The page loads these libraries as plain scripts.
declare const Plot: typeof import("@observablehq/plot");
declare const d3: typeof import("d3");

type Row = Record<string, any>;
type Child = Node | string | number | null | undefined | false | Child[];
/** The cells of text are places in `levels`. */
type Column = { name: string; kind: "text" | "number" | "flag"; levels: string[]; cells: any[] };
/** A table, held by column. Only those that are files have `rowsInFile`. */
type Frame = { name: string; rows: number; rowsInFile: number | null; columns: Column[] };
/** A tab's name, and what makes its content. */
type Tab = [string, () => Child];
/** One line of a figure's key. */
type KeyEntry = { name: string; colour: string; shape?: "line" | "dashes" | "ring"; choose?: () => void };
/** The proteins that the views of evidence show. Of a protein and its partners, it comes first. */
type Focus = { title: string; kind: "protein" | "pair" | "module"; ids: string[] };
