/** Where the default intervals are likely too narrow, and where there can be no strict ones. */

import { unique } from "../kernel/collections.ts";
import type { Sentence } from "../kernel/sentence.ts";
import { listed, sentence } from "../kernel/sentence.ts";
import { isUsersWorld } from "../study/study.ts";
import { headlineMetrics } from "./metric-choice.ts";
import type { Places } from "./places.ts";
import { narrowness } from "./statistics/narrowness.ts";
import { rangeOf } from "./statistics/scale.ts";
import type { ConditionSummary } from "./summary.ts";
import type { Warning } from "./types.ts";
import { warning } from "./warning.ts";

const MOST_NAMED = 4;

const CAUSES = {
  skewed: "a few trials lie far from the rest",
  "near-end": "with so few trials, a rare one that goes the other way may not have come up",
};

/** @param isShown Whether a metric is read although it is no headline one. */
export function intervalWarnings(
  summaries: readonly ConditionSummary[],
  isShown: (metric: string) => boolean,
  places: Places,
): Warning[] {
  const figures = summaries.flatMap((summary) => {
    const headline = headlineMetrics(summary.metrics);
    return Object.entries(summary.metrics)
      .filter(([metric, { splitOnly }]) => !splitOnly && (headline.includes(metric) || isShown(metric)))
      .map(([metric, { label: name }]) => ({ summary, label: summary.label, metric, name }));
  });
  return summaries[0]?.intervals === "strict"
    ? [...unbounded(figures), ...storedConclusions(summaries)]
    : narrow(figures, places);
}

interface Figure {
  readonly summary: ConditionSummary;
  readonly label: string;
  readonly metric: string;
  readonly name: string;
}

function narrow(figures: readonly Figure[], places: Places): Warning[] {
  const doubtful = figures.flatMap((figure) => {
    const scale = figure.summary.scaleOf(figure.metric);
    const cause = narrowness(figure.summary.samples(figure.metric), scale);
    const { min, max } = rangeOf(scale);
    return cause ? { ...figure, cause, isBounded: Number.isFinite(max - min) } : [];
  });
  const example = doubtful.find(({ isBounded }) => isBounded) ?? doubtful[0];
  if (!example) return [];
  const { summary, metric, name, label, cause, isBounded } = example;
  const only = doubtful.every((each) => each.isBounded) ? "" : " for those with bounds, such as rates";
  const advice = `Play more trials${isBounded ? `, or use --intervals strict${only}` : ""}.`;
  const whose = unique(summary.seats).length > 1 && " for all players together";
  const where = doubtful.some((each) => each.label !== label) && places.within(example);
  return warning(
    "intervals",
    "narrow-intervals",
    doubtful,
    (labels) =>
      sentence`Some intervals of ${namesOf(doubtful)} are likely too narrow${places.among(labels)}. One example is ${name}${whose}${where}, at ${summary.figure(metric)}: ${CAUSES[cause]}. ${advice}`,
  ).map((found) => ({ ...found, metrics: unique(doubtful.map((each) => each.metric)) }));
}

function unbounded(figures: readonly Figure[]): Warning[] {
  const lacking = figures.filter(({ summary, metric }) => summary.estimate(metric).unbounded);
  return warning(
    "intervals",
    "no-strict-interval",
    lacking,
    () =>
      sentence`There is no strict interval and no test for ${namesOf(lacking)}. A strict interval needs a least and a most that every trial keeps to, since one unseen trial could otherwise move the figure any distance. Leave out --intervals strict for the usual ones.`,
  );
}

function namesOf(figures: readonly Figure[]): Sentence {
  const names = unique(figures.map(({ name }) => name));
  return listed([...names.slice(0, MOST_NAMED), names.length > MOST_NAMED && `${names.length - MOST_NAMED} more`]);
}

function storedConclusions(summaries: readonly ConditionSummary[]): Warning[] {
  return warning(
    "intervals",
    "default-conclusions",
    summaries.filter(({ condition: { world } }) => isUsersWorld(world) && world.offers?.length),
    () => sentence`The findings and verdicts that your own world stored in the run rest on the default intervals.`,
  );
}
