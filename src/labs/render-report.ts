import { type Block, figures, type Item, list, paragraph, section, table, words } from "../analysis/tables/document.ts";
import { toMarkdown } from "../analysis/tables/markdown.ts";
import { clipped, fitsAcross, toTerminal } from "../analysis/tables/terminal.ts";
import { unique } from "../kernel/collections.ts";
import { counted, partsOf } from "../kernel/format.ts";
import { joined } from "../kernel/sentence.ts";
import { printable, shellWord } from "../kernel/terminal.ts";
import { type Abridgement, abridgements } from "./abridge.ts";
import {
  type CurrentReport,
  holdsFigures,
  type LabCell,
  type LabReport,
  type LabTable,
  linksIn,
  type TranscriptLink,
  upToDate,
} from "./lab-report.ts";

const PAGE = "report.html";
const WIDTH = 100;
/** For a report with a table that would otherwise be parted. */
const WIDE = 120;

/** Two screens, less the lines that a command prints around its report. */
const MOST_LINES = 80;

/** What stands for a link in the text. */
type Mark = (link: TranscriptLink) => string;

/** Where a transcript is, on the page that `cheaptalk report` writes. */
export function linkAddress({ condition, trial, round, seat }: TranscriptLink, page = PAGE): string {
  const file = page.split("/").map(encodeURIComponent).join("/");
  const query = Object.entries({ round, seat }).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${value}`,
  );
  return `${file}#/trial/${condition}/${trial}${query.length > 0 ? `?${query.join("&")}` : ""}`;
}

/**
 * A lab's report, whole as Markdown, or as much as fits two screens of a terminal. It ends without a line break.
 * @param run The run's label, for the command that makes the page of transcripts.
 * @param page Where the page of transcripts is, if it has been written.
 */
export function renderLabReport(given: LabReport, format: "text" | "markdown", run = "RUN", page?: string): string {
  const report = upToDate(given);
  if (format === "markdown") return markdownOf(report, run, page);
  let lines: string[] = [];
  for (const abridgement of abridgements(report)) {
    lines = terminalLines(abridgement, run, page);
    if (lines.length <= MOST_LINES) break;
  }
  return (lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines).join("\n");
}

/** A lab's report for a document, where a link is only named. */
export function labBlocks(report: LabReport): Block[] {
  return blocksOf(upToDate(report), ({ label }) => label);
}

function markdownOf(report: CurrentReport, run: string, page?: string): string {
  const { blocks, addresses } = withNumberedLinks(report, run, page);
  // These lines make the marks links.
  const listed = addresses.map(
    ({ mark, address, label }) => `${mark}: ${address} "${printable(label).replace(/[\\"<&]/g, "\\$&")}"`,
  );
  return [toMarkdown(blocks), ...listed].join("\n").trimEnd();
}

function terminalLines({ report, leftOut }: Abridgement, run: string, page?: string): string[] {
  const { blocks, addresses } = withNumberedLinks(report, run, page);
  const { conclusions, rows, tables } = leftOut;
  const rest = [
    conclusions > 0 && counted(conclusions, "more finding"),
    rows > 0 && counted(rows, "more row"),
    ...tables,
  ];
  const omitted = joined(rest, "; ").text;
  const note = omitted ? ["", toTerminal([paragraph(`Only on the page: ${omitted}.`)], WIDTH).trimEnd()] : [];
  const width = blocks.every((block) => block.type !== "table" || fitsAcross(block, WIDTH)) ? WIDTH : WIDE;
  const title = clipped(report.title, WIDTH);
  return [
    toTerminal(blocks.with(0, { type: "title", text: title }), width).trimEnd(),
    ...addresses.map(({ mark, address }) => printable(`${mark} ${address}`)),
    ...note,
  ].flatMap((text) => text.split("\n"));
}

/** An address is too wide for a cell, and the layout would wrap or escape it. So links are numbered, and listed at the end. */
function withNumberedLinks(report: CurrentReport, run: string, page?: string) {
  const links = [
    ...report.conclusions.flatMap(({ links = [] }) => links),
    ...report.tables.flatMap(({ rows }) => rows.flat().flatMap(linksIn)),
  ];
  const labels = new Map(links.map((link) => [linkAddress(link, page), link.label]));
  const addresses = [...labels].map(([address, label], index) => ({ mark: `[${index + 1}]`, address, label }));
  const marks = new Map(addresses.map(({ address, mark }) => [address, mark]));
  const guide = page
    ? `These open in ${page}.`
    : `These open in the page that "cheaptalk report ${shellWord(run)} --out ${PAGE}" writes.`;
  const blocks = [
    ...blocksOf(report, (link) => marks.get(linkAddress(link, page)) ?? ""),
    ...section("Transcripts", links.length > 0 ? [paragraph(guide)] : []),
  ];
  return { blocks, addresses };
}

function blocksOf({ title, conclusions, caveats, tables }: CurrentReport, mark: Mark): Block[] {
  const items = conclusions.map(({ answer, details, links = [] }): Item => {
    const marks = links.length > 0 && `See ${marksOf(links, mark, " and ")}.`;
    return { text: answer.text, details: joined([...details, marks], " ").text };
  });
  return [
    { type: "title", text: title },
    ...list(items),
    ...section("Limits", list(caveats.map(({ text }) => text))),
    ...tables.flatMap((one) => tableBlocks(one, mark)),
  ];
}

function marksOf(links: readonly TranscriptLink[], mark: Mark, separator: string): string {
  return unique(links.map(mark)).join(separator);
}

function tableBlocks(given: LabTable, mark: Mark): Block[] {
  const { title, note, key = [], terms = [], columns, rows } = given;
  const heads = columns.map((name, index) => (holdsFigures(given, index) ? figures(name) : words(name)));
  const cells = rows.map((row) => row.map((cell) => cellText(cell, mark)));
  return section(title, [
    ...list(key.map((text, index) => `(${index + 1}) ${text}`)),
    ...table(heads, cells),
    ...list(terms.map(([name, meaning]) => `${name}: ${meaning}`)),
    ...(note ? [paragraph(note)] : []),
  ]);
}

function cellText(cell: LabCell, mark: Mark): string {
  if (typeof cell === "string") return cell;
  if ("links" in cell) return marksOf(cell.links, mark, ", ");
  if ("verdict" in cell) return ["fail", "depends"].includes(cell.verdict) ? cell.verdict.toUpperCase() : cell.verdict;
  const { estimate, type, difference } = cell;
  const { mean, bounds } = partsOf(estimate, type);
  const unit = type === "rate" && estimate.mean !== null ? (difference ? " points" : "%") : "";
  return mean + unit + (bounds ? ` (${bounds.join(" to ")})` : "");
}
