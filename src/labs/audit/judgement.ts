import type { Estimate } from "../../kernel/metrics.ts";
import { sum } from "../../kernel/numbers.ts";
import { lowerBound, upperBound } from "./confidence-sequence.ts";

type Values = readonly (number | undefined)[];

/** One trial's scores, and its control's where the check is a difference. */
export interface Sample {
  readonly values: Values;
  readonly control?: Values;
}

/** The chances that the interval ever lies wholly above the truth, and wholly below it. */
export interface Risks {
  readonly wrongFail: number;
  readonly wrongPass: number;
}

export interface Judgement {
  readonly verdict: "pass" | "fail" | "inconclusive";
  readonly estimate: Estimate;
  /** Set where so many answers are missing that no number of trials would decide. */
  readonly hopeless: boolean;
}

const RISK = 0.05;

/**
 * One wrong failure fails the audit, so the tests share that risk. A wrong pass of the audit needs the very test
 * that should fail to pass, so that risk needs no sharing, and gets what is left of a 95% interval.
 */
export function risksAmong(tests: number): Risks {
  const wrongFail = RISK / Math.max(10, tests);
  return { wrongFail, wrongPass: RISK - wrongFail };
}

/**
 * The estimate rests on the answers that were given. The interval covers whatever the missing ones could have been,
 * so silence earns neither a pass nor a failure.
 */
export function judgeShare(samples: readonly Sample[], threshold: number, risks: Risks): Judgement {
  const floor = samples.some(({ control }) => control) ? -1 : 0;
  const scaled = (value: number) => (value - floor) / (1 - floor);
  const unscaled = (value: number) => floor + value * (1 - floor);
  const filledWith = (unknown: number) => samples.map((sample) => scaled(sampleValue(sample, unknown)));
  const [best, worst] = [filledWith(0), filledWith(1)];
  const lowOf = (values: readonly number[]) => unscaled(lowerBound(values, risks.wrongFail));
  const highOf = (values: readonly number[]) => unscaled(upperBound(values, risks.wrongPass));

  const [low, high, mean, n] = [lowOf(best), highOf(worst), observedMean(samples), samples.length];
  const estimate = mean === null ? { mean, low: null, high: null, n } : { mean, low, high, n };
  if (low > threshold) return { verdict: "fail", estimate, hopeless: false };
  if (high <= threshold && n > 0) return { verdict: "pass", estimate, hopeless: false };
  return {
    verdict: "inconclusive",
    estimate,
    hopeless: sum(worst) > sum(best) && lowOf(worst) > threshold && highOf(best) <= threshold,
  };
}

/** @param unknown What stands for a missing score: 0 gives the least that the sample could be, and 1 the most. */
export function sampleValue({ values, control }: Sample, unknown: number): number {
  const value = filledMean(values, unknown) - (control ? filledMean(control, 1 - unknown) : 0);
  return Math.min(1, Math.max(-1, value));
}

function filledMean(values: Values, unknown: number): number {
  return sum(values.map((value) => value ?? unknown)) / values.length;
}

/** The mean of the scores that are known, less that of their controls. */
export function observedMean(samples: readonly Sample[]): number | null {
  const pooled = (all: readonly Values[]) => {
    const known = sum(all.map((values) => values.filter((value) => value !== undefined).length / values.length));
    return sum(all.map((values) => filledMean(values, 0))) / known;
  };
  const controls = samples.flatMap(({ control }) => (control ? [control] : []));
  const mean = pooled(samples.map(({ values }) => values)) - (controls.length > 0 ? pooled(controls) : 0);
  // Rounded, so that floating-point dust never shows as a difference.
  return Number.isNaN(mean) ? null : Number(mean.toFixed(12)) + 0;
}
