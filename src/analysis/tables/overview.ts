/** What every layout of results says besides its tables. */

import { groupBy, unique } from "../../kernel/collections.ts";
import { count, counted } from "../../kernel/format.ts";
import { sum } from "../../kernel/numbers.ts";
import { dollars, listOf } from "../../kernel/wording.ts";
import { missingAmong, totalAnswers } from "../answers.ts";
import { who } from "../cast.ts";
import { totalTrials } from "../trial-counts.ts";
import type { ConditionResult, Finding, Results, RunUsage } from "../types.ts";
import type { Item } from "./document.ts";

export function findingItem({ answer, details }: Finding): Item {
  return { text: answer.text, details: details.map(({ text }) => text).join(" ") };
}

export function intervalsText({ intervals }: Results): string {
  return `Brackets hold ${intervals === "strict" ? "strict " : ""}95% intervals.`;
}

/** Each with what it is, so that no strategy passes for a model. */
export function playersIn(conditions: readonly ConditionResult[]): string[] {
  return unique(conditions.flatMap((each) => Object.keys(each.cast).map((player) => who(each, player))));
}

/** So many of the items, and then "3 more". */
export function firstFew(items: readonly string[], most: number): readonly string[] {
  return items.length > most ? [...items.slice(0, most), `${count(items.length - most)} more`] : items;
}

export function isPaidFor({ calls, heldUsd }: RunUsage): boolean {
  return calls > 0 || Boolean(heldUsd);
}

export function extentText(conditions: readonly ConditionResult[]): string {
  const { done, planned } = totalTrials(conditions);
  const missing = missingAmong(totalAnswers(conditions.map(({ answers }) => answers)));
  const why = missingCauses(conditions).join(", ");
  const lost = `${missing}${why && ` (${why})`}`;
  return `${counted(conditions.length, "condition")}; ${count(done)} of ${count(planned)} trials done; ${lost}.`;
}

/** How many answers are missing for each cause: "3 refused". */
export function missingCauses(conditions: readonly ConditionResult[]): string[] {
  const counts = conditions.flatMap(({ answers }) => Object.entries(answers.byCause));
  return [...groupBy(counts, ([cause]) => cause)].map(
    ([cause, some]) => `${count(sum(some.map(([, many]) => many)))} ${cause}`,
  );
}

export function usageText(usage: RunUsage): string {
  const { calls, inputTokens, cachedTokens, outputTokens, costUsd, pricedCostUsd, unpricedCalls, savedUsd, budgetUsd } =
    usage;
  const known = unpricedCalls < calls ? `; the rest cost ${dollars(pricedCostUsd)}` : "";
  const cost =
    costUsd === null
      ? `The cost is unknown, as ${counted(unpricedCalls, "call")} had no price${known}.`
      : `They cost ${dollars(costUsd)}${budgetUsd === null ? "" : ` of a budget of ${dollars(budgetUsd)}`}.`;
  const held = usage.heldUsd ? ` Another ${dollars(usage.heldUsd)} is held for requests in flight or lost.` : "";
  const saved = savedUsd > 0 ? ` Prompt caches saved ${dollars(savedUsd)}.` : "";
  const tokens = `${count(inputTokens)} tokens in (${count(cachedTokens)} cached) and ${count(outputTokens)} out`;
  return `${counted(calls, "call")} to models or agents in the whole run, with ${tokens}. ${cost}${held}${saved}`;
}

/** What else the run holds, and how to see it. */
export function elsewhere({ otherStudies, earlierConditions, conditions }: Results): string[] {
  const hidden = earlierConditions > 0 && !conditions.some(({ earlier }) => earlier);
  return [
    ...(otherStudies.length > 0 ? [`Other studies, for --study NAME: ${listOf(otherStudies)}.`] : []),
    ...(hidden ? [`${counted(earlierConditions, "earlier condition")} that no study has any longer, for --all.`] : []),
  ];
}
