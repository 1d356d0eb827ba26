import { printable } from "../../kernel/terminal.ts";
import type { Block, Item } from "./document.ts";
import { latexTable } from "./latex-table.ts";

const SPECIAL: Readonly<Record<string, string>> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  // After \\ or \item, a bare bracket or star would be read as an argument.
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  // Two hyphens, as in a flag, would become a dash.
  "-": "-{}",
  "–": "--",
  "×": "$\\times$",
  "±": "$\\pm$",
};

/** A longtable starts a new page if its first row does not fit, and would leave its heading behind. */
const KEEP_WITH_TABLE = "\\par\\ifdim\\dimexpr\\pagegoal-\\pagetotal\\relax<12\\baselineskip\\newpage\\fi\n";

/** A fragment to `\input`. */
export function toLatex(blocks: readonly Block[]): string {
  const parts = blocks.map((block, index) => {
    if (block.type === "table") return latexTable(block, escaped);
    if (block.type === "list") return ["\\begin{itemize}", ...block.items.map(itemText), "\\end{itemize}"].join("\n");
    const text = escaped(block.text);
    const keep = blocks[index + 1]?.type === "table" ? KEEP_WITH_TABLE : "";
    return { title: `\\section*{${text}}`, heading: `${keep}\\subsection*{${text}}`, paragraph: text }[block.type];
  });
  return `% Needs \\usepackage{booktabs,longtable}\n${parts.join("\n\n")}\n`;
}

function itemText({ text, details }: Item): string {
  return details ? `\\item \\textbf{${escaped(text)}}\n${escaped(details)}` : `\\item ${escaped(text)}`;
}

export function escaped(text: string): string {
  return printable(text)
    .replace(/[\\~^<>|[\]*–×±&%$#_{}]|-(?=-)/g, (character) => SPECIAL[character] ?? `\\${character}`)
    .replace(/(?<=^|\s|\(|\{\[\})-(?=\d)/g, "$$-$$")
    .replace(/"([^"]*)"/g, "``$1''");
}
