/** How far missing answers could move a figure. docs/statistics.md gives the reasoning and its limits. */

import { getOrInsert, memoised } from "../kernel/collections.ts";
import { at, sum } from "../kernel/numbers.ts";
import type { Series } from "../kernel/series.ts";
import { type Addend, type Side, summariesOf, together } from "./addends.ts";
import { countAnswers } from "./answers.ts";
import { weightedDifference } from "./statistics/difference.ts";
import { ALPHA } from "./statistics/distributions.ts";
import { isSignificant, type Judgement } from "./statistics/family.ts";
import { ratioOf } from "./statistics/interval.ts";
import type { Term, TrialSample } from "./statistics/weighted-sum.ts";
import type { ConditionSummary } from "./summary.ts";

/** Keeps the lost observations finite in a trial that lost everything. */
const MOST_LOST = 0.99;

interface Loss {
  readonly answers: number;
  /** The most that the share of turns with an answer missing can be. */
  readonly share: number;
}

const lossesOf = memoised((summary: ConditionSummary): Loss[] =>
  summary.trials.map((trial) => {
    const { missing, byKind } = countAnswers(trial.answers);
    const share = sum(Object.values(byKind).map((kind) => kind.missing / kind.asked));
    return { answers: missing, share: Math.min(MOST_LOST, share) };
  }),
);

/** The samples as they would be, had every lost observation taken `value`. */
function filled({ summary, player }: Side, metric: string, value: number): TrialSample[] {
  return summary.samples(metric, { player }).map((sample, index) => {
    const { answers, share } = at(lossesOf(summary), index);
    const inProportion = (sample.denominator * share) / (1 - share);
    // A rate such as premeditation counts rare cases, and each missing answer might have been one of them.
    const lost = summary.typeOf(metric) === "rate" ? Math.max(inProportion, answers) : inProportion;
    return { ...sample, numerator: sample.numerator + lost * value, denominator: sample.denominator + lost };
  });
}

/** The least and the most that a rate could be. */
export function rateBounds(summary: ConditionSummary, metric: string): { low: number; high: number } {
  const [low, high] = [0, 1].map((value) => ratioOf(filled({ summary }, metric, value))?.mean);
  return { low: low ?? 0, high: high ?? 1 };
}

/** The terms of a sum as they would be, had the missing answers all lowered it (−1), or all raised it (1). */
export function leaning(addends: readonly Addend[], metric: string, way: 1 | -1): Term[] {
  const [least, most] = extremes(summariesOf(addends), metric);
  return addends.map(({ weight, sides }) => ({
    weight,
    samples: together(sides, (side) => filled(side, metric, weight * way > 0 ? most : least)),
  }));
}

/** Whether a significant difference would be open or reversed, had the missing answers all gone against it. */
export function isFragile(
  addends: readonly Addend[],
  metric: string,
  { outcome, p, adjustedP }: Pick<Judgement, "outcome" | "p" | "adjustedP">,
): boolean {
  if (!isSignificant({ outcome })) return false;
  const summaries = summariesOf(addends);
  if (summaries.every(({ answers }) => answers.missing === 0)) return false;
  const against = outcome === "higher" ? -1 : 1;
  const worst = weightedDifference(leaning(addends, metric, against), at(summaries, 0).scaleOf(metric));
  const correction = p && adjustedP ? adjustedP / p : 1;
  return (worst.estimate.mean ?? 0) * against >= 0 || (worst.p ?? 1) * correction >= ALPHA;
}

const endsByMetric = memoised((_: ConditionSummary) => new Map<string, number[]>());

/** A rate's bounds. A mean has none of its own, so those seen stand in: for any player, in any trial or round. */
function extremes(summaries: readonly ConditionSummary[], metric: string): [number, number] {
  if (at(summaries, 0).typeOf(metric) === "rate") return [0, 1];
  return endsOf(summaries.flatMap((summary) => endsSeen(summary, metric)));
}

function endsSeen(summary: ConditionSummary, metric: string): number[] {
  const own = () => summary.trials.flatMap(({ series }) => series.filter((each) => each.metric === metric));
  return getOrInsert(endsByMetric(summary), metric, () => endsOf(own().flatMap(valuesOf)).filter(Number.isFinite));
}

function endsOf(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** A trial's figure, and that of each of its rounds. */
export function valuesOf({ numerator, denominator, byRound }: Series): number[] {
  const rounds = byRound?.numerators.map((value, index) => value / at(byRound.denominators, index)) ?? [];
  return [numerator / denominator, ...rounds].filter(Number.isFinite);
}
