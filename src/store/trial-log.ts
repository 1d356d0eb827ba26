import { type Call, type CallKey, keyText, type Recording } from "../kernel/journal.ts";
import { chainDigest } from "../kernel/json.ts";
import { thisRelease } from "../kernel/release.ts";
import type { TrialOutcome } from "../kernel/trial.ts";
import type { Recorded } from "../kernel/world.ts";
import { saveChecksum } from "./checksums.ts";
import type { Database } from "./database.ts";
import { KeptCall } from "./kept-call.ts";
import { charge, release } from "./ledger.ts";
import { pack, packJson, unpack } from "./pack.ts";
import { prepared } from "./prepared.ts";
import type { StoredCall, TrialKey, Usage } from "./records.ts";
import { insertNew } from "./rows.ts";
import { noteDuplicate } from "./spend.ts";
import type { Db, Tables } from "./tables.ts";
import { mergeUsage } from "./usage.ts";

type RoundKey = TrialKey & { readonly round: number };

const MOST_UNSAVED = 1000;

const insertCall = prepared((db, row: Tables["journal"]) => insertNew(db, "journal", row));
const insertRound = prepared((db, row: Tables["rounds"]) => insertNew(db, "rounds", row));
const clearJournal = prepared((db, key: RoundKey) => db.deleteFrom("journal").where((row) => row.and(key)));
const selectPacked = prepared((db, key: RoundKey) =>
  db
    .selectFrom("rounds")
    .select("calls")
    .where((row) => row.and(key)),
);

/**
 * One trial's part of the store. A call is written alone as soon as it is made, and packed with the rest of its round
 * when that ends. Whatever is written first stands, so two workers on one trial play the same game.
 */
export class TrialLog implements Recording {
  #stored: Promise<ReadonlySet<number>> | undefined;
  #current: { round: number; calls: Promise<Map<string, KeptCall>> } | undefined;
  /** Ended rounds that hold nothing paid for, and so can wait for the next write. */
  #unsaved: Tables["rounds"][] = [];
  #usage: Usage[] = [];
  #callsDigest = "";

  /** @param isLean Keeps no call in memory once it is stored or found, for when thousands of trials are in play. */
  constructor(
    private readonly database: Database,
    private readonly key: TrialKey,
    private readonly isLean = false,
  ) {}

  async find(key: CallKey): Promise<Call | undefined> {
    const calls = await this.#byKey(key.round);
    const call = calls.get(keyText(key))?.call;
    if (this.isLean) calls.delete(keyText(key));
    return call;
  }

  async callsOf(round: number): Promise<Call[]> {
    return (await this.#kept(round)).map(({ call }) => call);
  }

  /**
   * Stores a call that has just been answered, and its cost. Gives that same call, or else another worker's that stands.
   * @param holds The money that was set aside for it, which is freed in the same commit.
   * @param alongside Whatever else must be in that commit.
   */
  async write(call: Call, holds: readonly string[] = [], alongside?: (db: Db) => Promise<void>): Promise<Call> {
    const { round, kind, seat, attempt, costUsd } = call;
    const record = JSON.stringify(stamp(call));
    const rival = await this.database.write(async (db) => {
      const { numAffectedRows: inserted } = await insertCall(db, { round, kind, seat, attempt, record, ...this.key });
      // Another worker may have answered already, and may even have ended the round.
      const packed = await packedCalls(db, this.key, round);
      if (packed) await clearJournal(db, { round, ...this.key });
      const stored = packed ?? (inserted ? [] : await callsIn(db, this.key, round));
      const earlier = stored.find((other) => keyText(other) === keyText(call));
      // Finding our own record means that an earlier try of this very write was committed, and has been charged.
      const rival = earlier && JSON.stringify(earlier) !== record ? earlier : undefined;
      const uncharged = rival && costUsd ? await noteDuplicate(db, this.key, record, costUsd) : !earlier;
      if (costUsd && uncharged) await charge(db, costUsd);
      await release(db, holds);
      await alongside?.(db);
      return rival;
    });
    if (!this.isLean)
      (await this.#byKey(round)).set(keyText(call), rival ? new KeptCall(rival) : new KeptCall(call, record));
    return rival ?? call;
  }

  async closeRound(round: number, events: readonly Recorded[]): Promise<void> {
    const calls = this.#current?.round === round ? await this.#kept(round) : [];
    const row = { round, events: pack(events), calls: null, usage: null, ...this.key };
    if (calls.length === 0) {
      if (this.#unsaved.push(row) < MOST_UNSAVED) return;
      const rows = this.#unsaved.splice(0);
      return this.database.write((db) => insertRounds(db, rows));
    }
    const usage = mergeUsage(calls.map((call) => call.usage));
    this.#usage = mergeUsage([...this.#usage, ...usage]);
    const json = Buffer.from(`[${calls.map(({ record }) => record).join(",")}]`);
    this.#callsDigest = chainDigest(this.#callsDigest, json);
    const rows = [...this.#unsaved.splice(0), { ...row, calls: packJson(json), usage: JSON.stringify(usage) }];
    await this.database.write(async (db) => {
      await insertRounds(db, rows);
      await clearJournal(db, { round, ...this.key });
    });
  }

  /** @param scoring The stamp of the scoring that made the observations. */
  async finish({ events: _events, observations, ...summary }: TrialOutcome, scoring: string): Promise<void> {
    const row = {
      ...this.key,
      usage: JSON.stringify(this.#usage),
      summary: pack({ ...summary, callsDigest: this.#callsDigest }),
      observations: pack(observations),
      scoring,
    };
    await this.database.write(async (db) => {
      await insertRounds(db, this.#unsaved);
      await insertNew(db, "trials", row).execute();
      await saveChecksum(db, "trials", `${row.condition}/${row.trial}`, row.usage);
    });
  }

  async #kept(round: number): Promise<KeptCall[]> {
    return this.isLean ? this.#read(round) : inOrder([...(await this.#byKey(round)).values()]);
  }

  /** Only one round's calls are held in memory. */
  #byKey(round: number): Promise<Map<string, KeptCall>> {
    if (this.#current?.round !== round) this.#current = { round, calls: this.#load(round) };
    return this.#current.calls;
  }

  async #load(round: number): Promise<Map<string, KeptCall>> {
    this.#stored ??= this.database.read((db) => roundsWithCalls(db, this.key));
    const calls = (await this.#stored).has(round) ? await this.#read(round) : [];
    return new Map(calls.map((call) => [keyText(call), call]));
  }

  async #read(round: number): Promise<KeptCall[]> {
    return (await this.database.read((db) => callsIn(db, this.key, round))).map((call) => new KeptCall(call));
  }
}

/** Every trial of which anything is stored. */
export function startedIn(db: Db): Promise<TrialKey[]> {
  return db
    .selectFrom("rounds")
    .select(["condition", "trial"])
    .union(db.selectFrom("journal").select(["condition", "trial"]))
    .orderBy("condition")
    .orderBy("trial")
    .execute();
}

export async function roundsWithCalls(db: Db, key: TrialKey): Promise<Set<number>> {
  const rows = await db
    .selectFrom("journal")
    .select("round")
    .where((row) => row.and(key))
    .union(
      db
        .selectFrom("rounds")
        .select("round")
        .where((row) => row.and(key))
        .where("usage", "is not", null),
    )
    .orderBy("round")
    .execute();
  return new Set(rows.map(({ round }) => round));
}

/** The journal is read first, so that calls which another process is packing are found in one place or the other. */
export async function callsIn(db: Db, key: TrialKey, round: number): Promise<Call[]> {
  const loose = await db
    .selectFrom("journal")
    .select("record")
    .where((row) => row.and({ round, ...key }))
    .execute();
  return (await packedCalls(db, key, round)) ?? inOrder(loose.map(({ record }) => unpack<Call>(record)));
}

async function packedCalls(db: Db, key: TrialKey, round: number): Promise<Call[] | undefined> {
  const [row] = (await selectPacked(db, { round, ...key })).rows;
  return row?.calls ? unpack<Call[]>(row.calls) : undefined;
}

async function insertRounds(db: Db, rows: readonly Tables["rounds"][]): Promise<void> {
  for (const row of rows) await insertRound(db, row);
}

/** Neither can be worked out later. No result may depend on them, since they differ between two plays of one trial. */
function stamp(call: Call): StoredCall {
  if (call.adoptedFrom !== undefined) return call;
  const calledAt = new Date(Date.now() - call.latencyMs).toISOString();
  return { calledAt, cheaptalkVersion: thisRelease.version, ...call };
}

/** An order that owes nothing to the order of arrival. */
function inOrder<Item extends CallKey>(calls: Item[]): Item[] {
  return calls.sort((a, b) =>
    a.kind === b.kind ? a.seat - b.seat || a.attempt - b.attempt : a.kind < b.kind ? -1 : 1,
  );
}
