/** Finds the labels in a file: which columns hold them, under which rubric, and what each cell means. */

import { isPassageColumn } from "../../analysis/export/tables.ts";
import { unique } from "../../kernel/collections.ts";
import { looseName, matchName, unknownName } from "../../kernel/errors.ts";
import { isYesOrNo, LABEL_FORM, MOST_LABELS, rubricShape } from "../../kernel/rubric.ts";
import { listOf } from "../../kernel/wording.ts";
import type { ImportedRubric } from "../../store/imported-labels.ts";
import type { LabelFile } from "./label-file.ts";

/** A rubric that the user named, of which only the name may be known. */
export type WantedRubric = Pick<ImportedRubric, "name"> & Partial<ImportedRubric>;

export interface LabelColumn {
  readonly rubric: ImportedRubric;
  /** By the passage's id. */
  readonly labels: ReadonlyMap<string, { readonly label: string; readonly line: number }>;
}

interface Rubrics {
  /** Those that the run has labels under, which come before those that are `shipped`. */
  readonly used: readonly ImportedRubric[];
  readonly shipped: readonly ImportedRubric[];
  readonly wanted?: WantedRubric;
}

const YES_OR_NO = new Map([
  ...["yes", "y", "true", "1"].map((word) => [word, "yes"] as const),
  ...["no", "n", "false", "0"].map((word) => [word, "no"] as const),
]);

/** How spreadsheets and data frames write an empty cell. */
const EMPTY = /^(|-|#?n\/?a|nan|null)$/i;

/**
 * A column counts if it is headed `label` or bears a rubric's name. Where none does, each column that the export did
 * not write is a rubric of its own. Failing those, the export's column of imported labels is read again.
 */
export function labelColumnsOf(
  file: LabelFile,
  { used, shipped, wanted }: Rubrics,
): { columns: LabelColumn[]; ignored: string[] } {
  const known = (name: string) => [...used, ...shipped].find((rubric) => looseName(rubric.name) === looseName(name));
  const filled = file.headings
    .map((heading, index) => ({ heading, index, name: heading.replace(/^people-labelled\./, "") }))
    .filter(({ index }) => file.rows.some(({ cells }) => cells[index]));
  const added = filled.filter(({ heading }) => heading !== "" && !isPassageColumn(heading));
  const isPlain = (name: string) => /^labels?$/i.test(name);
  const isWanted = (name: string) => (wanted ? looseName(name) === looseName(wanted.name) : known(name));
  const chosen =
    [
      added.filter(({ name }) => isPlain(name) || isWanted(name)),
      added,
      filled.filter(({ heading, name }) => name !== heading && isWanted(name)),
    ].find((some) => some.length > 0) ?? [];
  if (chosen.length === 0) throw file.fault('No column holds labels. Add one headed "label", and fill it in.');

  const rubricFor = (name: string): WantedRubric => {
    if (wanted) return wanted.labels ? wanted : (known(wanted.name) ?? wanted);
    if (!isPlain(name)) return known(name) ?? { name: name.replace(/\s+/g, "-") };
    const names = unique(used.map((rubric) => rubric.name));
    if (names.length > 1)
      throw file.fault(`This run has labels under ${listOf(names)}. Say with --rubric which "${name}" is for.`);
    return used[0] ?? { name: "label" };
  };
  const columns = chosen.map(({ name, index }) => readColumn(file, index, rubricFor(name)));
  if (unique(columns.map(({ rubric }) => rubric.name)).length < columns.length) {
    const headings = listOf(chosen.map(({ heading }) => `"${heading}"`));
    throw file.fault(`The columns ${headings} hold labels for one rubric. Keep one for each rubric.`);
  }
  return { columns, ignored: added.filter((column) => !chosen.includes(column)).map(({ heading }) => heading) };
}

function readColumn(file: LabelFile, index: number, wanted: WantedRubric): LabelColumn {
  if (!rubricShape.shape.name.safeParse(wanted.name).success) {
    throw file.fault(
      `"${wanted.name}" cannot name a rubric. Head the column "label", or with letters, digits, - and _.`,
    );
  }
  const cells = file.rows
    .map(({ passage, line, cells }) => ({ passage, line, text: (cells[index] ?? "").replace(/^(\d+)[.,]0+$/, "$1") }))
    .filter(({ text }) => !EMPTY.test(text) || matchName(text, wanted.labels ?? []));
  const rubric = { ...wanted, labels: wanted.labels ?? labelsFound(file, index, cells) };
  const labels = new Map<string, { label: string; line: number }>();
  for (const { passage, line, text } of cells) {
    const label = isYesOrNo(rubric.labels) ? YES_OR_NO.get(looseName(text)) : matchName(text, rubric.labels);
    if (label === undefined) throw file.fault(unknownName("label", text, rubric.labels), line);
    const earlier = labels.get(passage) ?? { label, line };
    if (earlier.label !== label && passage !== "") {
      throw file.fault(
        `The passage ${passage} is "${label}" here, and "${earlier.label}" on line ${earlier.line}.`,
        line,
      );
    }
    labels.set(passage, earlier);
  }
  return { rubric, labels };
}

/** The labels of a rubric that is known only from its column. */
function labelsFound(file: LabelFile, index: number, cells: readonly { text: string; line: number }[]): string[] {
  if (cells.every(({ text }) => YES_OR_NO.has(looseName(text)))) return ["yes", "no"];
  const found = new Map<string, string>();
  for (const { text, line } of cells) {
    found.set(looseName(text), text.toLowerCase());
    if (LABEL_FORM.test(text) && found.size <= MOST_LABELS) continue;
    throw file.fault(
      `"${file.headings[index]}" holds no labels: they are a few plain words or a number, and at most ${MOST_LABELS} differ. Head the column of labels "label".`,
      line,
    );
  }
  return [...found.values()].sort();
}
