import normalInverse from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tInverse from "@stdlib/stats-base-dists-t-quantile";
import { getOrInsert } from "../../kernel/collections.ts";

/** The level of every test, and one minus that of every interval. */
export const ALPHA = 0.05;

export function normalQuantile(probability: number): number {
  return normalInverse(probability, 0, 1);
}

const criticalValues = new Map<number, number>();

/** How many standard errors a 95% t interval reaches to each side. */
export function tCritical(degrees: number): number {
  return getOrInsert(criticalValues, degrees, () => tCriticalAmong(1, degrees));
}

/** The same for one of several intervals that are to hold together, by Bonferroni's correction. */
export function tCriticalAmong(intervals: number, degrees: number): number {
  return tInverse(1 - ALPHA / 2 / intervals, degrees);
}

/** The two-sided p of a t statistic. Taken from the lower tail, as 1 − cdf would lose the far tail. */
export function tTest(t: number, degrees: number): number {
  return 2 * tCdf(-Math.abs(t), degrees);
}
