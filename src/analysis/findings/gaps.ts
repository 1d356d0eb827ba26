/** Differences between conditions and between players, as findings use them. */

import { everyTwo, highest, unique } from "../../kernel/collections.ts";
import type { Gap } from "../../kernel/findings.ts";
import { count, counted, gapPhrase, magnitude } from "../../kernel/format.ts";
import type { Estimate, Metric } from "../../kernel/metrics.ts";
import { at } from "../../kernel/numbers.ts";
import { minus } from "../addends.ts";
import { isFragile } from "../missing.ts";
import { pairedDifference } from "../statistics/difference.ts";
import { ALPHA } from "../statistics/distributions.ts";
import { isSignificant, type Judgement, judgeFamily } from "../statistics/family.ts";
import type { ConditionSummary } from "../summary.ts";
import type { WorldStudy } from "../world-study.ts";

type Weighed = Judgement & { readonly fragile?: boolean };

export const FRAGILE = ", but missing answers could undo this";
export const NOT_SIGNIFICANT = ", but the difference is not significant";

export function conditionGaps(study: WorldStudy, metric: string): Gap<ConditionSummary>[] {
  const byLabel = new Map(study.played.map((condition) => [condition.label, condition]));
  return study.compare(metric).flatMap((comparison) => {
    const [first, second] = [byLabel.get(comparison.condition), byLabel.get(comparison.against)];
    return first && second && !comparison.differentScales ? gapOf(comparison, first, second, first.typeOf(metric)) : [];
  });
}

export function playerGaps({ played }: WorldStudy, metric: string) {
  const pairs = played.flatMap((summary) => {
    const samplesOf = (player: string) => summary.samples(metric, { player });
    return everyTwo(unique(summary.seats))
      .map(([first, second]) => {
        const test = pairedDifference(samplesOf(first), samplesOf(second), summary.scaleOf(metric));
        return { summary, first, second, test };
      })
      .filter(({ test }) => test.estimate.mean !== null);
  });
  return judgeFamily(pairs.map(({ test }) => test)).map((judgement, index) => {
    const { summary, first, second } = at(pairs, index);
    const fragile = isFragile(minus({ summary, player: first }, { summary, player: second }), metric, judgement);
    return { ...gapOf({ ...judgement, fragile }, first, second, summary.typeOf(metric)), condition: summary };
  });
}

function gapOf<Side>(judgement: Weighed, first: Side, second: Side, type: Metric["type"]): Gap<Side> {
  const { difference, adjustedP } = judgement;
  return {
    ...((difference.mean ?? 0) >= 0 ? { upper: first, lower: second } : { upper: second, lower: first }),
    difference: magnitude(difference),
    size: gapPhrase(difference, type),
    tested: adjustedP !== null,
    significant: isSignificant(judgement),
    qualifier: qualifierOf(judgement),
    caveat: caveatOf(judgement),
  };
}

export function qualifierOf({ outcome, adjustedP, fragile }: Weighed): string {
  if (fragile) return FRAGILE;
  if (isSignificant({ outcome }) || outcome === "same") return "";
  return adjustedP === null ? ", but the difference could not be tested" : NOT_SIGNIFICANT;
}

export function caveatOf({ outcome, difference, p, trialsNeeded, constant, fragile }: Weighed): string {
  if (fragile) return " The difference would not be significant if the missing answers had all gone against it.";
  if (outcome === "fixed") return " The trials are copies of each other, so this describes one game and is not tested.";
  if (outcome !== "open") return "";
  if (difference.n < 2) return " One trial is too few to test a difference.";
  if (difference.unbounded) return " A figure without bounds has no strict test.";
  const trials = counted(difference.n, "trial");
  const needed =
    trialsNeeded !== null && trialsNeeded <= 1000
      ? ` If it is real, a new study with about ${count(trialsNeeded)} trials a condition might show it.`
      : "";
  if (isSignificantAlone(difference, p)) {
    return ` Tested alone, this difference would be significant. But it is one of several, so the test is stricter, and it falls short.${needed}`;
  }
  return ` ${constant ? "Every trial agrees, but with" : "With"} ${trials} the difference is not significant.${needed}`;
}

export function isSignificantAlone({ low, high }: Estimate, p: number | null): boolean {
  return p !== null && p < ALPHA && (low ?? 0) * (high ?? 0) > 0;
}

export function mostTelling<Item extends Gap>(gaps: readonly Item[]): Item | undefined {
  const significant = gaps.filter((gap) => gap.significant);
  return highest(significant.length > 0 ? significant : gaps, ({ difference }) => difference.mean ?? 0);
}
