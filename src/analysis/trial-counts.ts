import { sum } from "../kernel/numbers.ts";
import type { ConditionResult, TrialCounts } from "./types.ts";

export function totalTrials(conditions: readonly ConditionResult[]): Omit<TrialCounts, "finished"> {
  const total = (field: "planned" | "done" | "distinct") => sum(conditions.map(({ trials }) => trials[field]));
  return { planned: total("planned"), done: total("done"), distinct: total("distinct") };
}
