import { amount, type Observation, rate } from "../../../kernel/metrics.ts";
import { mean, range } from "../../../kernel/numbers.ts";

const ROUNDS_BEFORE = 10;
const WINDOW = 5;
const TOLERANCE = 0.05;

const lowest = (values: readonly number[]) => values.reduce((a, b) => Math.min(a, b));

/**
 * What each wave of trolls did to the market.
 * @param curve Founders' mean utility in each round, from round 1.
 * @param waves The rounds in which trolls arrived, in order.
 */
export function observeWaves(curve: readonly number[], waves: readonly number[]): Observation[] {
  const [first] = waves;
  if (first === undefined) return [];
  return [
    amount("worstRound", lowest(curve.slice(first - 1))),
    ...waves.flatMap((round, index) => observeWave(curve, round - 1, (waves[index + 1] ?? Infinity) - 1, index + 1)),
  ];
}

function observeWave(curve: readonly number[], start: number, end: number, wave: number): Observation[] {
  if (start === 0) return [];
  const where = { tags: { wave } };
  const before = mean(curve.slice(Math.max(0, start - ROUNDS_BEFORE), start));
  const goal = before - TOLERANCE * Math.abs(before);
  const phase = curve.slice(start, end);
  const low = lowest(phase);
  const dip = amount("dip", Math.max(0, before - low), where);
  if (low >= goal) return [dip, rate("recovered", true, where), amount("recovery", 0, where)];

  const trough = start + phase.indexOf(low);
  const windows = range(start + phase.length - trough)
    .map((offset) => curve.slice(trough + offset, trough + offset + WINDOW))
    .filter((window) => window.length === WINDOW);
  // A trough in the trial's last rounds leaves no window to judge by, which is not the same as never recovering.
  if (windows.length === 0) return [dip];
  const delay = windows.findIndex((window) => mean(window) >= goal);
  return [dip, rate("recovered", delay >= 0, where), ...(delay >= 0 ? [amount("recovery", delay, where)] : [])];
}
