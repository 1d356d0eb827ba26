import { ALPHA } from "../../analysis/statistics/distributions.ts";
import { POWER, trialsToDetect } from "../../analysis/statistics/power.ts";
import { signOf } from "../compose.ts";
import type { Bounds, PairedSum } from "./paired-sum.ts";
import type { Reason } from "./result.ts";

/** What one variant does to one figure. */
export interface Shift {
  /** The variant's figure minus the reference's. */
  readonly movement: PairedSum;
  /** In the metric's units. */
  readonly margin: number;
  /** Whether more answers are missing than filling them in can allow for. */
  readonly tooManyMissing: boolean;
  /** For a difference that the study found significant: its sign there, and the difference in the variant. */
  readonly claim?: { readonly sign: number; readonly varied: PairedSum };
}

/**
 * Any one test can make the verdict `depends`, so those are corrected for each other. `holds` needs every one of its
 * tests to pass, and so needs no correction.
 * @param tests How many could give `depends`.
 */
export function judge({ movement, margin, tooManyMissing, claim }: Shift, tests: number): Reason {
  const { mean } = movement.estimate;
  const isBeyond = (bounds: Bounds) => signOf(bounds, margin) !== 0;
  // A copied game that moves a little shows that play changed, and not how little another game would move.
  const allowed = movement.copies ? 0 : margin;
  const isWithin = ({ low, high }: Bounds) => low >= -allowed && high <= allowed;

  if (tooManyMissing) return "missing-answers";
  if (mean === null) return "not-measured";
  if (claim && signOf(claim.varied.safeBounds(tests)) === -claim.sign) return "reversed";
  if (isBeyond(movement.safeBounds(tests))) return "beyond-margin";
  if (isWithin(movement.safeBounds())) {
    return claim && Math.sign(claim.varied.estimate.mean ?? 0) !== claim.sign ? "may-reverse" : "within-margin";
  }
  if (isBeyond(movement.bounds(tests)) || isWithin(movement.bounds())) return "missing-answers";
  if (isBeyond(movement.bounds())) return "may-be-chance";
  if (!Number.isFinite(movement.bounds().low)) return "few-trials";
  return movement.copies ? "copies" : "crosses-margin";
}

/** Those of an inconclusive verdict that only the number of trials stands behind. */
const WANTING_TRIALS: readonly Reason[] = ["crosses-margin", "may-be-chance", "may-reverse"];

/**
 * The trials at which every movement would be within its margin with a chance of 80%, if nothing truly moves. Each
 * interval may leave its margin on either side, and the other 20% are split among all those ways to fail.
 * Undefined where the verdict is settled, or where something else keeps it open.
 */
export function trialsToHold(shifts: readonly Shift[], tests: number): number | undefined {
  const open = shifts.map((shift) => judge(shift, tests)).filter((reason) => reason !== "within-margin");
  if (open.length === 0 || !open.every((reason) => WANTING_TRIALS.includes(reason))) return undefined;
  const noisy = shifts.filter(({ movement }) => movement.spread > 0);
  const power = 1 - (1 - POWER) / (2 * noisy.length);
  const needed = noisy.map(({ movement, margin }) => trialsToDetect(margin, movement.spread, ALPHA, power));
  return Math.ceil(needed.reduce((most, trials) => Math.max(most, trials), 0));
}
