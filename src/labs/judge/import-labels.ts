import { TrialReader } from "../../analysis/conclusions/trial-reader.ts";
import { labelSetsOf } from "../../analysis/labels/label-sets.ts";
import { identify } from "../../analysis/labels/passages.ts";
import { counted } from "../../kernel/format.ts";
import { sum } from "../../kernel/numbers.ts";
import type { Rubric } from "../../kernel/rubric.ts";
import { listOf } from "../../kernel/wording.ts";
import {
  addImportedLabels,
  addImportedRubric,
  type ImportedLabels,
  type ImportedRubric,
} from "../../store/imported-labels.ts";
import { withStore } from "../../store/open.ts";
import type { Store } from "../../store/store.ts";
import { type JudgeOptions, type JudgeResult, resultOf } from "./judge-run.ts";
import { type LabelColumn, labelColumnsOf, type WantedRubric } from "./label-columns.ts";
import { type LabelFile, readLabelFile } from "./label-file.ts";
import { loadRubric, namesFile } from "./load-rubric.ts";
import { RUBRICS } from "./rubrics.ts";

/** `rubric` says which rubric the labels follow, where the file and the run leave that open. `study` is the one whose results are given. */
export type ImportOptions = Partial<Pick<JudgeOptions, "rubric" | "study" | "cwd" | "onNotice">>;

export interface ImportResult extends JudgeResult {
  readonly imported: number;
  /** How many of them took the place of another label that was imported before. */
  readonly replaced: number;
}

/**
 * Keeps people's labels in a run, all of them or none. `results.labels.agreements` then compares them with the judge's.
 * @param file A CSV with the `passage` ids of the `passages` export.
 */
export async function importLabels(run: string, file: string, options: ImportOptions = {}): Promise<ImportResult> {
  const { study, cwd = process.cwd(), onNotice } = options;
  const [table, wanted] = [readLabelFile(file, cwd), wantedRubric(options.rubric, cwd)];
  const { rubrics, byTrial } = await withStore(run, "read", async (store) => {
    const used = (await labelSetsOf(store)).map(({ rubric: { name, title, labels } }) => ({ name, title, labels }));
    const { columns, ignored } = labelColumnsOf(table, {
      used: used.reverse(),
      shipped: Object.values(RUBRICS).map(outline),
      wanted,
    });
    if (ignored.length > 0) onNotice?.(`Not read as labels: ${listOf(ignored.map((heading) => `"${heading}"`))}.`);
    return { rubrics: columns.map(({ rubric }) => rubric), byTrial: await locate(store, table, columns) };
  });
  return withStore(run, "write", async (store) => {
    const replaced = await store.database.write(async (db) => {
      for (const rubric of rubrics) await addImportedRubric(db, rubric);
      let changed = 0;
      for (const labels of byTrial) changed += (await addImportedLabels(db, labels)).length;
      return changed;
    });
    const imported = sum(byTrial.map(({ labels }) => labels.length));
    onNotice?.(
      `Imported ${counted(imported, "label")}.${replaced > 0 ? ` ${counted(replaced, "earlier label")} changed.` : ""}`,
    );
    const names = rubrics.map(({ name }) => name);
    return { imported, replaced, ...(await resultOf(store, study, ({ rubric }) => names.includes(rubric.name))) };
  });
}

function wantedRubric(given: ImportOptions["rubric"], cwd: string): WantedRubric | undefined {
  if (typeof given === "string" && !namesFile(given, cwd)) return { name: given };
  return given === undefined ? undefined : outline(loadRubric(given, cwd).rubric);
}

function outline({ name, title, labels }: Rubric): ImportedRubric {
  return { name, title, labels: Object.keys(labels) };
}

/** Finds each labelled passage in the run. */
async function locate(store: Store, file: LabelFile, columns: readonly LabelColumn[]): Promise<ImportedLabels[]> {
  const lacking = new Map(columns.flatMap(({ labels }) => [...labels].map(([id, { line }]) => [id, line] as const)));
  const studies = await store.studies();
  const all = [...studies.flatMap(({ conditions }) => conditions), ...(await store.earlierConditions())];
  const found: ImportedLabels[] = [];
  for (const condition of new Map(all.map((each) => [each.id, each])).values()) {
    const reader = await TrialReader.open(store, condition, studies);
    for (const trial of reader.finished.keys()) {
      if (lacking.size === 0) return found;
      const key = { condition: condition.id, trial };
      const passages = identify(key, await reader.passages(trial)).filter(({ id }) => lacking.delete(id));
      for (const { rubric, labels: given } of columns) {
        const labels = passages.flatMap(({ id, round, seat }) => {
          const label = given.get(id)?.label;
          return label === undefined ? [] : { passage: id, round, seat, label };
        });
        if (labels.length > 0) found.push({ ...key, rubric: rubric.name, labels });
      }
    }
  }
  const [first] = lacking;
  if (!first) return found;
  const [id, line] = first;
  if (id === "") throw file.fault("This row has a label, and no passage.", line);
  const more = lacking.size > 1 ? ` Nor has it ${counted(lacking.size - 1, "other")} of the file's.` : "";
  throw file.fault(`This run has no passage ${JSON.stringify(id.slice(0, 40))}.${more} Nothing was imported.`, line);
}
