/** Figures added and subtracted, paired by trial. Every comparison, effect and movement is one of these. */

import { memoised } from "../../kernel/collections.ts";
import { at, range, sum } from "../../kernel/numbers.ts";
import { type Ratio, ratioOf, type Sample, standardError, withoutDust } from "./interval.ts";

export interface TrialSample extends Sample {
  /** Samples with the same number are paired. */
  readonly trial: number;
  /** Samples that share it are copies of one game. Without it, each counts as a game of its own. */
  readonly fingerprint?: string;
}

/** One figure in a sum. A difference has two, with weights of 1 and −1. */
export interface Term {
  readonly weight: number;
  readonly samples: readonly TrialSample[];
}

export interface WeightedSum {
  readonly mean: number;
  readonly error: number;
  /** The fewest trials that observed any one of the figures. */
  readonly n: number;
  /** The size below which a value is rounding error. */
  readonly dust: number;
  readonly terms: readonly (Term & { readonly ratio: Ratio })[];
}

/** Each one's samples of the trials that all have, in the same order. */
export function paired<Item extends Pick<Term, "samples">>(items: readonly Item[]): readonly Item[] {
  const first = items[0]?.samples ?? [];
  const isAligned = ({ samples }: Item) =>
    samples.length === first.length && samples.every(({ trial }, index) => trial === first[index]?.trial);
  if (items.every(isAligned)) return items;
  const byTrial = items.map(({ samples }) => new Map(samples.map((sample) => [sample.trial, sample])));
  const shared = first.filter(({ trial }) => byTrial.every((samples) => samples.has(trial)));
  return items.map((item, index) => ({
    ...item,
    samples: shared.flatMap(({ trial }) => at(byTrial, index).get(trial) ?? []),
  }));
}

/**
 * A trial's influence on the sum is the sum of its influences on the figures, so it stays one sample however many
 * figures it is part of. Undefined where a term has no figure.
 */
export function weightedSum(given: readonly Term[]): WeightedSum | undefined {
  const terms = [];
  const influences: number[] = [];
  let [mean, dust, n] = [0, 0, Infinity];
  for (const { weight, samples } of paired(given)) {
    const ratio = ratioOf(samples);
    if (!ratio) return undefined;
    terms.push({ weight, samples, ratio });
    mean += weight * ratio.mean;
    dust += Math.abs(weight) * ratio.dust;
    n = Math.min(n, ratio.n);
    ratio.influences.forEach((influence, trial) => {
      influences[trial] = (influences[trial] ?? 0) + weight * influence;
    });
  }
  if (terms.length === 0) return undefined;
  return { mean: withoutDust(mean, dust), error: standardError(influences, dust), n, dust, terms };
}

/** How many trials of paired terms are no copy of another. */
export function distinctTrials(terms: readonly Term[]): number {
  if (terms.some(({ samples }) => hasNoCopies(samples))) return trialsOf(terms).length;
  const gamesOf = (index: number) => terms.map(({ samples }) => samples[index]?.fingerprint ?? index).join(" ");
  return new Set(trialsOf(terms).map(gamesOf)).size;
}

const hasNoCopies = memoised(
  (samples: readonly TrialSample[]) =>
    new Set(samples.map(({ fingerprint }, index) => fingerprint ?? index)).size === samples.length,
);

/** The sum within each trial that observed all of its figures. */
export function sumsByTrial({ terms, dust }: WeightedSum): number[] {
  const within = (index: number) =>
    terms.map(({ weight, samples }) => (weight * at(samples, index).numerator) / at(samples, index).denominator);
  return trialsOf(terms)
    .map((index) => withoutDust(sum(within(index)), dust))
    .filter(Number.isFinite);
}

function trialsOf(terms: readonly Term[]): number[] {
  return range(terms[0]?.samples.length ?? 0);
}
