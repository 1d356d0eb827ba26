/** The effects that are looked for in a design when nobody has said which. */

import { everyTwo, groupBy } from "../../kernel/collections.ts";
import type { Levels, Setting } from "../../study/design/cells.ts";
import type { Design } from "../../study/design/design.ts";
import { type Step, trendOver } from "../../study/design/steps.ts";
import { topicOf } from "./names.ts";

/** With more pairs of values than this, each value is compared with the first only. */
const MOST_PAIRS = 30;

/**
 * Each factor's main effects and trend, and then the interactions of every two factors.
 * @param baseline The value that a factor's others are compared with, where the study names one.
 */
export function questionsOf(design: Design<Setting>, baseline: Levels): Step[][] {
  const factors = [...design.values].map(([factor, values]) => {
    const named = values.find((value) => value === baseline[factor]);
    const [against = ""] = named === undefined ? values : [named];
    const trend = design.isSeating(factor) ? undefined : trendOver(factor, values);
    const few: Step[] = [
      ...(trend ? [trend] : []),
      ...values.flatMap((level) => (level === against ? [] : { factor, level, against })),
    ];
    const isCut = named !== undefined || trend || (values.length * (values.length - 1)) / 2 > MOST_PAIRS;
    return { few, all: isCut ? few : everyTwo(values).map(([against, level]): Step => ({ factor, level, against })) };
  });
  const interactions = everyTwo(factors).flatMap(([first, second]) => {
    const which = first.all.length * second.all.length > MOST_PAIRS ? "few" : "all";
    return first[which].flatMap((one) => second[which].map((other) => [one, other]));
  });
  return [...factors.flatMap(({ all }) => all.map((step) => [step])), ...interactions];
}

/**
 * Each factor, trend and pair of factors gets an equal share of the 5%, which its own effects split. So a hundred
 * interactions between two long lists do not drown the one effect of a third factor.
 */
export function sharesOf(family: readonly (readonly Step[])[]): number[] {
  const topics = family.map(topicOf);
  const byTopic = groupBy(topics, (topic) => topic);
  return topics.map((topic) => 1 / (byTopic.get(topic)?.length ?? 1));
}
