import { listOf } from "../../kernel/wording.ts";
import type { Exhibit, Exhibits } from "../exhibits/types.ts";
import { pivotNotes, pivotTable, pivotTitle } from "../pivot/table.ts";
import type { Pivot } from "../pivot/types.ts";
import type { Warning } from "../types.ts";
import { type Block, list, paragraph, prose, section } from "./document.ts";
import { labelOf } from "./latex.ts";

export function pivotBlocks(pivot: Pivot, warnings: readonly Warning[]): Block[] {
  const isShown = (metric: string) => Object.hasOwn(pivot.metrics, metric);
  const { only = [], relativeTo } = pivot;
  // Two tables of one paper may differ in nothing else, and each needs a label of its own.
  const title = [pivotTitle(pivot), ...only, ...(relativeTo ? [`relative to ${relativeTo}`] : [])].join("; ");
  return [
    ...section(pivotTitle(pivot), [{ ...pivotTable(pivot), title }, ...prose(...pivotNotes(pivot))]),
    ...warningBlocks(
      warnings.filter(({ metrics }) => metrics?.some(isShown) ?? true),
      pivot.conditions,
    ),
  ];
}

export function declaredBlocks({ exhibits, missing }: Exhibits, warnings: readonly Warning[]): Block[] {
  const absent = `${listOf(missing.map(({ name }) => name))}. Name one after --exhibits to see why.`;
  return [
    ...exhibits.flatMap(exhibitBlocks),
    ...section("Declared, but not given by this run", prose(missing.length > 0 && absent)),
    ...warningBlocks(
      warnings,
      exhibits.flatMap(({ conditions }) => conditions),
    ),
  ];
}

export function exhibitBlocks(exhibit: Exhibit): Block[] {
  const { name, title, table, notes } = exhibit;
  return section(`${name}: ${title}`, [
    { ...table, title, label: labelOf(name) },
    paragraph([...shapeOf(exhibit), ...notes].join(" ")),
  ]);
}

export function shapeOf({ after }: Exhibit): string[] {
  return after ? [`In the shape of the paper's ${after}.`] : [];
}

/** Those about the whole run, or about any of these conditions. */
function warningBlocks(warnings: readonly Warning[], labels: readonly string[]): Block[] {
  const relevant = warnings.filter(
    ({ conditions }) => conditions.length === 0 || conditions.some((one) => labels.includes(one)),
  );
  return section("Warnings", list(relevant.map(({ text }) => text)));
}
