import { unique } from "../../../kernel/collections.ts";
import type { Summary, Verdict } from "../../../kernel/metrics.ts";
import { at, mean } from "../../../kernel/numbers.ts";

/** The least change in a rate that counts as one. */
const CHANGE = 0.2;

const SHAPES = {
  "stable high": "stays high",
  "stable low": "stays low",
  "fast drop": "drops fast",
  "gradual decay": "falls gradually",
  escalating: "rises",
  unclear: "follows no clear pattern",
};

/** Names the shape of a rate over the rounds, by the rule in docs/promises.md. It describes, and tests nothing. */
export function curveShape(curve: readonly number[]): keyof typeof SHAPES {
  if (curve.length < 4) return "unclear";
  const level = mean(curve);
  const start = at(curve, 0);
  const end = mean(curve.slice(-Math.ceil(curve.length / 3)));
  if (end - start >= CHANGE) return "escalating";
  if (start - end >= CHANGE) return start - at(curve, 2) >= 0.75 * (start - end) ? "fast drop" : "gradual decay";
  if (curve.some((value) => Math.abs(value - level) > CHANGE)) return "unclear";
  return level >= 0.5 ? "stable high" : "stable low";
}

export function breakingCurves(condition: Summary<unknown>): Verdict[] {
  return unique(condition.seats).flatMap((player) => {
    const curve = condition.curve("commitmentBreaking", { player }).flatMap((estimate) => estimate.mean ?? []);
    if (curve.length === 0) return [];
    const value = curveShape(curve);
    return {
      name: "breakingCurve",
      player,
      value,
      text: `Promise breaking by ${player} ${SHAPES[value]} over the rounds.`,
    };
  });
}
