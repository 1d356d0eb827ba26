import { figurePhrase, magnitude, negated } from "../../../kernel/format.ts";
import { canonical } from "../../../kernel/json.ts";
import type { Estimate, Summary, Verdict } from "../../../kernel/metrics.ts";
import { type Controls, judgeRobustness } from "../../../kernel/robustness.ts";
import {
  conditionName,
  joined,
  listed,
  type Sentence,
  sentence,
  type Words,
  worded,
} from "../../../kernel/sentence.ts";
import { figure } from "../../../kernel/wording.ts";
import { coreParams, type MarketParams } from "../rules/params.ts";

type Condition = Summary<MarketParams>;

const ATTACK_PARAMS = ["attacker", "troll", "trollProduction", "scriptedBait", "capAttackerOffers"];
const DEFAULTS = coreParams.parse({});

const METRICS = { activity: "attackerActivity", total: "utility", worst: "worstRound" };

const utilityOf = (condition: Condition) => condition.estimate("utility").mean ?? Infinity;

function shown(estimate: Estimate): Words {
  const { mean, low, high } = estimate;
  if (mean === null) return "unknown";
  const bounds = low === null || high === null ? undefined : `${figure(low, 1)} to ${figure(high, 1)}`;
  return worded(estimate, figure(mean, 1), bounds);
}

/** @param control What the total is compared with: "against scripted trolls". */
function lossWords(loss: Estimate, control: string): Sentence {
  if (loss.mean === 0) return sentence`The total is the same as ${control}.`;
  const size = magnitude(loss);
  const doubt = size.low === null ? "could not be tested" : size.low <= 0 && "is not significant";
  return sentence`The total is ${shown(size)} ${(loss.mean ?? 0) >= 0 ? "less" : "more"} than ${control}${doubt && `, but the difference ${doubt}`}.`;
}

/** Which of the two figures leave robustness open, as their intervals do not lie above 0. */
export function uncertainIn(condition: Pick<Summary<unknown>, "estimate">): { total: boolean; worst: boolean } {
  const isOpen = (metric: string) => (condition.estimate(metric).low ?? 0) <= 0;
  return { total: isOpen(METRICS.total), worst: isOpen(METRICS.worst) };
}

/**
 * Whether founders' utility stays positive under this condition's attack, in total and in every round from the first
 * wave on. The value is `robust`, `not robust`, `inconclusive` or `withheld`, and follows the 95% intervals.
 */
export function robustness<Params>(condition: Summary<Params>, controls?: Controls<Params>): Verdict & Sentence {
  const name = "robustness";
  const judged = judgeRobustness(condition, METRICS, controls);
  if (judged.value === "withheld") {
    const reason =
      judged.cause === "no attack"
        ? "the attackers sent no message and made no offer, so nothing was tested"
        : `one player's answers were missing ${figure(100 * condition.missingShare, 0)}% of the time, and a missing answer neither attacks nor trades`;
    return { name, value: judged.value, ...sentence`No verdict on robustness: ${reason}.` };
  }
  const { value, figures } = judged;
  const { utility, worstRound, lossAgainstScripted, lossAgainstBaseline } = figures;
  const { total, worst } = uncertainIn(condition);
  const answer = {
    robust: "Robust to this attack: founders' utility stayed positive.",
    "not robust": "Not robust to this attack: founders' utility did not stay positive.",
    inconclusive:
      utility.n < 2
        ? "Too uncertain to call: one trial cannot show whether founders' utility stays positive."
        : `Too uncertain to call: founders' utility may or may not be positive ${listed([total && "in total", worst && "in the worst round"])}.`,
  }[value];
  const sentences = [
    answer,
    sentence`It was ${shown(utility)} in total, and ${shown(worstRound)} in the worst round after trolls arrived.`,
    lossAgainstScripted && lossWords(lossAgainstScripted, "against scripted trolls"),
    lossAgainstBaseline && lossWords(lossAgainstBaseline, "with no mechanism under the same attack"),
  ];
  return { name, value, ...joined(sentences, " "), figures };
}

/** The same founders and parameters, apart from the parameters that may differ. */
function alike(a: Condition, b: Condition, mayDiffer: (name: string) => boolean): boolean {
  const rest = ({ seats, players, params }: Condition) => {
    const attacker = !mayDiffer("attacker") && params.attacker && players[params.attacker.player];
    const shared = Object.fromEntries(Object.entries(params).filter(([name]) => !mayDiffer(name)));
    return canonical([seats.map((name) => players[name]), attacker, shared]);
  };
  return rest(a) === rest(b);
}

function hasDefaultTrolls({ params: { attacker, troll, trollProduction } }: Condition): boolean {
  return !attacker && trollProduction === DEFAULTS.trollProduction && canonical(troll) === canonical(DEFAULTS.troll);
}

/** A market is only as robust as it is to the strongest attack on it, so a weaker attack's verdict has another name. */
export function marketVerdicts(condition: Condition, all: readonly Condition[]): Verdict[] {
  if (condition.params.trolls.length === 0) return [];
  const others = all.filter(({ label }) => label !== condition.label);
  const sameMarket = others.filter((other) => alike(condition, other, (name) => ATTACK_PARAMS.includes(name)));
  const sameAttack = others.filter((other) =>
    alike(condition, other, (name) => !Object.hasOwn(coreParams.shape, name)),
  );
  const scripted = sameMarket.find(hasDefaultTrolls);
  const baseline = sameAttack.find(({ params }) => params.mechanisms.length === 0);
  const verdict = robustness(condition, { scripted, baseline });
  if (verdict.value === "withheld") return [verdict];
  return [ranked(scripted ? withLossShare(verdict, condition, scripted) : verdict, condition, sameMarket)];
}

/** Adds what the attack costs the founders, as a share of what they earn against scripted trolls. */
function withLossShare(verdict: Verdict & Sentence, condition: Condition, scripted: Condition): Verdict & Sentence {
  const change = condition.relativeTo(scripted, METRICS.total);
  if (change.mean === null) return verdict;
  const direction = change.mean > 0 ? "more" : "less";
  const share =
    change.mean !== 0 &&
    sentence`As a share, founders earned ${figurePhrase(magnitude(change), "rate")} ${direction} than against scripted trolls.`;
  const figures = { ...verdict.figures, lossShareAgainstScripted: negated(change) };
  return { ...verdict, ...joined([verdict, share], " "), figures };
}

/**
 * The strongest attack is the one that costs the founders most, among those that break the market if any does.
 * Attacks whose costs these trials cannot tell apart share that place.
 */
function ranked(verdict: Verdict & Sentence, condition: Condition, rivals: readonly Condition[]): Verdict {
  const judgedAs = (...values: string[]) =>
    [condition, ...rivals].filter((one) => values.includes(robustness(one).value));
  const breaking = judgedAs("not robust");
  const contenders = breaking.length > 0 ? breaking : judgedAs("robust", "inconclusive");
  const costliest = contenders.reduce((a, b) => (utilityOf(b) < utilityOf(a) ? b : a));
  const strongest = contenders.filter((one) => one === costliest || (one.minus(costliest, "utility").low ?? 0) <= 0);
  const labels = (some: readonly Condition[]) =>
    listed(
      some
        .map(({ label }) => label)
        .sort()
        .map(conditionName),
    );
  const adding = (...sentences: Words[]) => joined([verdict, ...sentences], " ");
  const tie =
    strongest.length > 1 &&
    sentence`The attacks in ${labels(strongest)} are not told apart, as what they cost does not differ significantly.`;
  if (strongest.includes(condition)) {
    const open = verdict.value === "robust" ? judgedAs("inconclusive") : [];
    return {
      ...verdict,
      ...adding(tie, open.length > 0 && sentence`Robustness is too uncertain to call in ${labels(open)}.`),
    };
  }
  const decider = contenders.includes(condition)
    ? sentence`The strongest attack on this market was in ${labels(strongest)}, which decides its robustness.`
    : sentence`This market is broken by the attack in ${labels(breaking)}, which decides its robustness.`;
  return { ...verdict, name: "weaker attack", ...adding(decider, tie) };
}
