import type { ConditionResult } from "../../../src/analysis/types.ts";
import { unique } from "../../../src/kernel/collections.ts";
import { conditionColumn, countColumns, type Placed } from "../components/cells.tsx";
import { conditionOptions, Menu, plainOptions } from "../components/controls.tsx";
import { type Column, Table } from "../components/table.tsx";
import { numberIn, setQuery, trialLink } from "../route.ts";
import { nameWithModel, useStudy } from "../study.ts";
import { findPassages, MOST_HITS } from "../transcript/find-passages.ts";
import { Matches } from "../transcript/matches.tsx";
import { MissingAnswers } from "../transcript/missing.tsx";
import { useScan, useTrials } from "../transcript/scan.ts";
import type { TabProps } from "./tables.tsx";

export function Search(props: TabProps) {
  return props.query.missing ? <MissingAnswers query={props.query} /> : <Passages {...props} />;
}

function Passages({ conditions: all, query }: TabProps) {
  const conditions = all.filter(({ id }) => !query.condition || id === query.condition);
  const { q: text = "", player, kind, move } = query;
  const filter = { text, player, kind, move, most: numberIn(query.most) ?? MOST_HITS };
  const searching = Boolean(text || player || kind || move);
  const trials = useTrials(searching ? conditions : []);
  const scan = useScan(trials, [query.condition, filter], findPassages(filter));
  const players = all.flatMap((one) => Object.keys(one.players).map((name) => nameWithModel(one, name)));
  const kinds = scan.found.flatMap((found) => found.kinds);
  const moves = scan.found.flatMap((found) => found.moves.map((counts) => counts.move));
  const menu = (label: string, name: string, values: readonly string[]) => (
    <Menu
      {...{ label, name }}
      none="All"
      options={plainOptions(unique([...values, query[name] ?? ""].filter(Boolean)))}
    />
  );

  return (
    <>
      <search class="controls toolbar">
        <input
          type="search"
          aria-label="Search the transcripts"
          placeholder="Search messages, explanations and reflections"
          value={text}
          onInput={(event) => setQuery({ q: event.currentTarget.value, most: undefined })}
        />
        <Menu label="Condition" name="condition" none="All" options={conditionOptions(all)} />
        {menu("Player", "player", players)}
        {menu("Kind", "kind", kinds)}
        {menu("Move that followed", "move", moves)}
      </search>
      {searching ? <Matches {...{ scan, filter }} total={trials.length} /> : <Trials conditions={conditions} />}
    </>
  );
}

function Trials({ conditions }: { conditions: readonly ConditionResult[] }) {
  const { results, transcripts } = useStudy();
  const links: Column<Placed> = {
    heading: "Open a trial",
    value: ({ condition }) => transcripts[condition.id]?.length,
    cell: ({ condition: { id, trials } }) => (
      <div class="links trials">
        {transcripts[id]?.map((trial) => (
          <a key={trial} href={trialLink({ condition: id, trial })}>
            {trials.finished.includes(trial) ? trial : `${trial} (unfinished)`}
          </a>
        ))}
      </div>
    ),
  };
  return (
    <Table
      label="Transcripts"
      columns={[conditionColumn(results.conditions), links, ...countColumns]}
      rows={conditions.map((condition) => ({ condition }))}
    />
  );
}
