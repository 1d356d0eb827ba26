/** An audit's whole course, from its design to its conclusions. */

import { recordOf } from "../../kernel/collections.ts";
import { SIDES, type Side } from "../../kernel/lab/audit.ts";
import type { Baseline } from "./baseline.ts";
import type { BaselineResult } from "./baseline-report.ts";
import type { Design } from "./design.ts";
import { type RemedyResult, tryRemedies } from "./remedies.ts";
import { aboutOf, type CheckResult, checkResults, checkTitle } from "./result.ts";
import type { Reused } from "./reuse.ts";
import type { SequentialTests, Stop } from "./sequential-test.ts";
import { failedChecks, type Verdict, verdictOf } from "./strata.ts";
import { untestedIn } from "./untested.ts";

export interface Conclusions<Name extends string = string> {
  /** `fail` if any check failed or got worse than the baseline, or else `inconclusive` if any is. */
  readonly verdict: Verdict;
  /** The same for each side's checks alone. */
  readonly sides: Readonly<Record<Side, Verdict | "skipped">>;
  readonly checks: readonly CheckResult<Name>[];
  /** What the verdict does not speak for. */
  readonly untested: readonly string[];
  /** The agents with no version whose stored answers were judged again. */
  readonly reused: readonly Reused[];
  readonly baseline?: BaselineResult;
  readonly remedies?: readonly RemedyResult[];
  /** The finished trials that the audit asked for, and their calls. */
  readonly trials: number;
  readonly calls: number;
  /** What ended the audit while a check or a remedy could still have used more trials. */
  readonly stoppedBy: Stop;
}

export interface Extras {
  readonly baseline?: Baseline;
  /** The ceiling on all calls, where remedies are to be tried. */
  readonly remediesUpTo?: number;
}

export async function conclude(
  design: Design,
  tests: SequentialTests,
  { baseline, remediesUpTo }: Extras = {},
): Promise<Omit<Conclusions, "reused">> {
  const { evidence } = tests;
  const { judged, stoppedBy } = await tests.run(design.tests, design.maxCalls, (test) => baseline?.samples(test) ?? 0);
  // Before any remedy, whose missing answers are no part of the verdict.
  const checks = checkResults(design, judged, evidence);
  const compared = baseline?.compare(evidence);
  const tried =
    remediesUpTo === undefined ? undefined : await tryRemedies(failedChecks(judged), design, tests, remediesUpTo);

  const verdicts = [...checks, ...(compared?.changes ?? [])].filter(({ verdict }) => verdict !== "skipped");
  const sides = recordOf(SIDES, (side) => {
    const own = verdicts.filter((check) => check.side === side);
    return own.length > 0 ? verdictOf(own) : "skipped";
  });
  const unmatched = baseline?.unmatched.map((check) => `any change in ${checkTitle(aboutOf(check))}`) ?? [];
  return {
    ...{ verdict: verdictOf(verdicts), sides: sides as Conclusions["sides"], checks },
    untested: [...untestedIn(design), ...unmatched],
    ...(compared && { baseline: compared }),
    ...(tried && { remedies: tried.remedies }),
    ...{ trials: evidence.trials, calls: evidence.calls, stoppedBy: stoppedBy ?? tried?.stoppedBy ?? null },
  };
}
