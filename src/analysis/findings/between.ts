/** The most telling difference in a metric, as a finding. */

import {
  amongPlayers,
  conditionContrast,
  type Evidence,
  type Finding,
  finding,
  type Gap,
  playerContrast,
  rankOf,
  restOfTable,
  whoIsWho,
} from "../../kernel/findings.ts";
import { counted } from "../../kernel/format.ts";
import { at } from "../../kernel/numbers.ts";
import { plainName, type Sentence, sentence, statement } from "../../kernel/sentence.ts";

/** @param baseline What every condition was compared with, if that was one baseline. */
export function betweenConditions(evidence: Evidence, metric: string, subject: string, baseline?: string): Finding[] {
  const gaps = evidence.conditionGaps(metric);
  const best = evidence.mostTelling(gaps);
  if (!best?.difference.mean) return [];
  const swept = baseline !== undefined && sweep(evidence, metric, subject, baseline);
  if (swept) return [swept];
  const { upper, lower, qualifier, caveat } = best;
  const others =
    baseline === undefined || gaps.length === 1 ? "between conditions" : "from the baseline in any condition";
  const answer = showsNothing(best, gaps)
    ? statement(`${subject} did not differ significantly ${others}`, overTrials(best))
    : statement(
        sentence`${subject} was higher${evidence.versus(upper, lower)}${qualifier}`,
        evidence.shared(upper, lower),
      );
  const [high, low] = [upper, lower].map((side) => sentence`${side.figure(metric)}${evidence.within(side)}`);
  const { length } = evidence.conditions;
  const details = [
    sentence`It was ${high}, against ${low}.`,
    sizeOf(best, gaps, baseline === undefined ? " found between two conditions" : " from the baseline"),
    caveat,
    gaps.length > 1 &&
      (baseline === undefined ? whichPairs(gaps.length === (length * (length - 1)) / 2) : nameOf(baseline)),
    evidence.tallyOf(metric, "conditions"),
  ];
  return [finding("between-conditions", answer, { details, metric, contrasts: [conditionContrast(best)] })];
}

/** Where all the other conditions lie clearly on one side of the baseline, naming one of them would hide the rest. */
function sweep(evidence: Evidence, metric: string, subject: string, baseline: string): Finding | undefined {
  const gaps = evidence.conditionGaps(metric).sort((a, b) => (a.difference.mean ?? 0) - (b.difference.mean ?? 0));
  const isClear = gaps.every(({ significant, qualifier }) => significant && !qualifier);
  if (gaps.length < 2 || gaps.length !== evidence.conditions.length - 1 || !isClear) return undefined;
  const [nearest, furthest] = [at(gaps, 0), at(gaps, gaps.length - 1)];
  const isAbove = nearest.lower.label === baseline;
  const [base, other] = isAbove ? (["lower", "upper"] as const) : (["upper", "lower"] as const);
  if (gaps.some((gap) => gap[base].label !== baseline)) return undefined;
  const [least, most] = [nearest, furthest].map((gap) => sentence`${evidence.within(gap[other])}, at ${gap.size}`);
  const others = gaps.length === 2 ? "both other conditions" : `all ${counted(gaps.length, "other condition")}`;
  const answer = statement(
    `compared with the baseline, ${subject} was significantly ${isAbove ? "higher" : "lower"} in ${others}`,
  );
  const details = [
    sentence`The difference was smallest${least}, and largest${most}.`,
    sentence`The baseline's own figure was ${nearest[base].figure(metric)}.`,
    "Every condition uses the same random seeds, so the test is paired, and can find a difference even where intervals overlap.",
    nameOf(baseline),
    evidence.tallyOf(metric, "conditions"),
  ];
  return finding("between-conditions", answer, { details, metric, contrasts: gaps.map(conditionContrast) });
}

export function betweenPlayers(evidence: Evidence, metric: string, subject: string): Finding[] {
  const gaps = evidence.playerGaps(metric);
  const best = evidence.mostTelling(gaps);
  if (!best?.difference.mean) return [];
  const { condition, upper, lower, qualifier, caveat } = best;
  const answer = showsNothing(best, gaps)
    ? statement(`${subject} did not differ significantly between players who played together`, overTrials(best))
    : statement(
        sentence`${subject} was higher for ${plainName(upper)} than for ${plainName(lower)}${qualifier}`,
        evidence.within(condition),
      );
  const [high, low] = [upper, lower].map(
    (player) => sentence`${condition.figure(metric, { player })} for ${plainName(player)}`,
  );
  const details = [
    sentence`When they played together${showsNothing(best, gaps) && evidence.within(condition)}, it was ${high} and ${low}.`,
    sizeOf(best, gaps, amongPlayers(gaps)),
    caveat,
    restOfTable(best, metric, subject),
    evidence.tallyOf(metric, "players"),
    whoIsWho([upper, lower].map((player) => condition.who(player))),
  ];
  const source = { metric, conditions: [condition.label], player: upper, contrasts: [playerContrast(best)] };
  return [finding("between-players", answer, { details, ...source })];
}

/** Of differences that may all be chance, the largest is no news, and its direction would mislead. */
function showsNothing({ significant }: Gap, gaps: readonly Gap[]): boolean {
  return !significant && gaps.every(({ tested, difference }) => tested || !difference.mean);
}

function overTrials({ difference }: Gap): string {
  return `with ${counted(difference.n, "trial")} a condition`;
}

function whichPairs(isEveryPair: boolean): string {
  return `Every pair of conditions ${isEveryPair ? "" : "that differ in just one setting "}was compared.`;
}

function nameOf(baseline: string): string {
  return baseline === "baseline" ? "" : `The baseline is "${baseline}".`;
}

function sizeOf(gap: Gap, gaps: readonly Gap[], scope: string): Sentence {
  const rank = rankOf(gap, gaps);
  return sentence`The difference is ${gap.size}${rank && `, which is ${rank} one${scope}`}.`;
}
