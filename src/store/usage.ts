import type { CallWarningCode } from "../kernel/call-warnings.ts";
import type { Call } from "../kernel/journal.ts";
import { at } from "../kernel/numbers.ts";
import { unpack } from "./pack.ts";
import type { Usage } from "./records.ts";
import type { Db } from "./tables.ts";

const COUNTS = [
  "calls",
  "inputTokens",
  "cachedTokens",
  "outputTokens",
  "reasoningTokens",
  "costUsd",
  "unpricedCalls",
  "savedUsd",
  "latencyMs",
] as const;

type Counts = Record<(typeof COUNTS)[number], number>;

export function usageOf(call: Call): Usage {
  return {
    player: call.player,
    model: call.model,
    host: call.host,
    ...(call.decoding && { decoding: call.decoding }),
    ...(call.adoptedFrom !== undefined && { adopted: true }),
    calls: 1,
    inputTokens: call.inputTokens,
    cachedTokens: call.cachedTokens,
    outputTokens: call.outputTokens,
    reasoningTokens: call.reasoningTokens,
    latencyMs: call.latencyMs,
    costUsd: call.costUsd ?? 0,
    unpricedCalls: call.costUsd === null ? 1 : 0,
    savedUsd: call.savedUsd ?? 0,
    warnings: Object.fromEntries(call.warnings.map((warning) => [warning, 1])),
    ...(call.warningCodes && {
      warningCodes: Object.fromEntries(call.warningCodes.map((code, index) => [at(call.warnings, index), code])),
    }),
  };
}

/** Format 1 stored a warning's text alone. These are the words that it used for one about a setting. */
export function format1WarningCode(text: string): CallWarningCode {
  return /not supported|was adapted|server rejected|ignored/i.test(text) ? "setting-ignored" : "provider";
}

/** Adds up the entries that share a player, a model, a host and their decoding settings. */
export function mergeUsage(entries: readonly Usage[]): Usage[] {
  const merged = new Map<string, Usage & Counts & { warnings: Record<string, number> }>();
  for (const entry of entries) {
    const key = `${entry.player}\n${entry.model}\n${entry.host}\n${JSON.stringify(entry.decoding)}\n${entry.adopted}`;
    const total = merged.get(key);
    if (!total) {
      merged.set(key, { ...entry, warnings: { ...entry.warnings } });
      continue;
    }
    for (const count of COUNTS) total[count] += entry[count];
    for (const [text, calls] of Object.entries(entry.warnings))
      total.warnings[text] = (total.warnings[text] ?? 0) + calls;
    if (entry.warningCodes) Object.assign(total, { warningCodes: { ...total.warningCodes, ...entry.warningCodes } });
  }
  return [...merged].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, total]) => total);
}

/** The ended rounds that had calls, of the trials that are not finished. */
export function unfinishedRounds(db: Db) {
  // The keys alone say which trials those are. To look at every round's usage would be to read the whole run.
  const keysIn = (table: "rounds" | "trials") => db.selectFrom(table).select(["condition", "trial"]);
  const unfinished = db
    .selectFrom(keysIn("rounds").except(keysIn("trials")).as("unfinished"))
    .select(["condition", "trial"])
    .$asTuple("condition", "trial");
  return db
    .selectFrom("rounds")
    .where((row) => row(row.refTuple("condition", "trial"), "in", unfinished))
    .where("usage", "is not", null);
}

/** Every call that was made, summed, which leaves out adopted copies. One query reads all three places, so that a run in progress is counted once. */
export async function usageIn(db: Db): Promise<Usage[]> {
  const rows = await unfinishedRounds(db)
    .select(["condition", "trial", "round", "usage"])
    .unionAll(db.selectFrom("trials").select(["condition", "trial", "trial as round", "usage"]))
    .unionAll(db.selectFrom("journal").select(["condition", "trial", "round", "record as usage"]))
    .orderBy("condition")
    .orderBy("trial")
    .orderBy("round")
    .execute();
  const entries = rows.map(({ usage }) => unpack<Usage[] | Call>(usage ?? "[]"));
  return mergeUsage(
    entries.flatMap((entry) => (Array.isArray(entry) ? entry : usageOf(entry))).filter(({ adopted }) => !adopted),
  );
}
