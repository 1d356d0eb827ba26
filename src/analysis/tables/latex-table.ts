/** Fits a table to a page. Widths are in characters. */

import { at, sum } from "../../kernel/numbers.ts";
import type { Table } from "./document.ts";
import { cellsIn, type Panel, panelsOf, type SizedColumn } from "./panels.ts";

type Escape = (text: string) => string;

/** About what a line holds at 10 pt, between margins of an inch. */
const ROOM = 98;
const NARROWEST = 18;

interface Style {
  /** The commands that set it. */
  readonly setup?: string;
  readonly room: number;
  /** The space between two columns. */
  readonly gap: number;
  /** A figure's lines, and those of its column's title. */
  figure(text: string): string[];
  title(text: string): string[];
}

const PLAIN: Style = { room: ROOM, gap: 3, figure: (text) => [text], title: (text) => [text] };

const TIGHT = "\\setlength{\\tabcolsep}{4pt}";

/** For a wide table that is no grid of figures. */
const SHRUNK: Style = { ...PLAIN, setup: `\\footnotesize${TIGHT}`, room: 120, gap: 2 };

/** As papers print a wide table: each interval in small type under its figure, and titles on several lines. */
const STACKED: Style = {
  setup: TIGHT,
  room: ROOM,
  gap: 2,
  figure: (text) => text.split(/ (?=\[)/),
  title: (text) => text.match(/\S.{0,10}(?=\s|$)|\S+/g) ?? [],
};

/** The width of small type against the usual. */
const SMALL = 0.8;

/** Long words wrap. A table that is still too wide becomes several, each of which repeats the first columns. */
export function latexTable(table: Table, escaped: Escape): string {
  const { columns, keys, title, label } = table;
  const fits = sum(sized(table, PLAIN).map(({ natural }) => natural)) + PLAIN.gap * (columns.length - 1) <= ROOM;
  const style = fits ? PLAIN : keys === undefined ? SHRUNK : STACKED;
  const naming = keys ?? (columns[1]?.holds === "words" ? 2 : 1);
  const panels = panelsOf({ ...table, keys: naming }, sized(table, style), style);
  const captionOf = (panel: number) =>
    title &&
    (panel === 0 ? `\\caption{${escaped(title)}}\\label{${label}}` : `\\caption[]{${escaped(title)} (continued)}`);
  // Every longtable takes a number, and the panels of one table share theirs.
  const text = panels
    .map((panel, index) => longtable(panel, style, escaped, captionOf(index)))
    .join("\n\n\\addtocounter{table}{-1}\n");
  return style.setup ? `{${style.setup}\n${text}\n}` : text;
}

function sized(table: Table, style: Style): SizedColumn[] {
  const figureWidths = (text: string) =>
    style.figure(text).map(({ length }, line) => Math.ceil(line ? SMALL * length : length));
  return table.columns.map(({ title, holds }, index) => {
    const cells = cellsIn(table, index);
    const widths =
      holds === "words"
        ? [title, ...cells].map(({ length }) => length)
        : [...style.title(title).map(({ length }) => length), ...cells.flatMap(figureWidths)];
    return { title, holds, natural: widths.reduce((most, width) => Math.max(most, width), 0), narrowest: NARROWEST };
  });
}

function longtable({ columns, rows }: Panel, style: Style, escaped: Escape, caption?: string): string {
  const stack = (lines: readonly string[], edge: "t" | "b") =>
    lines.length > 1 ? `\\begin{tabular}[${edge}]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines.join("");
  const line = (cells: readonly string[], figures: (text: string) => string) => {
    const texts = columns.map(({ holds, width, natural }, index) => {
      if (holds === "figures") return figures(at(cells, index));
      const text = escaped(at(cells, index));
      // \raggedright would do the same, but it takes over the \\ that ends a row.
      return width < natural ? `\\rightskip=0pt plus 1fil\\relax ${text.replace(/\S{24,}/g, breakable)}` : text;
    });
    return `${texts.join(" & ")} \\\\`;
  };
  const figure = (text: string) =>
    stack(
      style.figure(text).map((part, index) => (index ? "\\scriptsize " : "") + escaped(part)),
      "t",
    );
  const formats = columns.map(({ holds, width, natural }) =>
    width < natural ? `p{${((0.95 * width) / style.room).toFixed(2)}\\linewidth}` : holds === "words" ? "l" : "r",
  );
  const titles = columns.map(({ title }) => title);
  const head = ["\\toprule", line(titles, (title) => stack(style.title(title).map(escaped), "b")), "\\midrule"];
  return [
    `\\begin{longtable}{${formats.join("")}}`,
    // A label in the head of every page would be defined once for each.
    ...(caption ? [`${caption} \\\\`, ...head, "\\endfirsthead"] : []),
    ...head,
    "\\endhead",
    ...rows.map((row) =>
      "caption" in row
        ? `\\multicolumn{${columns.length}}{${row.caption.length > ROOM ? "p{0.9\\linewidth}" : "l"}}{\\textit{${escaped(row.caption)}}} \\\\`
        : line(row, figure),
    ),
    "\\bottomrule",
    "\\end{longtable}",
  ].join("\n");
}

/** An address or a model's name has no space to wrap at. */
function breakable(word: string): string {
  return word.replace(/[/=+]+/g, "$&\\allowbreak{}");
}
