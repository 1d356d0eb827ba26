import { count, counted, valueText } from "../../../src/kernel/format.ts";
import { sum } from "../../../src/kernel/numbers.ts";
import { seatName } from "../../../src/kernel/wording.ts";
import { useFirst } from "../components/controls.tsx";
import { Badge, Notice, Section } from "../components/layout.tsx";
import { type Column, Table } from "../components/table.tsx";
import { changed, setQuery, trialLink } from "../route.ts";
import { isLive } from "../source.ts";
import { useStudy } from "../study.ts";
import { countsByMove, type Filter, type Found, type Hit, MOST_HITS } from "./find-passages.ts";
import type { Scan } from "./scan.ts";
import { Highlighted } from "./text.tsx";

const COLUMNS: Column<Found["moves"][number]>[] = [
  {
    heading: "Move that followed",
    value: ({ move }) => move,
    cell: ({ move }) => <a href={changed({ move })}>{move}</a>,
  },
  {
    heading: "Matches",
    numeric: true,
    value: ({ matches }) => matches,
    cell: ({ move, matches }) => (matches > 0 ? <a href={changed({ move })}>{count(matches)}</a> : 0),
  },
  {
    heading: "Passages",
    hint: "All that this move followed, with or without the phrase",
    numeric: true,
    value: ({ passages }) => passages,
    cell: ({ move, passages }) => <a href={changed({ move, q: undefined })}>{count(passages)}</a>,
  },
  {
    heading: "Share",
    numeric: true,
    value: (row) => row.matches / row.passages,
    cell: (row) => valueText(row.matches / row.passages, "rate"),
  },
];

/** What a search found: the counts by move, and then the passages. */
export function Matches({ scan, filter, total }: { scan: Scan<Found>; filter: Filter; total: number }) {
  const kept = scan.found.flatMap(({ hits }) => hits).slice(0, filter.most);
  const [hits, more] = useFirst(kept, 20, "passages", 100);
  const rows = countsByMove(scan.found);
  const found = sum(rows.map(({ move, matches }) => (!filter.move || move === filter.move ? matches : 0)));
  const note = (
    <>
      In {scan.found.length < total && `${count(scan.found.length)} of `}
      <a href={changed({ q: "", player: "", kind: "", move: "" })}>{counted(total, "transcript")}</a>. <LeftOut />
      These are counts of text: passages of one trial are not independent, so they have no interval.
    </>
  );
  return (
    <div aria-busy={!scan.done}>
      <Section title={scan.done ? `${counted(found, "passage")} found` : "Searching…"} note={note}>
        {scan.error && <Notice>{scan.error}</Notice>}
        {rows.some(({ matches }) => matches > 0) && (
          <Table label="Matches by move" columns={COLUMNS} rows={rows} first={8} />
        )}
        <ol class="hits">
          {hits.map((hit, index) => (
            <Excerpt key={index} hit={hit} phrase={filter.text} />
          ))}
        </ol>
        {more}{" "}
        {hits.length === kept.length && kept.length < found && (
          <button type="button" class="more" onClick={() => setQuery({ most: filter.most + MOST_HITS })}>
            List more than the first {count(kept.length)}
          </button>
        )}
      </Section>
    </div>
  );
}

function LeftOut() {
  const { results, transcripts } = useStudy();
  const isSample = results.conditions.some(({ id, trials }) => (transcripts[id]?.length ?? 0) < trials.done);
  return !isLive && isSample && "This file holds only a sample of the trials. “cheaptalk view” searches them all. ";
}

function Excerpt({ hit, phrase }: { hit: Hit; phrase: string }) {
  const { condition, trial, round, seat, player, kind, move, text, place } = hit;
  return (
    <li>
      <p class="words">
        <Highlighted {...{ text, phrase }} context={240} />
      </p>
      <small>
        <a href={trialLink({ condition: condition.id, trial }, { round, seat, passage: place, q: phrase })}>
          {condition.label}, trial {trial}, round {round}
        </a>
        {seat !== undefined && ` · ${seatName(seat)}${player ? `: ${player}` : ""}`} · {kind} <Badge>{move}</Badge>
      </small>
    </li>
  );
}
