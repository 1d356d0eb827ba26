import type { Warning } from "../analysis/types.ts";
import type { Estimate, Metric } from "../kernel/metrics.ts";
import type { Chart } from "../kernel/page/charts.ts";
import { joined, type Part, type Sentence, type Words } from "../kernel/sentence.ts";
import type { TrialKey } from "../store/records.ts";

/** Points at a transcript, and at the place in it that is worth reading. */
export interface TranscriptLink extends TrialKey {
  readonly label: string;
  readonly round?: number;
  readonly seat?: number;
}

export type LabVerdict = "pass" | "fail" | "inconclusive" | "skipped" | "holds" | "depends";

export type LabCell =
  | string
  // A difference between rates is in points.
  | { readonly estimate: Estimate; readonly type: Metric["type"]; readonly difference?: boolean }
  | { readonly verdict: LabVerdict }
  | { readonly links: readonly TranscriptLink[] };

export interface LabTable {
  readonly title: string;
  /** How to read the table: its method, or a limit. */
  readonly note?: string;
  /** What the numbers 1, 2, 3… in its first column stand for. */
  readonly key?: readonly string[];
  /** What the names in it mean. */
  readonly terms?: readonly (readonly [name: string, meaning: string])[];
  readonly columns: readonly string[];
  /** The columns, counted from 0, whose text cells are numbers. */
  readonly numeric?: readonly number[];
  readonly rows: readonly (readonly LabCell[])[];
  /** For links: the id of the condition behind each row, and the columns that count its trials and missing answers. */
  readonly sources?: {
    readonly conditions: readonly (string | null)[];
    readonly trials?: number;
    readonly missing?: number;
  };
  /** Set where its rows are among those that the report's `tally` counts. */
  readonly tallied?: boolean;
  /** Set where the answer does not need it, so that a terminal leaves it out. */
  readonly background?: boolean;
}

/** One thing that a lab found. */
export interface Conclusion {
  /** One short sentence with plain names. */
  readonly answer: Sentence;
  /** The figures, and what was compared with what. */
  readonly details: readonly Sentence[];
  readonly links?: readonly TranscriptLink[];
}

/**
 * What a lab concluded, in a form that the terminal and the page both show. It is kept in the run as the document
 * named after its study.
 */
export interface LabReport {
  readonly lab: "audit" | "fork" | "probe" | "redteam" | "sensitivity";
  /** The name of the study that holds its conditions. */
  readonly study: string;
  readonly title: string;
  /** The main one first. Where an earlier version stored none, `upToDate` makes them from `findings`. */
  readonly conclusions?: readonly Conclusion[];
  /** What they rest on, and what they do not show. */
  readonly caveats?: readonly Sentence[];
  /** Each conclusion as one text, and then each caveat. */
  readonly findings: readonly string[];
  /** The parts of each of `findings`, in the same order. A run stored by version 0.1.0 has none. */
  readonly parts?: readonly (readonly Part[])[];
  /** How many rows have each verdict, in words: "3 failed checks". */
  readonly tally?: readonly { readonly verdict: LabVerdict; readonly text: string }[];
  /** For the page, in place of the world's own. */
  readonly charts?: readonly Chart[];
  readonly tables: readonly LabTable[];
  /** Two conditions whose transcripts are to be shown side by side, from a round on. */
  readonly branches?: { readonly unchanged: string; readonly changed: string; readonly round: number };
}

export function isLabReport(document: unknown): document is LabReport {
  const { findings, tables } = (document ?? {}) as Partial<LabReport>;
  return Array.isArray(findings) && Array.isArray(tables);
}

/** Some warnings are about single conditions' own figures. A lab pools its conditions, and may stop some early by design. */
export function concernsLab({ kind }: Warning): boolean {
  return kind !== "intervals" && kind !== "few-trials" && kind !== "unfinished";
}

export function conclusion(answer: Words, ...details: readonly Words[]): Conclusion {
  return { answer: joined([answer]), details: present(details) };
}

interface Contents extends Pick<LabReport, "tally" | "charts" | "tables" | "branches"> {
  readonly conclusions: readonly Conclusion[];
  readonly caveats: readonly Words[];
}

export function labReport(
  lab: LabReport["lab"],
  study: { name: string; title: string },
  contents: Contents,
): LabReport {
  const { conclusions, caveats: given, ...rest } = contents;
  const caveats = present(given);
  const all = [...conclusions.map(({ answer, details }) => joined([answer, ...details], " ")), ...caveats];
  const [findings, parts] = [all.map(({ text }) => text), all.map(({ parts }) => parts)];
  return { lab, study: study.name, title: study.title, conclusions, caveats, findings, parts, ...rest };
}

function present(sentences: readonly Words[]): Sentence[] {
  return sentences.map((words) => joined([words])).filter(({ text }) => text !== "");
}

export type CurrentReport = LabReport & Required<Pick<LabReport, "conclusions" | "caveats">>;

/** A report in today's shape, whichever version stored it. */
export function upToDate(report: LabReport): CurrentReport {
  const { lab, conclusions, caveats = [], findings, parts, tables } = report;
  if (conclusions) return { ...report, conclusions, caveats };
  return {
    ...report,
    conclusions: findings.map((text, index) => conclusion(parts?.[index] ? { text, parts: parts[index] } : text)),
    caveats,
    tables: lab === "fork" ? tables.map(withEffectsMarked) : tables,
  };
}

/** Earlier forks stored their effects like any other figure. */
function withEffectsMarked(table: LabTable): LabTable {
  const marked = (cell: LabCell, index: number) =>
    table.columns[index] === "effect" && typeof cell === "object" ? { ...cell, difference: true } : cell;
  return { ...table, rows: table.rows.map((row) => row.map(marked)) };
}

export function linksIn(cell: LabCell): readonly TranscriptLink[] {
  return typeof cell === "object" && "links" in cell ? cell.links : [];
}

export function verdictIn(row: readonly LabCell[]): LabVerdict | undefined {
  return row.find((cell) => typeof cell === "object" && "verdict" in cell)?.verdict;
}

export function holdsFigures({ numeric, rows }: LabTable, column: number): boolean {
  const isEstimate = (cell?: LabCell) => typeof cell === "object" && "estimate" in cell;
  return numeric?.includes(column) || rows.some((row) => isEstimate(row[column]));
}
