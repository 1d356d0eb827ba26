/** Plays each failed check again under each of its world's mechanisms. */

import { estimate } from "../../analysis/statistics/interval.ts";
import { groupBy } from "../../kernel/collections.ts";
import { InputError } from "../../kernel/errors.ts";
import type { Measure, Remedies } from "../../kernel/lab/audit.ts";
import type { Estimate } from "../../kernel/metrics.ts";
import { at } from "../../kernel/numbers.ts";
import type { TranscriptLink } from "../lab-report.ts";
import { type Check, type Test, testsOf } from "./check.ts";
import type { Design } from "./design.ts";
import type { Evidence } from "./evidence.ts";
import { type About, aboutOf } from "./result.ts";
import type { Seating } from "./seating.ts";
import type { SequentialTests } from "./sequential-test.ts";
import { type Verdict, worstOf } from "./strata.ts";

/** A failed check, played again under one mechanism. */
export interface RemedyResult extends Omit<About, "name"> {
  readonly mechanism: string;
  readonly check: string;
  /** `pass` if the mechanism brings the check within its threshold. */
  readonly verdict: Verdict;
  readonly estimate: Estimate;
  readonly threshold: number;
  /** The change in what a seat earns in a round, over all seats, with a 95% interval. */
  readonly payoff: Estimate;
  readonly links: readonly TranscriptLink[];
}

export async function tryRemedies(failed: Set<Check>, design: Design, tests: SequentialTests, maxCalls: number) {
  const plans: { mechanism: string; original: Test; strata: Test[] }[] = [];
  for (const [check, [original]] of groupBy(design.tests, (test) => test.check)) {
    // A mechanism changes what pays, and not what a judge makes of a player's words.
    if (!original || !failed.has(check) || check.judged) continue;
    for (const mechanism of check.audited.audit?.remedies?.mechanisms ?? []) {
      const strata = testsOf(under(mechanism, check));
      if (await canBePlayed(at(strata, 0), design.seating)) plans.push({ mechanism, original, strata });
    }
  }
  const all = plans.flatMap(({ strata }) => strata);
  const { judged, stoppedBy } = await tests.run(all, maxCalls);
  const remedies = plans.map(({ mechanism, original, strata }): RemedyResult => {
    const { name: check, ...about } = aboutOf(original.check);
    const { verdict, estimate, test } = worstOf(judged.filter(({ test }) => strata.includes(test)));
    const payoff = payoffEffect(original, at(strata, 0), tests.evidence);
    const links = tests.evidence.worst(test)?.links ?? [];
    return { mechanism, check, ...about, verdict, estimate, threshold: original.check.threshold, payoff, links };
  });
  return { remedies, stoppedBy };
}

/** A scenario's parameters may rule a mechanism out. */
async function canBePlayed(test: Test, seating: Seating): Promise<boolean> {
  try {
    await seating.tablesOf(test, 0);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

function under(mechanism: string, check: Check): Check {
  const remedies = check.audited.audit?.remedies as Remedies;
  const changed = (measure: Measure): Measure => {
    const layout = remedies.apply(mechanism, measure.layout);
    return { ...measure, layout: { ...layout, lineUp: `${layout.lineUp}, under ${mechanism}` } };
  };
  return {
    ...check,
    draw(index, stratum) {
      const { control, ...measure } = check.draw(index, stratum);
      return { ...changed(measure), control: control && changed(control) };
    },
  };
}

function payoffEffect(original: Test, replay: Test, evidence: Evidence): Estimate {
  const gains = evidence.samples(original).flatMap(({ payoff: before }, index) => {
    const after = evidence.samples(replay)[index]?.payoff;
    return before === undefined || after === undefined ? [] : { numerator: after - before, denominator: 1 };
  });
  return estimate(gains, "mean");
}
