/** Says what a pivot's cells do not show. */

import { groupBy, unique } from "../../kernel/collections.ts";
import { count, counted } from "../../kernel/format.ts";
import { listOf } from "../../kernel/wording.ts";
import { totalAnswers } from "../answers.ts";
import { differingFactors } from "../factors.ts";
import type { Source } from "./axes.ts";
import { conditionsOf, type Layout } from "./grid.ts";

type Cells = readonly { readonly sources: readonly Source[] }[];

/** @param offered The sources that the filter let through. */
export function notesOn(cells: Cells, offered: readonly Source[], kept: Layout["kept"]): string[] {
  const pools = cells.map(({ sources }) => unique(sources.map(({ condition }) => condition)));
  const bySeed = pools.flatMap((pool) => [...groupBy(pool, ({ seed }) => seed).values()]);
  const pooled = unique(bySeed.flatMap(differingFactors));
  const shown = unique(pools.flat());
  const { asked, missing } = totalAnswers(shown.map(({ answers }) => answers));
  const copied = shown.filter(
    ({ trials }) => unique(trials.map(({ fingerprint }) => fingerprint)).length < trials.length,
  );
  const uneven = bySeed.some(
    (pool) => unique(pool.map(({ trials }) => trials.map(({ trial }) => trial).join())).length > 1,
  );
  const leftOut = conditionsOf(offered).length - shown.length;
  return [
    ...filterNotes(kept),
    pooled.length > 0 && `Pooled over ${listOf(pooled)}: trial k of those conditions counts as one sample.`,
    bySeed.length > pools.length && "Pooled over seeds: each trial of each seed is a sample.",
    uneven && "The pooled conditions have not all finished the same trials, so some weigh more than others.",
    leftOut > 0 && `Left out: ${counted(leftOut, "condition")} with no value on one of these axes.`,
    missing > 0 && `Of ${count(asked)} answers in these conditions, ${count(missing)} went missing.`,
    copied.length > 0 &&
      `In ${counted(copied.length, "condition")}, some trials are copies of others and add no evidence.`,
  ].filter((note) => note !== false);
}

export function filterNotes(kept: Layout["kept"]): string[] {
  return kept.size > 0 ? [`Only where ${listOf(filterTexts(kept))}.`] : [];
}

export function filterTexts(kept: Layout["kept"]): string[] {
  return [...kept].map(([{ name }, values]) => `${name} is ${listOf(values, "or")}`);
}
