import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { at, range } from "../../kernel/numbers.ts";
import { printable } from "../../kernel/terminal.ts";
import type { Block, Item, Table } from "./document.ts";
import { cellsIn, panelsOf } from "./panels.ts";

const GAP = "  ";
const NARROWEST = 16;

export function toTerminal(blocks: readonly Block[], width = 100): string {
  const parts = blocks.map((block) => {
    if (block.type === "table") return tableLines(block, width);
    if (block.type === "list") return block.items.flatMap((item) => itemLines(item, width));
    const lines = wrap(block.text, width);
    const rule = { title: "═", heading: "─", paragraph: "" }[block.type];
    return rule ? [...lines, rule.repeat(block.type === "title" ? widest(lines) : width)] : lines;
  });
  const after = (index: number) => (blocks[index]?.type === "heading" || index === blocks.length - 1 ? "\n" : "\n\n");
  return parts.map((lines, index) => lines.map((line) => line.trimEnd()).join("\n") + after(index)).join("");
}

/** How many lines the blocks take. */
export function heightOf(blocks: readonly Block[], width: number): number {
  return toTerminal(blocks, width).split("\n").length - 1;
}

/** As much of a text as fits in so many lines, with an ellipsis if that is not all. */
export function clipped(text: string, width: number, lines = 1): string {
  if (wrap(text, width).length <= lines) return text;
  const kept = wrap(text, width - 1).slice(0, lines);
  return `${kept.join(" ")}…`;
}

function itemLines({ text, details }: Item, width: number): string[] {
  return [
    ...wrap(text, width - 2).map((line, index) => (index ? "  " : "• ") + line),
    ...(details ? wrap(details, width - 4).map((line) => `    ${line}`) : []),
  ];
}

/** Measuring by graphemes is slow, and nearly all text here takes one column a character. */
function widthOf(text: string): number {
  return /^[ -~–×]*$/.test(text) ? text.length : stringWidth(text);
}

function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}

function wrap(raw: string, width: number): string[] {
  const text = printable(raw);
  return widthOf(text) <= width ? [text] : wrapAnsi(text, width, { hard: true }).split("\n");
}

/** Whether all of a table's columns stand side by side. */
export function fitsAcross(table: Table, width: number): boolean {
  return measure(table, width).panels.length === 1;
}

function measure(table: Table, width: number) {
  const indent = table.rows.some((row) => "caption" in row) ? GAP : "";
  // Where the other columns hold words too, a row reads as one statement: better to wrap it than to part it.
  const isGrid = table.keys !== undefined || table.columns.slice(1).every(({ holds }) => holds === "figures");
  const sized = table.columns.map(({ title, holds }, index) => ({
    ...{ title, holds, ample: widthOf(title) },
    natural: widest([...cellsIn(table, index), ...(holds === "words" ? [title] : title.split(" "))].map(printable)),
    narrowest: index < (table.keys ?? 1) && isGrid ? Math.max(NARROWEST, Math.floor(0.3 * width)) : NARROWEST,
  }));
  return { indent, panels: panelsOf(table, sized, { room: width - indent.length, gap: GAP.length }) };
}

function tableLines(table: Table, width: number): string[] {
  const { indent, panels } = measure(table, width);
  return panels.flatMap(({ columns, rows }, number) => {
    const draw = (cells: readonly string[], isTitle = false) => {
      const wrapped = columns.map((column, index) => wrap(at(cells, index), Math.max(1, column.width)));
      const height = Math.max(...wrapped.map((lines) => lines.length));
      return range(height).map((line) => {
        const pieces = columns.map((column, index) => {
          const lines = at(wrapped, index);
          const text = lines[isTitle ? line - height + lines.length : line] ?? "";
          const padding = " ".repeat(Math.max(0, column.width - widthOf(text)));
          return column.holds === "words" ? text + padding : padding + text;
        });
        return indent + pieces.join(GAP);
      });
    };
    const titles = columns.map(({ title }) => title);
    return [
      ...(number > 0 ? [""] : []),
      ...draw(titles, true),
      indent + columns.map((column) => "-".repeat(column.width)).join(GAP),
      ...rows.flatMap((row) => ("caption" in row ? wrap(row.caption, width) : draw(row))),
    ];
  });
}
