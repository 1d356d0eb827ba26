/** Everything that the page can show has an address after the `#`. docs/report.md lists them. */

import type { ConditionResult } from "../analysis/types.ts";
import type { TrialKey } from "../store/records.ts";

export type Query = Readonly<Record<string, string | number | undefined>>;

export type Tab = "findings" | "tables" | "pivot" | "exhibits" | "comparisons" | "transcripts";

/** Starts the key of a filter: `where.game=diners`. */
export const WHERE = "where.";

export function address(parts: readonly (string | number)[], query: Query = {}): string {
  const given = Object.entries(query).flatMap(([key, value]): [string, string][] =>
    value === undefined || value === "" ? [] : [[key, String(value)]],
  );
  const search = new URLSearchParams(given).toString();
  return `#/${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export function studyLink(study: string, tab: Tab = "findings", query?: Query): string {
  return address(["study", study, tab], query);
}

export function conditionLink({ id }: Pick<ConditionResult, "id">): string {
  return address(["condition", id]);
}

export function trialLink({ condition, trial }: TrialKey, query?: Query): string {
  return address(["trial", condition, trial], query);
}

/** The transcripts behind a figure. */
export function figureLink(condition: ConditionResult, slice: { metric?: string; player?: string; round?: number }) {
  return trialLink({ condition: condition.id, trial: condition.trials.finished[0] ?? 1 }, slice);
}
