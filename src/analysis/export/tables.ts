import { groupBy, unique } from "../../kernel/collections.ts";
import { matchName } from "../../kernel/errors.ts";
import type { TrialKey } from "../../store/records.ts";
import type { Store } from "../../store/store.ts";
import type { Condition } from "../../study/study.ts";
import { castOf } from "../cast.ts";
import { labelSetsOf } from "../labels/label-sets.ts";
import { observeLabels } from "../labels/metrics.ts";
import { chooseStudy, relabelled } from "../studies.ts";
import { movesTable } from "./moves.ts";
import { PASSAGE_COLUMNS, passagesTable } from "./passages.ts";
import { type Columns, factorCells, factorColumns, type Row, type Table } from "./table.ts";

export interface ExportOptions {
  /** One study's conditions. By default, those of every study in the run. */
  readonly study?: string;
  /** Also the stored conditions that belong to no current study. */
  readonly all?: boolean;
}

const CONDITION_COLUMNS: Columns = { study: "text", condition: "text", conditionId: "text" };
const SEAT_COLUMNS: Columns = { round: "integer", seat: "integer", player: "text", model: "text" };

/** What one table adds to the columns that all have. */
interface Kind extends Pick<Table, "columns" | "notices"> {
  /** Whether trials that are still in progress have rows too. */
  readonly unfinished?: true;
  rows(key: TrialKey): Promise<readonly Row[]>;
}

const KINDS = {
  async observations(store) {
    const sets = await labelSetsOf(store);
    return {
      columns: { metric: "text", numerator: "number", denominator: "number", tags: "json" },
      rows: async (key) =>
        [...(await store.observations(key)), ...(await observeLabels(sets, key))].map((observation) => ({
          ...observation,
        })),
    };
  },
  events: (store) => ({
    columns: { index: "integer", type: "text", data: "json" },
    unfinished: true,
    rows: async (key) =>
      (await store.events(key)).map(({ round, seat, type, ...data }, index) => ({ round, seat, index, type, data })),
  }),
  calls: (store) => ({
    columns: {
      ...{ kind: "text", attempt: "integer", system: "text", prompt: "text", reply: "text", reasoning: "text" },
      ...{ finish: "text", answer: "json", cause: "text", reason: "text", settings: "json", warnings: "json" },
      ...{ servedModel: "text", host: "text", inputTokens: "integer", cachedTokens: "integer" },
      ...{ outputTokens: "integer", reasoningTokens: "integer", costUsd: "number", savedUsd: "number" },
      ...{ latencyMs: "number", question: "text", calledAt: "text", cheaptalkVersion: "text", adoptedFrom: "text" },
    },
    unfinished: true,
    rows: async (key) =>
      (await store.calls(key)).map(({ reading, model, ...call }) => ({ ...call, ...reading, servedModel: model })),
  }),
  moves: movesTable,
  passages: passagesTable,
} satisfies Record<string, (store: Store, conditions: readonly Condition[]) => Kind | Promise<Kind>>;

export type TableName = keyof typeof KINDS;

/** One of the run's tidy tables. It is read a trial at a time, so the store must stay open until its rows end. */
export async function exportTable(store: Store, name: TableName, options: ExportOptions = {}): Promise<Table> {
  const judges = name === "calls" && options.study === undefined ? await store.judgeConditions() : [];
  const chosen = [
    ...(await conditionsOf(store, options)),
    ...judges.map((condition) => ({ study: "judge", condition })),
  ];
  const conditions = chosen.map(({ condition }) => condition);
  const kind: Kind = await KINDS[name](store, conditions);
  const columns: Columns = {
    ...CONDITION_COLUMNS,
    ...factorColumns(conditions),
    ...{ trial: "integer", ...(kind.unfinished && { finished: "boolean" }) },
    ...SEAT_COLUMNS,
    ...kind.columns,
  };

  async function* rows(): AsyncIterable<Row> {
    const started = groupBy(await store.startedTrials(), ({ condition }) => condition);
    for (const { study, condition } of chosen) {
      const finished = new Map((await store.trials(condition.id)).map(({ trial, seats }) => [trial, seats]));
      const begun = kind.unfinished ? (started.get(condition.id) ?? []).map(({ trial }) => trial) : [];
      const shared = { study, condition: condition.label, conditionId: condition.id, ...factorCells(condition) };
      for (const trial of unique([...finished.keys(), ...begun]).sort((a, b) => a - b)) {
        const seats = finished.get(trial) ?? condition.seats;
        const cast = castOf(condition, seats);
        for (const row of await kind.rows({ condition: condition.id, trial })) {
          const player = row.player ?? (typeof row.seat === "number" ? seats[row.seat] : undefined);
          const model = typeof player === "string" ? cast[player]?.model : undefined;
          yield Object.assign({ trial, finished: finished.has(trial), player, model }, shared, row);
        }
      }
    }
  }
  return { columns, notices: kind.notices, rows: rows() };
}

/** Whether the table of passages has a column of this heading, whatever a spreadsheet did to its case. */
export function isPassageColumn(heading: string): boolean {
  const fixed = ["trial", ...Object.keys({ ...CONDITION_COLUMNS, ...SEAT_COLUMNS, ...PASSAGE_COLUMNS })];
  return matchName(heading, fixed) !== undefined || /^(factor|(model|people)[ _-]labelled([ _-]\d+)?)\./i.test(heading);
}

/** A condition that two studies share is given once, under the first. */
async function conditionsOf(store: Store, { study, all }: ExportOptions) {
  const studies = await store.studies();
  const current = (study === undefined ? studies : [chooseStudy(studies, study)]).flatMap(({ name, conditions }) =>
    conditions.map((condition) => ({ study: name, condition })),
  );
  const earlier = all ? await store.earlierConditions() : [];
  return [
    ...[...groupBy(current, ({ condition }) => condition.id).values()].flatMap((same) => same.slice(0, 1)),
    ...earlier.map((condition) => ({ study: null, condition: relabelled(condition) })),
  ];
}
