/** Results laid out once, for a terminal, Markdown or LaTeX. All text is raw: each writer escapes it in its own way. */
export type Block =
  | { readonly type: "title" | "heading" | "paragraph"; readonly text: string }
  | { readonly type: "list"; readonly items: readonly Item[] }
  | Table;

export interface Item {
  readonly text: string;
  /** Stands under the text, which is then stressed. */
  readonly details?: string;
}

export interface Table {
  readonly type: "table";
  /** For LaTeX: its caption, which is otherwise its section's heading, and its label, which is otherwise made of that. */
  readonly title?: string;
  readonly label?: string;
  /** How many of the first columns say what a row is. They are repeated if the table must be parted. By default, 1. */
  readonly keys?: number;
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

export interface Column {
  readonly title: string;
  /** Words may wrap. Figures line up on the right, and break nowhere but before an interval's bracket. */
  readonly holds: "words" | "figures";
}

/** One cell for each column, or a caption that spans them all and heads the rows below it. */
export type Row = readonly string[] | { readonly caption: string };

export const words = (title: string): Column => ({ title, holds: "words" });
export const figures = (title: string): Column => ({ title, holds: "figures" });
export const paragraph = (text: string): Block => ({ type: "paragraph", text });

export function table(columns: readonly Column[], rows: readonly Row[], title?: string): Block[] {
  return rows.length === 0 ? [] : [{ type: "table", columns, rows, ...(title && { title }) }];
}

/** A paragraph of those sentences that are present, or nothing if there are none. */
export function prose(...sentences: readonly (string | false | undefined)[]): Block[] {
  const text = sentences.filter(Boolean).join(" ");
  return text ? [paragraph(text)] : [];
}

/** Of the items that are not `false`. */
export function list(given: readonly (Item | string | false)[]): Block[] {
  const items = given.flatMap((item) => (typeof item === "string" ? { text: item } : item || []));
  return items.length === 0 ? [] : [{ type: "list", items }];
}

/** A heading and its blocks, or nothing if there are none. */
export function section(text: string, blocks: readonly Block[]): Block[] {
  return blocks.length === 0 ? [] : [{ type: "heading", text }, ...blocks];
}

/** Parts a document at each title and heading. What comes before the first has none. */
export function sectionsOf(blocks: readonly Block[]) {
  const sections: { heading?: Extract<Block, { text: string }>; body: Block[] }[] = [{ body: [] }];
  for (const block of blocks) {
    if (block.type === "title" || block.type === "heading") sections.push({ heading: block, body: [] });
    else sections.at(-1)?.body.push(block);
  }
  return sections;
}
