/** The tables and figures that a study declares, filled in from its run. */

import { freeName } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import type { Verdict } from "../../kernel/metrics.ts";
import { listOf } from "../../kernel/wording.ts";
import type { ExhibitSpec } from "../../study/exhibits.ts";
import { pivotCharts } from "../pivot/charts.ts";
import { cellsOf } from "../pivot/grid.ts";
import { titleOf } from "../pivot/labels.ts";
import { pivotOf } from "../pivot/pivot.ts";
import { gridRecords, gridTable, pivotNotes, pivotRecords, pivotTable } from "../pivot/table.ts";
import type { Heading, PivotData } from "../pivot/types.ts";
import { verdictGrid } from "../pivot/verdicts.ts";
import { words } from "../tables/document.ts";
import { atDefaults } from "./defaults.ts";
import type { Exhibit, Exhibits } from "./types.ts";

type Verdicts = ReadonlyMap<string, readonly Verdict[]>;

/** @param verdicts By the condition's label. */
export function exhibitsOf(specs: readonly ExhibitSpec[], data: PivotData, verdicts: Verdicts): Exhibits {
  const exhibits: Exhibit[] = [];
  const missing: Exhibits["missing"][number][] = [];
  const attempt = <Value>(spec: ExhibitSpec, make: () => Value[]): Value[] => {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      missing.push({ ...headingOf(spec), reason: error.message });
      return [];
    }
  };
  const taken = specs.map(({ name }) => name);
  for (const spec of specs) {
    for (const part of attempt(spec, () => partsOf(spec, data, verdicts, taken))) {
      exhibits.push(...attempt(part, () => [exhibitOf(part, data, verdicts)]));
    }
  }
  return { exhibits, missing };
}

function headingOf({ name, title, after }: ExhibitSpec) {
  return { name, title, ...(after && { after }) };
}

function gridFor(spec: ExhibitSpec, data: PivotData, verdicts: Verdicts) {
  return spec.verdict === undefined ? pivotOf(data, spec) : verdictGrid(data, spec, spec.verdict, verdicts);
}

/** One for each value of the axis `each`. */
function partsOf(spec: ExhibitSpec, data: PivotData, verdicts: Verdicts, taken: string[]): ExhibitSpec[] {
  if (spec.each === undefined) return [spec];
  const { rows } = gridFor({ ...spec, rows: [spec.each, ...(spec.rows ?? [])] }, data, verdicts);
  const index = rows.axes.length - 1 - (spec.rows?.length ?? 0);
  const axis = rows.axes[index] ?? spec.each;
  const labels = new Map(rows.headings.map((row) => [row.at[axis], row.labels[index] ?? ""]));
  return [...labels].flatMap(([value, label]) => {
    if (value === undefined) return [];
    const ending = label.toLowerCase().replace(/[^a-z0-9]+/g, "-");
    const stem = `${spec.name}-${ending.slice(0, 60)}`.replace(/-+$/, "");
    const name = freeName(stem, taken, (each) => each.toLowerCase());
    taken.push(name);
    return {
      ...spec,
      name,
      title: `${spec.title}: ${titleOf([label], [axis])}`,
      where: { ...spec.where, [axis]: value },
    };
  });
}

function exhibitOf(spec: ExhibitSpec, whole: PivotData, verdicts: Verdicts): Exhibit {
  const offered = new Set(gridFor(spec, whole, verdicts).conditions);
  const usual = atDefaults(
    whole.conditions.filter(({ label }) => offered.has(label)),
    spec,
  );
  const grid = gridFor(spec, { ...whole, conditions: usual.conditions }, verdicts);
  const amid = (notes: readonly string[]) => [...(spec.note ? [spec.note] : []), ...notes, ...usual.notes];
  const framed = (notes: readonly string[]) => ({
    ...headingOf(spec),
    notes: amid(notes),
    chartNotes: amid(grid.notes),
    conditions: grid.conditions,
  });
  if (!("metrics" in grid)) {
    const cellAt = cellsOf(grid);
    const columns = grid.cols.headings.map((col) => ({
      column: words(titleOf(col.labels, grid.cols.axes) || "verdict"),
      textOf: (row: Heading) => cellAt(row.at, col.at)?.value ?? "–",
    }));
    const records = gridRecords(grid, { verdict: "text" }, ({ value }) => ({ verdict: value }));
    return { ...framed(grid.notes), table: gridTable(grid, columns), records, charts: [] };
  }
  const charts = spec.chart ? pivotCharts(grid, spec.chart) : [];
  if (spec.chart === "lines" && charts.every(({ type }) => type !== "lines")) {
    const last = [grid.cols, grid.rows].flatMap(({ axes }) => axes.slice(-1));
    throw new InputError(
      `A line needs two or more numbers along ${listOf(last, "or") || "an axis"}, and the run has fewer.`,
    );
  }
  return { ...framed(pivotNotes(grid)), table: pivotTable(grid), records: pivotRecords(grid), charts };
}
