/** What the scoring of several worlds has in common. */

import { type Metric, meanMetric, NOT_NEGATIVE, type Observation } from "./metrics.ts";
import type { World, WorldEvent } from "./world.ts";

/** The mean of a count or an amount, which cannot be below 0. */
export function countMetric(label: string, description: string, more?: Pick<Metric, "splitOnly">): Metric {
  return meanMetric(label, description, { ...more, range: NOT_NEGATIVE });
}

/** An observation of how many of some items count. */
export function share<Item>(
  metric: string,
  items: readonly Item[],
  counts: (item: Item) => boolean,
  where?: Pick<Observation, "seat" | "round" | "tags">,
): Observation {
  return { metric, numerator: items.filter(counts).length, denominator: items.length, ...where };
}

type Scoring<Params, Event extends WorldEvent> = Pick<World<Params, Event>, "metrics" | "observe">;

/** An earlier version keeps the metrics that its runs were stored with, so that they verify without being scored again. */
export function scoringWithout<Params, Event extends WorldEvent>(
  later: readonly string[],
  { metrics, observe }: Scoring<Params, Event>,
): Scoring<Params, Event> {
  return {
    metrics: Object.fromEntries(Object.entries(metrics).filter(([name]) => !later.includes(name))),
    observe: (trial) => observe(trial).filter(({ metric }) => !later.includes(metric)),
  };
}
