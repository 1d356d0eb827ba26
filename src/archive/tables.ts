import { Readable } from "node:stream";
import { csvLines, FORMATS } from "../analysis/export/formats.ts";
import type { Records } from "../analysis/pivot/types.ts";
import { type Block, paragraph, sectionsOf, type Table } from "../analysis/tables/document.ts";
import { toLatex } from "../analysis/tables/latex.ts";
import type { Folder } from "./folder.ts";

export interface TableSetting {
  readonly folder: Folder;
  /** The folder to write to. */
  readonly parent: string;
  /** To stand under every table. */
  readonly notes: readonly string[];
}

/**
 * Writes one table, with the blocks around it, as LaTeX and as CSV. Gives its path, without an ending, which is its label too.
 * @param figures The cells as they are shown, or else their numbers.
 */
export async function writeTable(
  name: string,
  blocks: readonly Block[],
  figures: Table | Records,
  setting: TableSetting,
) {
  const { folder, parent, notes } = setting;
  const path = folder.name(parent, name);
  const labelled = blocks.map((block) => (block.type === "table" ? { ...block, label: path } : block));
  await folder.write(`${path}.tex`, toLatex([...labelled, ...notes.map(paragraph)]));
  await folder.write(`${path}.csv`, "type" in figures ? csvLines(cellsOf(figures)) : csvOf(figures));
  return path;
}

export function csvOf({ columns, rows }: Records): AsyncIterable<string> {
  return FORMATS.csv({ columns, rows: Readable.from(rows) });
}

/** Writes each table of a document, under its heading and with the paragraphs of its section. */
export async function writeTables(blocks: readonly Block[], setting: TableSetting): Promise<void> {
  for (const { heading, body } of sectionsOf(blocks)) {
    if (!heading) continue;
    for (const table of body.filter((block) => block.type === "table")) {
      const around = body.filter((block) => block === table || block.type === "paragraph");
      await writeTable(heading.text, [heading, ...around], table, setting);
    }
  }
}

/** A caption that heads some rows becomes their first cell. */
function cellsOf({ columns, rows }: Table): string[][] {
  const isGrouped = rows.some((row) => "caption" in row);
  const lines = [[...(isGrouped ? ["under"] : []), ...columns.map(({ title }) => title)]];
  let caption = "";
  for (const row of rows) {
    if ("caption" in row) caption = row.caption;
    else lines.push(isGrouped ? [caption, ...row] : [...row]);
  }
  return lines;
}
