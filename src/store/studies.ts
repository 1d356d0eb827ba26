import type { Condition, StudyRecord } from "../study/study.ts";
import { saveChecksum } from "./checksums.ts";
import { unpack } from "./pack.ts";
import { upsert } from "./rows.ts";
import type { Db } from "./tables.ts";

export async function saveStudy(db: Db, study: StudyRecord): Promise<void> {
  for (const condition of study.conditions) await saveRecord(db, "conditions", condition.id, condition);
  await saveRecord(db, "studies", study.name, study);
}

/** Replaces the record of that name, and its checksum. */
export async function saveRecord(
  db: Db,
  table: "studies" | "conditions" | "documents",
  name: string,
  value: object,
): Promise<void> {
  const record = JSON.stringify(value);
  if (table === "conditions") await upsert(db, table, ["id"], { id: name, record }).execute();
  else await upsert(db, table, ["name"], { name, record }).execute();
  await saveChecksum(db, table, name, record);
}

export async function studiesIn(db: Db): Promise<StudyRecord[]> {
  const rows = await db.selectFrom("studies").selectAll().orderBy("name").execute();
  const mainFirst = rows.toSorted((a, b) => Number(b.name === "main") - Number(a.name === "main"));
  return mainFirst.map(({ record }) => unpack<StudyRecord>(record));
}

/** The studies' conditions, by id. One that two studies share has the more trials of the two. */
export function plannedConditions(studies: readonly StudyRecord[]): Map<string, Condition> {
  const conditions = studies.flatMap((study) => study.conditions);
  return new Map(conditions.toSorted((a, b) => a.trials - b.trials).map((condition) => [condition.id, condition]));
}

/** By id, and in that order. */
export async function conditionsIn(db: Db, ids?: readonly string[]): Promise<Map<string, Condition>> {
  const all = db.selectFrom("conditions").selectAll();
  const rows = ids ? [] : await all.orderBy("id").execute();
  for (const id of ids?.toSorted() ?? []) rows.push(...(await all.where("id", "=", id).execute()));
  return new Map(rows.map(({ id, record }) => [id, unpack<Condition>(record)]));
}
