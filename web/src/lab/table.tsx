import { capitalised } from "../../../src/kernel/format.ts";
import {
  holdsFigures,
  type LabCell,
  type LabTable,
  type LabVerdict,
  type TranscriptLink,
  verdictIn,
} from "../../../src/labs/lab-report.ts";
import { Figure } from "../components/cells.tsx";
import { Badge, Section, Terms } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { conditionLink, studyLink, trialLink } from "../route.ts";
import { useStudy } from "../study.ts";

const TONES = {
  pass: "good",
  holds: "good",
  fail: "bad",
  depends: "bad",
  inconclusive: "plain",
  skipped: "plain",
} as const;

interface Row {
  readonly cells: readonly LabCell[];
  /** The id of the condition behind it. */
  readonly source?: string | null;
}

/** @param only Keeps the rows with this verdict. */
export function LabSection({ table, only }: { table: LabTable; only?: LabVerdict }) {
  const { name: study } = useStudy().results.study;
  const { title, note, key, terms = [], sources } = table;
  const rows = table.rows
    .map((cells, index): Row => ({ cells, source: sources?.conditions[index] }))
    .filter(({ cells }) => !only || verdictIn(cells) === only);
  if (rows.length === 0) return null;
  return (
    <Section title={title} note={note}>
      {key && (
        <ol class="table-key">
          {key.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ol>
      )}
      <Table label={title} columns={columnsOf(table, study)} rows={rows} />
      {terms.length > 0 && <Terms terms={terms} />}
    </Section>
  );
}

function columnsOf(table: LabTable, study: string): Column<Row>[] {
  const { columns, rows, sources } = table;
  const linkOf = ({ cells, source }: Row, index: number) => {
    if (!source) return undefined;
    if (index === sources?.missing) return studyLink(study, "transcripts", { missing: 1, condition: source });
    if (index === sources?.trials) return trialLink({ condition: source, trial: 1 });
    return typeof cells[index] === "object" ? conditionLink({ id: source }) : undefined;
  };
  const all = columns.map(
    (heading, index): Column<Row> => ({
      heading: heading === "n" ? heading : capitalised(heading),
      numeric: holdsFigures(table, index),
      value: ({ cells }) => sortKey(cells[index]),
      cell: (row) => <Cell cell={row.cells[index] ?? ""} href={linkOf(row, index)} />,
    }),
  );
  // On a phone the first cell heads its row, so it must be a name and not a verdict.
  const startsWithVerdict = rows.some((row) => verdictIn(row.slice(0, 1)));
  return startsWithVerdict ? [...all.slice(1, 2), ...all.toSpliced(1, 1)] : all;
}

function sortKey(cell: LabCell = ""): string | number | null {
  if (typeof cell === "string") return cell;
  if ("estimate" in cell) return cell.estimate.mean;
  return "verdict" in cell ? cell.verdict : (cell.links[0]?.label ?? null);
}

function Cell({ cell, href }: { cell: LabCell; href?: string }) {
  if (typeof cell === "string") return href ? <a href={href}>{cell}</a> : cell;
  if ("verdict" in cell) return <Badge tone={TONES[cell.verdict]}>{cell.verdict}</Badge>;
  if ("estimate" in cell)
    return <Figure estimate={cell.estimate} type={cell.type} unit={cell.difference ? " points" : "%"} href={href} />;
  if (cell.links.length === 0) return null;
  return (
    <div class="links">
      <TranscriptLinks links={cell.links} />
    </div>
  );
}

export function TranscriptLinks({ links }: { links: readonly TranscriptLink[] }) {
  return (
    <>
      {links.map((link, index) => (
        <a key={index} href={trialLink(link, { round: link.round, seat: link.seat })}>
          {link.label}
        </a>
      ))}
    </>
  );
}
