/** What a terminal shows of a lab's report. The page and Markdown have all of it. */

import { sum } from "../kernel/numbers.ts";
import { type CurrentReport, type LabCell, type LabTable, verdictIn } from "./lab-report.ts";

export interface Abridgement {
  readonly report: CurrentReport;
  /** How many conclusions and rows are left out, and the titles of whole tables. */
  readonly leftOut: { readonly conclusions: number; readonly rows: number; readonly tables: readonly string[] };
}

interface Limits {
  readonly conclusions: number;
  /** In each table. */
  readonly rows: number;
  /** Whether tables keep their notes and terms. */
  readonly explained?: boolean;
}

const LIMITS: readonly Limits[] = [
  { conclusions: 20, rows: 40, explained: true },
  { conclusions: 20, rows: 40 },
  { conclusions: 8, rows: 10 },
  { conclusions: 6, rows: 6 },
  { conclusions: 4, rows: 4 },
  { conclusions: 4, rows: 0 },
  { conclusions: 1, rows: 0 },
];

/** From the longest to the shortest. Each keeps the main answer and every caveat. */
export function* abridgements(report: CurrentReport): Generator<Abridgement> {
  for (const limits of LIMITS) {
    const conclusions = report.conclusions.slice(0, limits.conclusions);
    const kept = report.tables.filter(({ background }) => !background && limits.rows > 0);
    yield {
      report: { ...report, conclusions, tables: kept.map((table) => shortened(table, limits)) },
      leftOut: {
        conclusions: report.conclusions.length - conclusions.length,
        rows: sum(kept.map(({ rows }) => Math.max(0, rows.length - limits.rows))),
        tables: report.tables.filter((table) => !kept.includes(table)).map(({ title }) => `"${title}"`),
      },
    };
  }
}

/** Without its last column, if that only holds links, and with its gravest rows if not all fit. */
function shortened(table: LabTable, { rows: most, explained }: Limits): LabTable {
  const { columns, rows, note, terms, ...rest } = table;
  const last = rows[0]?.at(-1);
  const width = columns.length - Number(typeof last === "object" && "links" in last);
  const gravest = new Set(rows.toSorted((a, b) => gravity(b) - gravity(a)).slice(0, most));
  return {
    ...rest,
    ...(explained && { note, terms }),
    columns: columns.slice(0, width),
    rows: rows.filter((row) => gravest.has(row)).map((row) => row.slice(0, width)),
  };
}

function gravity(row: readonly LabCell[]): number {
  const verdict = verdictIn(row);
  return verdict === "fail" || verdict === "depends" ? 2 : Number(verdict === "inconclusive");
}
