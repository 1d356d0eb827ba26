/** The method of docs/statistics.md, as far as this study uses it. */

import { topicOf } from "../../analysis/effects/names.ts";
import { type Block, prose } from "../../analysis/tables/document.ts";
import type { Results } from "../../analysis/types.ts";
import { unique } from "../../kernel/collections.ts";
import { listOf } from "../../kernel/wording.ts";
import { repeatedSeeds } from "../../study/design/seeds.ts";

const SAMPLES =
  "One trial is one sample, since the moves within a trial depend on each other. " +
  "A figure is the sum of the trials' numerators over the sum of their denominators.";

const INTERVALS = {
  default:
    "Its 95% interval is a t interval on the linearised ratio, cut off at the metric's range. " +
    "A rate that is 0, or 1, in every trial has Wilson's interval. Such intervals are too narrow where trials are few and skewed.",
  strict:
    "Its 95% interval is strict: it is found by betting (Waudby-Smith and Ramdas, 2024), and holds at any number of trials. " +
    "A figure without bounds has no interval and no test.",
};

const PAIRED =
  "Trials of one number and seed share their random draws in every condition, so differences are paired by trial.";

const REPEATED = "In effects and pooled tables, each trial of each seed is a sample.";

const TESTS = {
  default: "They are tested by a two-sided t test or, where they are equal in every trial, by a sign test.",
  strict: "They are tested, on both sides, by the same bets.",
};

export function statistics({ intervals, comparisons, effects, contrasts, study, conditions }: Results): Block[] {
  const repeated = repeatedSeeds(conditions).length > 0 && REPEATED;
  const against = study.baseline === undefined ? "that differ in one factor" : `with the baseline "${study.baseline}"`;
  const declared = unique(contrasts.map(({ label, steps }) => `"${label ?? topicOf(steps)}"`));
  const families = [
    contrasts.length > 0 && `The study's planned contrasts are one family: ${listOf(declared)}.`,
    effects.length > 0 &&
      "A factor's effect is its mean difference over all settings of the others. The effects, interactions and trends " +
        "on one metric are one family, in which each factor, pair of factors and trend has an equal weight.",
    comparisons.length > 0 && `One metric's comparisons of conditions ${against} are one family.`,
  ].filter(Boolean);
  const corrected =
    "Within a family, p values are corrected by Holm's method, and a difference is significant below 0.05. " +
    "Nothing corrects for reading several families, and the interval beside a difference is uncorrected.";
  const tested = families.length > 0 ? prose(PAIRED, TESTS[intervals], repeated, ...families, corrected) : [];
  return [...prose(SAMPLES, INTERVALS[intervals]), ...tested];
}
