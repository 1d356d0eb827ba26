import { printable } from "../../kernel/terminal.ts";
import type { Block, Item, Table } from "./document.ts";

export function toMarkdown(blocks: readonly Block[]): string {
  const parts = blocks.map((block) => {
    if (block.type === "table") return tableText(block);
    if (block.type === "list") return block.items.map(itemText).join("\n");
    return { title: "# ", heading: "## ", paragraph: "" }[block.type] + opening(block.text);
  });
  return `${parts.join("\n\n")}\n`;
}

/** A bracket makes a link only before `(`, `[` or `:`, so those of intervals can stay as they are. */
function escaped(text: string): string {
  return printable(text).replace(/[\\`*_<>|~&$#]|\](?=[([:])/g, "\\$&");
}

/** Text at the start of a line, where it could open a list or a block of code. */
function opening(text: string): string {
  return escaped(text.trim())
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?= )/, "$1\\$2");
}

function itemText({ text, details }: Item): string {
  return details ? `- **${escaped(text.trim())}**\n  ${opening(details)}` : `- ${opening(text)}`;
}

function tableText({ columns, rows }: Table): string {
  const line = (cells: readonly string[]) => `| ${cells.join(" | ")} |`;
  return [
    line(columns.map(({ title }) => escaped(title))),
    line(columns.map(({ holds }) => (holds === "words" ? ":--" : "--:"))),
    ...rows.map((row) =>
      line(
        "caption" in row ? columns.map((_, index) => (index ? "" : `**${escaped(row.caption)}**`)) : row.map(escaped),
      ),
    ),
  ].join("\n");
}
