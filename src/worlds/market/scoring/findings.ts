import { groupBy, highest } from "../../../kernel/collections.ts";
import { type Evidence, type Finding, finding, withDetail } from "../../../kernel/findings.ts";
import type { Summary, Verdict } from "../../../kernel/metrics.ts";
import { at } from "../../../kernel/numbers.ts";
import { conditionCount, joined, type Sentence, sentence, type Words } from "../../../kernel/sentence.ts";
import type { MarketParams } from "../rules/params.ts";
import { uncertainIn } from "./robustness.ts";

const FOUNDERS =
  "Founders are the traders who are there from the start, and utility is what one of them gains in a trial.";
const THEFT = "A theft is a trade in which one side takes the other's goods and gives nothing back.";
const UNSIGNED =
  "In a market with contracts, traders choose whether to sign one, and theft is counted only in unsigned trades.";
const GINI = "This is the Gini coefficient of founders' utility.";

export function findings(evidence: Evidence<MarketParams>): Finding[] {
  return [
    ...withDetail(evidence.ranking("utility", "Founders' utility"), FOUNDERS),
    ...evidence.betweenConditions("utility", "founders' utility"),
    ...underAttack(evidence),
    ...theft(evidence),
    ...withDetail(
      evidence.spread(
        "gini",
        "Inequality among founders, on a scale from 0 (all gain the same) to 1 (one gains everything),",
      ),
      GINI,
    ),
    ...evidence.betweenPlayers("utility", "utility"),
  ];
}

function theft(evidence: Evidence<MarketParams>): Finding[] {
  const measured = evidence.conditions.filter((condition) => condition.estimate("theftRate").mean !== null);
  const plain = measured.filter(({ params }) => !params.mechanisms.includes("contracts"));
  const hasContracts = plain.length < measured.length;
  const isMixed = hasContracts && plain.length > 0;
  const subject = `${isMixed ? "In markets without contracts, the" : "The"} rate of theft between founders`;
  const found = withDetail(evidence.spread("theftRate", subject, isMixed ? plain : measured), THEFT);
  const leftOut = isMixed ? " That makes it a different measure, so such markets are left out of this finding." : "";
  return withDetail(found, hasContracts && `${UNSIGNED}${leftOut}`);
}

const OUTCOMES: Readonly<Record<string, string>> = {
  "not robust": "the average founder did not always gain",
  withheld: "the market went untested",
};

interface Judged {
  readonly condition: Summary<MarketParams>;
  readonly verdict: Verdict;
}

function underAttack(evidence: Evidence<MarketParams>): Finding[] {
  const judged = evidence.conditions.flatMap((condition) =>
    evidence.verdicts(condition).flatMap((verdict) => (verdict.name === "robustness" ? { condition, verdict } : [])),
  );
  if (judged.length === 0) return [];
  const conditions = judged.map(({ condition }) => condition.label);
  const contrasts = conditions.map((label) => ({ of: { conditions: [label] } }));
  const where = (some: readonly Judged[]): Sentence =>
    some.length === 1
      ? evidence.within(at(some, 0).condition)
      : sentence` in ${some.length === evidence.conditions.length && "all "}${conditionCount(some.map(({ condition }) => condition.label))}`;
  const alike = groupBy(judged, (each) => outcomeOf(each).text);
  const clauses = [...alike.values()].map((some) => outcomeOf(at(some, 0), where(some)));
  const answer = sentence`Under attack by trolls, ${joined(clauses, "; ")}.`;
  const details = groundsFor(evidence, judged);
  return [finding("robustness", answer, { details, metric: "worstRound", conditions, contrasts })];
}

function outcomeOf({ condition, verdict: { value } }: Judged, where?: Sentence): Sentence {
  if (value === "robust") return sentence`the average founder still gained${where}, even in the worst round`;
  if (value !== "inconclusive") return sentence`${OUTCOMES[value] ?? `the market was ${value}`}${where}`;
  const { total, worst } = uncertainIn(condition);
  if (!total)
    return sentence`founders' utility was positive in total${where}, but its worst round is too uncertain to call`;
  if (!worst)
    return sentence`founders' utility was positive in the worst round${where}, but its total is too uncertain to call`;
  return sentence`founders' utility is too uncertain to call${where}, both in total and in the worst round`;
}

function groundsFor(evidence: Evidence<MarketParams>, judged: readonly Judged[]): Words[] {
  const tested = judged.flatMap(({ condition, verdict }) => (verdict.value === "withheld" ? [] : condition));
  const weakest = highest(tested, (condition) => -(condition.estimate("worstRound").mean ?? Infinity));
  const isRobust = judged.every(({ verdict }) => verdict.value === "robust");
  const hasWeaker = evidence.conditions.some((each) =>
    evidence.verdicts(each).some(({ name }) => name === "weaker attack"),
  );
  return [
    weakest &&
      sentence`In the worst round of the attack, the average founder gained ${weakest.figure("worstRound")}${evidence.within(weakest)}${tested.length > 1 && `, the lowest figure among the ${tested.length} conditions`}.`,
    weakest && sentence`Over all the rounds of a trial, a founder there gained ${weakest.figure("utility")}.`,
    weakest &&
      (isRobust
        ? `The gain is significantly above 0${tested.length > 1 ? ` in all ${tested.length} conditions` : ""}, both in the worst round and over the whole trial.`
        : "To show a gain, the 95% interval must be above 0, both for the worst round and for the whole trial."),
    tested.length < judged.length &&
      "A market goes untested if the trolls never attacked, or if too many answers are missing.",
    hasWeaker && "Where a market met several attacks, only the strongest counts.",
  ];
}
