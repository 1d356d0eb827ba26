import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Database } from "./database.ts";
import { prepared } from "./prepared.ts";
import type { Db } from "./tables.ts";

export interface Spending {
  readonly budgetUsd: number | null;
  /** The cost of every call that was answered. */
  readonly spentUsd: number;
  /** The worst case of each request that is in flight or was lost. */
  readonly heldUsd: number;
  /** The part of `heldUsd` that no live process is waiting on. */
  readonly lostUsd: number;
  /** Spent and held together, which is what the budget caps. */
  readonly committedUsd: number;
}

/** A hold's id starts with that of the process which waits for its request: a UUID. */
const OWNER = sql<string>`substr(id, 1, 36)`;
const isLost = (live: readonly string[]) => sql<boolean>`${OWNER} not in (${sql.join(["", ...live])})`;

const lostId = (id: string) => `lost/${id}`;

export function newHoldId(owner: string): string {
  return `${owner}/${randomUUID()}`;
}

/** The run's money, shared by every process that works on it. */
export class Ledger {
  constructor(private readonly database: Database) {}

  /** @param live The processes whose holds stand for requests in flight. */
  spending(live: readonly string[] = []): Promise<Spending> {
    return this.database.read((db) => spendingIn(db, live));
  }

  async setBudget(usd: number | null): Promise<void> {
    await this.database.write((db) => db.updateTable("cheaptalk").set({ budget_usd: usd }).execute());
  }

  /** Sets money aside for good, until it is released. False if that would pass the budget. */
  hold(id: string, usd: number): Promise<boolean> {
    return this.database.write(async (db) => {
      await lockLedger(db);
      await release(db, [id]);
      const { budgetUsd, committedUsd } = await spendingIn(db);
      if (budgetUsd !== null && committedUsd + usd > budgetUsd + 1e-12) return false;
      await db.insertInto("holds").values({ id, usd }).execute();
      return true;
    });
  }

  /** Frees a hold, even one that was forfeited. */
  release(id: string): Promise<void> {
    return this.database.write((db) => release(db, [id, lostId(id)]));
  }

  /** Keeps the money held, but takes its owner away: no answer will come. */
  forfeit(id: string): Promise<void> {
    return this.database.write((db) => forfeit(db, id));
  }

  /** Frees the money held for lost requests, and gives the sum. */
  releaseLost(live: readonly string[]): Promise<number> {
    return this.database.write(async (db) => {
      const { lostUsd } = await spendingIn(db, live);
      await db.deleteFrom("holds").where(isLost(live)).execute();
      return lostUsd;
    });
  }
}

const addSpent = prepared((db, { usd }: { usd: number }) =>
  db.updateTable("cheaptalk").set((row) => ({ spent_usd: row("spent_usd", "+", usd) })),
);
const deleteHold = prepared((db, { id }: { id: string }) => db.deleteFrom("holds").where("id", "=", id));

export function charge(db: Db, usd: number): Promise<unknown> {
  return addSpent(db, { usd });
}

/** Writing the one row locks it until the commit, so that two workers cannot both take the last of the money. */
export function lockLedger(db: Db): Promise<unknown> {
  return charge(db, 0);
}

export async function forfeit(db: Db, id: string): Promise<void> {
  await db
    .updateTable("holds")
    .set({ id: lostId(id) })
    .where("id", "=", id)
    .execute();
}

export async function release(db: Db, ids: readonly string[]): Promise<void> {
  for (const id of ids) await deleteHold(db, { id });
}

export async function spendingIn(db: Db, live: readonly string[] = []): Promise<Spending> {
  const holds = db.selectFrom("holds").select(({ fn }) => fn.sum<number | null>("usd").as("usd"));
  const row = await db
    .selectFrom("cheaptalk")
    .select(["budget_usd", "spent_usd", holds.as("held"), holds.where(isLost(live)).as("lost")])
    .executeTakeFirstOrThrow();
  const [spentUsd, heldUsd, lostUsd] = [row.spent_usd, row.held ?? 0, row.lost ?? 0];
  return { budgetUsd: row.budget_usd, spentUsd, heldUsd, lostUsd, committedUsd: spentUsd + heldUsd };
}
