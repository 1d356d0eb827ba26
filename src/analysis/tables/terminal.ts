import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { at, range } from "../../kernel/numbers.ts";
import { printable } from "../../kernel/terminal.ts";
import type { Block, Item, Table } from "./document.ts";
import { panelsOf, widen } from "./panels.ts";

const GAP = "  ";
/** Words are not squeezed into less than this. */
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

/** A table that is too wide becomes several panels, one below another, each of which repeats the first columns. */
function measure(table: Table, width: number) {
  const indent = table.rows.some((row) => "caption" in row) ? GAP : "";
  const natural = table.columns.map(({ title, holds }, index) => {
    const cells = table.rows.flatMap((row) => ("caption" in row ? [] : printable(at(row, index))));
    return widest([...cells, ...(holds === "words" ? [title] : title.split(" ")).map(printable)]);
  });
  const room = width - indent.length;
  const isGrid = table.keys !== undefined || table.columns.slice(1).every(({ holds }) => holds === "figures");
  const least = natural.map((size, index) => {
    if (at(table.columns, index).holds === "figures") return size;
    // Where the other columns hold words too, a row reads as one statement: better to wrap it than to part it.
    return Math.min(
      size,
      index < (table.keys ?? 1) && isGrid ? Math.max(NARROWEST, Math.floor(0.3 * width)) : NARROWEST,
    );
  });
  return { indent, room, natural, least, panels: panelsOf(least, GAP.length, room, table.keys) };
}

function tableLines(table: Table, width: number): string[] {
  const { indent, room, natural, least, panels } = measure(table, width);
  return panels.flatMap((panel, number) => {
    const widths = panel.map((index) => at(least, index));
    const wanted = panel.map((index) => Math.max(at(natural, index), widthOf(at(table.columns, index).title)));
    // Spare room goes first to words that would wrap, and then to titles.
    widen(
      widths,
      panel.map((index) => at(natural, index)),
      GAP.length,
      room,
    );
    widen(widths, wanted, GAP.length, room);
    const draw = (cells: readonly string[], isTitle = false) => {
      const wrapped = panel.map((index, place) => wrap(at(cells, index), Math.max(1, at(widths, place))));
      const height = Math.max(...wrapped.map((lines) => lines.length));
      return range(height).map((line) => {
        const pieces = wrapped.map((lines, place) => {
          const text = lines[isTitle ? line - height + lines.length : line] ?? "";
          const padding = " ".repeat(Math.max(0, at(widths, place) - widthOf(text)));
          return at(table.columns, at(panel, place)).holds === "words" ? text + padding : padding + text;
        });
        return indent + pieces.join(GAP);
      });
    };
    return [
      ...(number > 0 ? [""] : []),
      ...draw(
        table.columns.map(({ title }) => title),
        true,
      ),
      indent + widths.map((size) => "-".repeat(size)).join(GAP),
      ...table.rows.flatMap((row) => ("caption" in row ? wrap(row.caption, width) : draw(row))),
    ];
  });
}
