import { highest } from "../../kernel/collections.ts";
import { type Check, directionOf, type Test } from "./check.ts";
import type { Judgement } from "./judgement.ts";

export type Verdict = Judgement["verdict"];

/** A test, as its samples so far leave it. */
export interface Judged extends Judgement {
  readonly test: Test;
}

/** `fail` if any failed, or else `inconclusive` if any is. */
export function verdictOf(all: readonly { readonly verdict: string }[]): Verdict {
  const some = (wanted: Verdict) => all.some(({ verdict }) => verdict === wanted);
  return (["fail", "inconclusive"] as const).find(some) ?? "pass";
}

export function failedChecks(all: readonly Judged[]): Set<Check> {
  return new Set(all.flatMap(({ verdict, test }) => (verdict === "fail" ? test.check : [])));
}

/** The stratum that decides a check: of those with its verdict, the one with the worst figure. */
export function worstOf(all: readonly Judged[]): Judged {
  const deciding = all.filter(({ verdict }) => verdict === verdictOf(all));
  return highest(deciding, ({ test, estimate }) => directionOf(test.check) * (estimate.mean ?? 0)) as Judged;
}
