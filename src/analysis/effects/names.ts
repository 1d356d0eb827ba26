/** Effects in words. */

import type { Step } from "../../study/design/steps.ts";
import type { Effect } from "../types.ts";

/** "monitoring", "discount (trend) × group". */
export function topicOf(steps: readonly Step[]): string {
  return steps.map(({ factor, trend }) => (trend ? `${factor} (trend)` : factor)).join(" × ");
}

/** "gossip vs private", "(gossip vs private) for reasoning vs chat; in donation". */
export function questionText(effect: Pick<Effect, "steps" | "where" | "game" | "shortNames">): string {
  const { steps, where = {}, game, shortNames = {} } = effect;
  const short = (value: string) => (Object.hasOwn(shortNames, value) ? shortNames[value] : value);
  const [first, second] = steps.map(({ level, against, trend }) =>
    trend ? `from ${against} to ${level}` : `${short(level)} vs ${short(against)}`,
  );
  const held = [
    ...(game === undefined ? [] : [game]),
    ...Object.entries(where).map(([factor, value]) => `${factor}=${short(value)}`),
  ];
  const asked = second === undefined ? first : `(${first}) × (${second})`;
  return `${asked}${held.length > 0 ? `, in ${held.join(", ")}` : ""}`;
}

/** What stands under a table of this many planned contrasts. */
export function contrastsNote(contrasts: number): string {
  return contrasts === 1
    ? "This is the one question that the study file asks, so its p needs no correction."
    : "The study file asks these questions. Each p is corrected only for the others.";
}
