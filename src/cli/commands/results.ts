import { Readable } from "node:stream";
import { effectRecords } from "../../analysis/effects/records.ts";
import { chooseExhibits, onlyExhibit } from "../../analysis/exhibits/choice.ts";
import { pivotRecords } from "../../analysis/pivot/table.ts";
import type { Records } from "../../analysis/pivot/types.ts";
import type { ResultsOptions } from "../../analysis/results.ts";
import { toLatex } from "../../analysis/tables/latex.ts";
import { checkMetrics, layOut } from "../../analysis/tables/layout.ts";
import { toMarkdown } from "../../analysis/tables/markdown.ts";
import { declaredBlocks, pivotBlocks } from "../../analysis/tables/pivot-blocks.ts";
import { labBlocks } from "../../labs/render-report.ts";
import { asksForPivot, type PivotFlags, pivotSpecOf } from "../pivot-flags.ts";
import { printBlocks, printJson } from "../print.ts";
import { printSummary } from "../print-summary.ts";
import { readWithLab } from "../read-with-lab.ts";

interface ResultsFlags extends PivotFlags, Omit<ResultsOptions, "compare" | "pivot" | "exhibits"> {
  readonly json?: boolean;
  readonly format?: "text" | "markdown" | "latex" | "csv";
  readonly exhibits?: true | string[];
  readonly metric?: string[];
  readonly condition?: string[];
  readonly full?: boolean;
}

export async function results(location: string, flags: ResultsFlags = {}): Promise<void> {
  if (asksForSummary(flags)) return printSummary(location, flags);
  const { study, all, curves, full, format, effects, baseline, intervals, condition: conditions } = flags;
  const metrics = flags.metric?.includes("all") ? ("all" as const) : flags.metric;
  const isPivot = !flags.exhibits && !effects && (asksForPivot(flags) || format === "csv");
  const pivot = isPivot ? { ...pivotSpecOf(flags), metrics, conditions } : undefined;
  const exhibits = Boolean(flags.exhibits);
  const options = { study, all, curves, compare: metrics, effects, baseline, intervals, pivot, exhibits };
  const { results: found, lab } = await readWithLab(location, options);
  const declared =
    found.declared && chooseExhibits(found.declared, Array.isArray(flags.exhibits) ? flags.exhibits : []);
  if (!pivot) checkMetrics(found, metrics);
  if (flags.json) return printJson({ ...found, declared });
  if (format === "csv" && effects) return printCsv(effectRecords(found, metrics));
  if (format === "csv") return printCsv(found.pivot ? pivotRecords(found.pivot) : onlyExhibit(declared).records);
  const isWhole = !(metrics || conditions || effects || baseline);
  const blocks = found.pivot
    ? pivotBlocks(found.pivot, found.warnings)
    : declared
      ? declaredBlocks(declared, found.warnings)
      : [...(lab && isWhole ? labBlocks(lab) : []), ...layOut(found, { metrics, conditions, full, effects })];
  if (format === "markdown") process.stdout.write(toMarkdown(blocks));
  else if (format === "latex") process.stdout.write(toLatex(blocks));
  else printBlocks(blocks);
}

/** These two flags say which results are meant. Every other asks for more than a summary holds. */
function asksForSummary({ study: _study, intervals: _intervals, ...others }: ResultsFlags): boolean {
  return Object.values(others).every((value) => value === undefined);
}

async function printCsv({ columns, rows }: Records): Promise<void> {
  const { writeTable } = await import("../../analysis/export/write.ts");
  await writeTable({ columns, rows: Readable.from(rows) }, "csv", process.stdout);
}
