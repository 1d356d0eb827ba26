/** Pools all that a run holds beside its trials. */

import { freeName, getOrInsert } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import { canonical } from "../../kernel/json.ts";
import {
  addImportedLabels,
  addImportedRubric,
  IMPORTED_LABELS_PREFIX,
  type ImportedLabels,
  importedRubricsIn,
} from "../../store/imported-labels.ts";
import { documentIn, documentsIn, extendJudging, judgingsIn } from "../../store/judgings.ts";
import { insertNew } from "../../store/rows.ts";
import { duplicatesUsdIn, format1Duplicates, spendIn } from "../../store/spend.ts";
import { isHeartbeat } from "../../store/status/heartbeats.ts";
import { conditionsIn, saveRecord, saveStudy, studiesIn } from "../../store/studies.ts";
import type { Db, Tables } from "../../store/tables.ts";
import type { StudyRecord } from "../../study/study.ts";
import { poolStudies, type RunStudy } from "./main-study.ts";
import type { Source } from "./source.ts";

export interface PooledStudy {
  readonly study: StudyRecord;
  /** What its lab concluded. */
  readonly report?: object;
}

/** Main studies become one. A lab's report speaks only of its own trials, so its study stays as it is, under a free name. */
export async function chooseStudies(
  sources: readonly Source[],
  notify: (message: string) => void,
): Promise<PooledStudy[]> {
  const mains: RunStudy[] = [];
  const labs = new Map<string, PooledStudy>();
  for (const { label: run, db } of sources) {
    for (const study of await studiesIn(db)) {
      if (study.name === "main") {
        mains.push({ run, study });
        continue;
      }
      const report = await documentIn<object>(db, study.name);
      const identity = canonical([study, report]);
      if (labs.has(identity)) continue;
      const taken = [...labs.values()].map((lab) => lab.study.name);
      const name = freeName(study.name, taken);
      if (name !== study.name)
        notify(`The study "${study.name}" of ${run} is now "${name}", as another run has one of that name.`);
      labs.set(identity, { study: { ...study, name }, report: report && { ...report, study: name } });
    }
  }
  // Saved last, so that the record of a condition which it shares with a lab has its label.
  return [...labs.values(), ...(mains.length > 0 ? [{ study: poolStudies(mains, notify) }] : [])];
}

export async function refuseRivalLabels(sources: readonly Source[]): Promise<void> {
  const given = new Map<string, { label?: string; run: string }>();
  for (const { label: run, db } of sources) {
    for (const { rubric, labels } of await documentsIn<ImportedLabels>(db, IMPORTED_LABELS_PREFIX)) {
      for (const { passage, label } of labels) {
        const earlier = getOrInsert(given, `${rubric}/${passage}`, () => ({ label, run }));
        if (earlier.label === label) continue;
        throw new InputError(
          `Nothing was merged: under "${rubric}", people labelled the passage ${passage} "${earlier.label}" in ${earlier.run} and "${label}" in ${run}. Import one label into both.`,
        );
      }
    }
  }
}

export async function copyRecords(
  sources: readonly Source[],
  studies: readonly PooledStudy[],
  target: Db,
): Promise<void> {
  for (const { db } of sources.toReversed()) {
    for (const [id, condition] of await conditionsIn(db)) await saveRecord(target, "conditions", id, condition);
  }
  for (const { study, report } of studies) {
    await saveStudy(target, study);
    if (report) await saveRecord(target, "documents", study.name, report);
  }
  for (const source of sources) {
    const { db } = source;
    for (const judging of await judgingsIn(db)) await extendJudging(target, judging);
    for (const rubric of await importedRubricsIn(db)) await addImportedRubric(target, rubric);
    for (const labels of await documentsIn<ImportedLabels>(db, IMPORTED_LABELS_PREFIX))
      await addImportedLabels(target, labels);
    await copyUnique(source, target);
  }
}

/** Rows that their key identifies in any run. */
async function copyUnique({ db, format }: Source, target: Db): Promise<void> {
  const add = (table: "holds" | "duplicates" | "derived", row: Tables[typeof table]) =>
    insertNew(target, table, row).execute();
  for (const row of await db.selectFrom("holds").selectAll().execute()) await add("holds", row);
  const duplicates = format < 2 ? await format1Duplicates(db) : await db.selectFrom("duplicates").selectAll().execute();
  for (const row of duplicates) await add("duplicates", row);
  for (const { name } of format < 2 ? [] : await db.selectFrom("derived").select("name").execute()) {
    if (isHeartbeat(name)) continue;
    await add("derived", await db.selectFrom("derived").selectAll().where("name", "=", name).executeTakeFirstOrThrow());
  }
}

/** The spend follows from the calls that were kept, so a trial that two runs hold is paid for once. */
export async function recountSpend(target: Db): Promise<number> {
  const usd = (await spendIn(target)).callsUsd + (await duplicatesUsdIn(target));
  await target.updateTable("cheaptalk").set({ spent_usd: usd }).execute();
  return usd;
}
