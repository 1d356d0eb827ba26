import type { Block } from "../analysis/tables/document.ts";
import { toTerminal } from "../analysis/tables/terminal.ts";
import { printable } from "../kernel/terminal.ts";

const WIDTH = { least: 60, summary: 80, usual: 100, most: 160 };

function terminalWidth(): number {
  return Math.min(WIDTH.most, Math.max(WIDTH.least, process.stdout.columns || WIDTH.usual));
}

/** A summary is mostly sentences, and reads the same in any terminal that is wide enough. */
export function summaryWidth(): number {
  return Math.min(WIDTH.summary, terminalWidth());
}

export function printBlocks(blocks: readonly Block[], width = terminalWidth()): void {
  process.stdout.write(toTerminal(blocks, width));
}

export function printJson(value: unknown): void {
  // What `printable` writes is a JSON escape, so the data stays as it is.
  console.log(JSON.stringify(value, null, 2).replace(/[^\n -~]+/g, printable));
}
