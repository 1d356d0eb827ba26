import type { Database } from "../database.ts";
import { judgingsIn } from "../judgings.ts";
import { forfeit, lockLedger, release, spendingIn } from "../ledger.ts";
import { unpack } from "../pack.ts";
import { prepared } from "../prepared.ts";
import { rowsWith } from "../rows.ts";
import { plannedConditions, studiesIn } from "../studies.ts";
import type { Db, Tables } from "../tables.ts";
import type { BatchRecord } from "./record.ts";

/** A call that is in a batch, and whose answer is not yet stored. */
export type BatchedCall = Tables["batched"];

const ROWS_AT_ONCE = 500;

const holdOf = ({ batch, id }: BatchedCall) => `${batch}/${id}`;
const deleteCall = prepared((db, { id }: { id: string }) => db.deleteFrom("batched").where("id", "=", id));

/** The run's batches. */
export class BatchStore {
  constructor(private readonly database: Database) {}

  /** Those that hold answers which the run's studies are waiting for. */
  awaited(): Promise<BatchRecord[]> {
    return this.database.read((db) => awaitedBatchesIn(db, this.database.format));
  }

  records(): Promise<BatchRecord[]> {
    return this.database.read(batchesIn);
  }

  calls(): Promise<BatchedCall[]> {
    return this.database.read((db) => db.selectFrom("batched").selectAll().execute());
  }

  async holdsCallsOf(condition: string): Promise<boolean> {
    const query = (db: Db) => rowsWith(db, "batched", { condition }).select("id").limit(1).execute();
    return (await this.database.read(query)).length > 0;
  }

  /** Stores the intent to send a batch, and holds each call's worst case. False if that would pass the budget. */
  intend(record: BatchRecord, calls: readonly (BatchedCall & { usd: number })[]): Promise<boolean> {
    return this.database.write(async (db) => {
      await lockLedger(db);
      if (await db.selectFrom("batches").select("id").where("id", "=", record.id).executeTakeFirst()) return true;
      const { budgetUsd, committedUsd } = await spendingIn(db);
      if (budgetUsd !== null && calls.reduce((usd, call) => usd + call.usd, committedUsd) > budgetUsd + 1e-9)
        return false;
      await db
        .insertInto("batches")
        .values({ id: record.id, record: JSON.stringify(record) })
        .execute();
      for (let from = 0; from < calls.length; from += ROWS_AT_ONCE) {
        const some = calls.slice(from, from + ROWS_AT_ONCE);
        await db
          .insertInto("batched")
          .values(some.map(({ usd: _usd, ...call }) => call))
          .execute();
        await db
          .insertInto("holds")
          .values(some.map((call) => ({ id: holdOf(call), usd: call.usd })))
          .execute();
      }
      return true;
    });
  }

  async update(record: BatchRecord): Promise<void> {
    await this.database.write((db) =>
      db
        .updateTable("batches")
        .set({ record: JSON.stringify(record) })
        .where("id", "=", record.id)
        .execute(),
    );
  }

  /** Takes a call that got no answer out of its batch. @param isLost Whether its money must stay held. */
  drop(call: BatchedCall, isLost: boolean): Promise<void> {
    return this.database.write(async (db) => {
      if (isLost) await forfeit(db, holdOf(call));
      await removeCall(db, call);
    });
  }
}

/** Takes a call out of its batch, and frees its money. */
export async function removeCall(db: Db, call: BatchedCall): Promise<void> {
  await deleteCall(db, { id: call.id });
  await release(db, [holdOf(call)]);
}

async function batchesIn(db: Db): Promise<BatchRecord[]> {
  const rows = await db.selectFrom("batches").select("record").execute();
  return rows.map(({ record }) => unpack<BatchRecord>(record)).sort((a, b) => a.sentAt.localeCompare(b.sentAt));
}

/** The batches that hold answers for trials of the run's present studies or of its judges, the oldest first. */
export async function awaitedBatchesIn(db: Db, format: number): Promise<BatchRecord[]> {
  if (format < 2) return [];
  const rows = await db
    .selectFrom("batched")
    .select(({ fn }) => ["batch", "condition", fn.min("trial").as("trial")])
    .groupBy(["batch", "condition"])
    .execute();
  if (rows.length === 0) return [];
  const planned = plannedConditions(await studiesIn(db));
  const judged = new Set((await judgingsIn(db)).flatMap(({ batches }) => batches.map(({ id }) => id)));
  const wanted = rows.filter(
    ({ condition, trial }) => judged.has(condition) || trial <= (planned.get(condition)?.trials ?? 0),
  );
  const ids = new Set(wanted.map(({ batch }) => batch));
  return (await batchesIn(db)).filter(({ id }) => ids.has(id));
}
