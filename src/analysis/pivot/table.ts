/** A pivot as a table to read, and as records for a spreadsheet. */

import { highest, unique } from "../../kernel/collections.ts";
import { capitalised } from "../../kernel/format.ts";
import type { Columns, Row } from "../../kernel/moves.ts";
import { listOf } from "../../kernel/wording.ts";
import { estimateCell } from "../tables/cells.ts";
import { figures, type Table, words } from "../tables/document.ts";
import { cellsOf } from "./grid.ts";
import { titleOf } from "./labels.ts";
import type { Grid, Heading, Pivot, Records } from "./types.ts";

/** "Payoff, by player and game". */
export function pivotTitle({ metrics, rows, cols, cumulative }: Pivot): string {
  const what = listOf(Object.values(metrics).map(({ label }) => (cumulative ? `cumulative ${label}` : label)));
  const by = [...rows.axes, ...cols.axes].filter((axis) => axis !== "metric");
  return capitalised(by.length > 0 ? `${what}, by ${listOf(by)}` : what);
}

function columnTitle({ cols, metrics }: Pivot, { labels }: Heading): string {
  return (
    titleOf(labels, cols.axes) ||
    (cols.axes.length > 0 ? "–" : listOf(Object.values(metrics).map(({ label }) => label)))
  );
}

/** The n of most cells. Any other says its own. */
function usualTrials({ cells }: Pivot): number {
  const counts = cells.map(({ estimate }) => estimate.n);
  return highest(unique(counts), (n) => counts.filter((each) => each === n).length) ?? 0;
}

/** How to read the table, and then what it pools and leaves out. */
export function pivotNotes(pivot: Pivot): string[] {
  const n = usualTrials(pivot);
  const own = pivot.cells.some(({ estimate }) => estimate.n !== n) ? ", unless a figure gives its own" : "";
  const change =
    "Differences are paired by trial. A change in percent is unknown unless the figure that it starts from is clearly above 0.";
  return [
    `Brackets hold ${pivot.intervals === "strict" ? "strict 95% intervals, which only a bounded figure has" : "95% intervals"}. One trial is one sample, and n = ${n}${own}.`,
    ...(pivot.relativeTo ? [change] : []),
    ...pivot.notes,
  ];
}

/** The columns of figures: each heading's own, and then any difference and change from the reference. */
export function figureColumns(pivot: Pivot) {
  const cellAt = cellsOf(pivot);
  return pivot.cols.headings.flatMap((col) => {
    const column = (figure: "estimate" | "difference" | "change", remark?: string) => ({
      ...{ title: columnTitle(pivot, col), remark, unit: figure === "difference" ? " pp" : "%" },
      at(row: Heading) {
        const cell = cellAt(row.at, col.at);
        const type = figure === "change" ? "rate" : (pivot.metrics[cell?.metric ?? ""]?.type ?? "mean");
        return { cell, type, estimate: cell?.[figure] };
      },
    });
    const isChanged = pivot.rows.headings.some((row) => cellAt(row.at, col.at)?.change);
    const changes = isChanged ? [column("difference", `minus ${pivot.relativeTo}`), column("change", "change")] : [];
    return [column("estimate"), ...changes];
  });
}

export function pivotTable(pivot: Pivot): Table {
  const n = usualTrials(pivot);
  const columns = figureColumns(pivot).map(({ title, remark, unit, at }) => ({
    column: figures(remark ?? title),
    textOf: (row: Heading) => estimateCell(at(row).estimate, at(row).type, n, unit),
  }));
  return gridTable(pivot, columns);
}

/** Each row's labels, and then its text in each of the columns. */
export function gridTable(
  { rows }: Pick<Grid<unknown>, "rows">,
  columns: readonly { readonly column: Table["columns"][number]; textOf(row: Heading): string }[],
): Table {
  return {
    type: "table",
    keys: rows.axes.length,
    columns: [...rows.axes.map(words), ...columns.map(({ column }) => column)],
    rows: rows.headings.map((row) => [
      ...row.labels.map((label) => label || "–"),
      ...columns.map(({ textOf }) => textOf(row)),
    ]),
  };
}

const ESTIMATE = { mean: "number", low: "number", high: "number", n: "integer" } as const;
const CHANGES = ["difference", "change"] as const;

/** One record for each cell, with its numbers unrounded. */
export function pivotRecords(pivot: Pivot): Records {
  const changes = (pivot.relativeTo ? CHANGES : []).flatMap((figure) => [
    { name: figure, figure, part: "mean" as const },
    { name: `${figure}Low`, figure, part: "low" as const },
    { name: `${figure}High`, figure, part: "high" as const },
  ]);
  const fields: Columns = {
    metric: "text",
    ...ESTIMATE,
    ...Object.fromEntries(changes.map(({ name }) => [name, "number"])),
  };
  return gridRecords(pivot, fields, (cell) => ({
    ...{ metric: cell.metric, ...cell.estimate },
    ...Object.fromEntries(changes.map(({ name, figure, part }) => [name, cell[figure]?.[part]])),
  }));
}

export function gridRecords<Cell>(grid: Grid<Cell>, fields: Columns, recordOf: (cell: Cell) => Row): Records {
  const axes = [...grid.rows.axes, ...grid.cols.axes].filter((axis) => axis !== "metric");
  const columnOf = (axis: string) => (Object.hasOwn(fields, axis) ? `params.${axis}` : axis);
  return {
    columns: { ...Object.fromEntries(axes.map((axis) => [columnOf(axis), "text"])), ...fields },
    rows: grid.cells.map((cell) => ({
      ...Object.fromEntries(axes.map((axis) => [columnOf(axis), cell.row[axis] ?? cell.col[axis]])),
      ...recordOf(cell),
    })),
  };
}
