import { freeName } from "../../kernel/collections.ts";
import { slug } from "../../kernel/format.ts";
import { printable } from "../../kernel/terminal.ts";
import { type Block, type Item, sectionsOf, type Table } from "./document.ts";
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

/** As in an archive, where the label of a table or a figure is the path of its files. */
export function labelOf(title: string, parent = "tables"): string {
  return `${parent}/${slug(title)}`;
}

/**
 * A fragment to `\input`. Without a title it is for someone's own sections, and a table's caption replaces its heading.
 * @param parent What its labels start with.
 */
export function toLatex(blocks: readonly Block[], parent?: string): string {
  const isTitled = blocks.some(({ type }) => type === "title");
  const labels: string[] = [];
  const captioned = (table: Table, heading?: string): Table => {
    const { title = heading } = table;
    if (title === undefined) return table;
    const label = freeName(table.label ?? labelOf(title, parent), labels);
    labels.push(label);
    return { ...table, title, label };
  };
  const shown = sectionsOf(blocks).flatMap(({ heading, body }) => [
    ...(heading && (isTitled || !body.some(({ type }) => type === "table")) ? [heading] : []),
    ...body.map((block) => (block.type === "table" ? captioned(block, heading?.text) : block)),
  ]);
  const parts = shown.map((block, index) => {
    if (block.type === "table") return latexTable(block, escaped);
    if (block.type === "list") return ["\\begin{itemize}", ...block.items.map(itemText), "\\end{itemize}"].join("\n");
    const text = escaped(block.text);
    const keep = shown[index + 1]?.type === "table" ? KEEP_WITH_TABLE : "";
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
