/**
 * What a run knows of its judges. A judge's calls are ordinary trials, of conditions that no study lists: each is a
 * batch of one trial's passages. A judging's document says which they are.
 */

import type { Rubric } from "../kernel/rubric.ts";
import type { PlayerSpec } from "../players/spec.ts";
import type { Condition } from "../study/study.ts";
import { unpack } from "./pack.ts";
import type { TrialKey } from "./records.ts";
import { saveRecord } from "./studies.ts";
import type { Db } from "./tables.ts";

const JUDGING_PREFIX = "judging/";

/** Names the trial whose passages it holds. */
export interface Batch extends TrialKey {
  /** The id of the condition whose one trial labels them. */
  readonly id: string;
}

/** One judge's work under one rubric. */
export interface Judging {
  /** A hash of the two. */
  readonly id: string;
  /** Counts the run's judgings from 1, so that an earlier one keeps its metrics' names. */
  readonly number: number;
  readonly rubric: Rubric;
  readonly judge: PlayerSpec;
  readonly batches: readonly Batch[];
}

export async function documentIn<Document>(db: Db, name: string): Promise<Document | undefined> {
  const row = await db.selectFrom("documents").select("record").where("name", "=", name).executeTakeFirst();
  return row && unpack<Document>(row.record);
}

export async function documentsIn<Document>(db: Db, prefix: string): Promise<Document[]> {
  const rows = await db
    .selectFrom("documents")
    .select("record")
    .where("name", "like", `${prefix}%`)
    .orderBy("name")
    .execute();
  return rows.map(({ record }) => unpack<Document>(record));
}

/** The earliest first. */
export async function judgingsIn(db: Db): Promise<Judging[]> {
  return (await documentsIn<Judging>(db, JUDGING_PREFIX)).sort((a, b) => a.number - b.number);
}

/**
 * Adds to the judging of that id, or begins it.
 * @param conditions Those of the batches that the run may lack.
 */
export async function extendJudging(
  db: Db,
  judging: Omit<Judging, "number">,
  conditions: readonly Condition[] = [],
): Promise<void> {
  const all = await judgingsIn(db);
  const { number = all.length + 1, batches: earlier = [] } = all.find(({ id }) => id === judging.id) ?? {};
  const batches = [...new Map([...earlier, ...judging.batches].map((batch) => [batch.id, batch])).values()];
  for (const condition of conditions) await saveRecord(db, "conditions", condition.id, condition);
  await saveRecord(db, "documents", JUDGING_PREFIX + judging.id, { ...judging, number, batches });
}

/** The key of the trial that labels a batch. */
export function trialOfBatch({ id }: Pick<Batch, "id">): TrialKey {
  return { condition: id, trial: 1 };
}
