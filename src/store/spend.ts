import { digest } from "../kernel/json.ts";
import { sum } from "../kernel/numbers.ts";
import type { TrialKey } from "./records.ts";
import { insertNew } from "./rows.ts";
import type { Db, Tables } from "./tables.ts";
import { usageIn } from "./usage.ts";

/** Far above the rounding in a sum of a million costs. */
export const ROUNDING_USD = 1e-7;

/** The money that the ledger says was spent, beside what the stored calls cost. Read both in one transaction. */
export async function spendIn(db: Db): Promise<{ spentUsd: number; callsUsd: number }> {
  const { spent_usd } = await db.selectFrom("cheaptalk").select("spent_usd").executeTakeFirstOrThrow();
  return { spentUsd: spent_usd, callsUsd: sum((await usageIn(db)).map(({ costUsd }) => costUsd)) };
}

/** What workers paid for answers that another had already stored. */
export async function duplicatesUsdIn(db: Db): Promise<number> {
  return sum((await db.selectFrom("duplicates").select("usd").execute()).map(({ usd }) => usd));
}

/** Format 1 kept no note of them, so they are whatever its spend has beyond its calls. */
export async function format1Duplicates(db: Db): Promise<Tables["duplicates"][]> {
  const { spentUsd, callsUsd } = await spendIn(db);
  const usd = spentUsd - callsUsd;
  return callsUsd > 0 && usd > ROUNDING_USD ? [{ id: "format 1", usd }] : [];
}

/** False if this payment was noted before, by an earlier try of the same write. */
export async function noteDuplicate(db: Db, key: TrialKey, record: string, usd: number): Promise<boolean> {
  const row = { id: digest(key.condition, String(key.trial), record), usd };
  return Boolean((await insertNew(db, "duplicates", row).executeTakeFirst()).numInsertedOrUpdatedRows);
}
