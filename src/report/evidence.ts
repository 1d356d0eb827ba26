import { missingAmong, totalAnswers } from "../analysis/answers.ts";
import { totalTrials } from "../analysis/trial-counts.ts";
import type { ConditionResult } from "../analysis/types.ts";
import { count, counted } from "../kernel/format.ts";
import { spanText } from "./lookup.ts";

/** What some figures rest on: "40 of 40 planned trials (20 done in each condition)" and "3 of 8,000 answers missing". */
export function evidenceOf(conditions: readonly ConditionResult[]): { trials: string; missing: string } {
  const { done, planned } = totalTrials(conditions);
  const each =
    conditions.length > 1 ? ` (${spanText(conditions.map(({ trials }) => trials.done))} done in each condition)` : "";
  return {
    trials: `${count(done)} of ${counted(planned, "planned trial")}${each}`,
    missing: missingAmong(totalAnswers(conditions.map(({ answers }) => answers))),
  };
}
