/** Labels that were made elsewhere. They are documents: one for each rubric, and one for each trial that it has labels in. */

import type { Label, Rubric } from "../kernel/rubric.ts";
import { documentIn, documentsIn } from "./judgings.ts";
import type { TrialKey } from "./records.ts";
import { saveRecord } from "./studies.ts";
import type { Db } from "./tables.ts";

const IMPORTED_RUBRIC_PREFIX = "imported-rubric/";
export const IMPORTED_LABELS_PREFIX = "imported-labels/";

/** All that is known of the rubric that people followed. */
export interface ImportedRubric extends Pick<Rubric, "name" | "title"> {
  readonly labels: readonly string[];
}

export interface ImportedLabels extends TrialKey {
  /** The rubric's name. */
  readonly rubric: string;
  readonly labels: readonly Label[];
}

export function importedRubricsIn(db: Db): Promise<ImportedRubric[]> {
  return documentsIn(db, IMPORTED_RUBRIC_PREFIX);
}

export async function importedLabelsIn(db: Db, rubric: string, key: TrialKey): Promise<readonly Label[]> {
  return (await documentIn<ImportedLabels>(db, nameOf(rubric, key)))?.labels ?? [];
}

/** The rubric keeps the labels that it had, since passages may bear them. */
export async function addImportedRubric(db: Db, rubric: ImportedRubric): Promise<void> {
  const earlier = (await importedRubricsIn(db)).find(({ name }) => name === rubric.name);
  const labels = [...new Set([...(earlier?.labels ?? []), ...rubric.labels])];
  await saveRecord(db, "documents", IMPORTED_RUBRIC_PREFIX + rubric.name, { ...earlier, ...rubric, labels });
}

/** Gives the earlier labels that these replaced with others. */
export async function addImportedLabels(db: Db, added: ImportedLabels): Promise<Label[]> {
  const earlier = await importedLabelsIn(db, added.rubric, added);
  const all = new Map([...earlier, ...added.labels].map((label) => [label.passage, label]));
  await saveRecord(db, "documents", nameOf(added.rubric, added), { ...added, labels: [...all.values()] });
  return earlier.filter(({ passage, label }) => all.get(passage)?.label !== label);
}

function nameOf(rubric: string, { condition, trial }: TrialKey): string {
  return `${IMPORTED_LABELS_PREFIX}${rubric}/${condition}/${trial}`;
}
