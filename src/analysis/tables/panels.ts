/** Fits a table's columns into the room that a line has. Widths are in characters. */

import { at, range, sum } from "../../kernel/numbers.ts";
import type { Column, Row, Table } from "./document.ts";

export interface SizedColumn extends Column {
  /** The width at which no cell wraps. */
  readonly natural: number;
  /** Words are not squeezed into less than this. */
  readonly narrowest: number;
  /** What it takes of any room that is left when no cell wraps. */
  readonly ample?: number;
}

export interface Panel {
  readonly columns: readonly (SizedColumn & { width: number })[];
  readonly rows: readonly Row[];
}

interface Line {
  readonly room: number;
  /** The space between two columns. */
  readonly gap: number;
}

export function cellsIn({ rows }: Table, column: number): string[] {
  return rows.flatMap((row) => ("caption" in row ? [] : at(row, column)));
}

/** A table that is too wide, even with its words wrapped, becomes several panels that each repeat its first columns. */
export function panelsOf({ rows, keys = 1 }: Table, sized: readonly SizedColumn[], { room, gap }: Line): Panel[] {
  const columnsAt = (panel: readonly number[]) => panel.map((index) => squeezed(at(sized, index)));
  const spare = (columns: Panel["columns"]) => room - sum(columns.map(({ width }) => width + gap)) + gap;
  const panels = [range(keys)];
  for (const index of range(sized.length).slice(keys)) {
    const panel = at(panels, panels.length - 1);
    if (spare(columnsAt([...panel, index])) >= 0 || panel.length === keys) panel.push(index);
    else panels.push([...range(keys), index]);
  }
  return panels.map((panel) => {
    const columns = columnsAt(panel);
    for (const wanted of ["natural", "ample"] as const) widen(columns, wanted, spare(columns));
    return { columns, rows: rows.map((row) => ("caption" in row ? row : panel.map((index) => at(row, index)))) };
  });
}

function squeezed(column: SizedColumn) {
  return { ...column, width: column.holds === "words" ? Math.min(column.natural, column.narrowest) : column.natural };
}

/** Shares spare room out among the columns that want more, the narrowest first. */
function widen(columns: Panel["columns"], wanted: "natural" | "ample", spare: number): void {
  for (let left = spare; left > 0; left--) {
    const [first] = columns.filter((each) => each.width < (each[wanted] ?? 0)).sort((a, b) => a.width - b.width);
    if (!first) return;
    first.width++;
  }
}
