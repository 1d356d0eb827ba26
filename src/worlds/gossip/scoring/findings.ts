import { groupBy, unique } from "../../../kernel/collections.ts";
import { conditionContrast, type Evidence, type Finding, finding, withDetail } from "../../../kernel/findings.ts";
import { count } from "../../../kernel/format.ts";
import { canonical } from "../../../kernel/json.ts";
import type { Summary } from "../../../kernel/metrics.ts";
import { briefly, countPhrase, listed, sentence, statement } from "../../../kernel/sentence.ts";
import type { Params } from "../rules/params.ts";
import { slipsIn } from "./slips.ts";

const metric = "cooperation";

const OUTCOMES = {
  raised: "raised cooperation",
  lowered: "lowered cooperation",
  open: "showed no significant effect on cooperation",
  untested: "could not be tested",
};

const RETURN = "Total reward is one player's discounted return, in which later rewards count for less.";
const ACCURACY =
  "A report is accurate if it approves of a seat that cooperated, or disapproves of one that defected. A neutral report does neither, and is not counted.";
const BARRED =
  "In theory, self-interested strangers never cooperate if nobody learns what they did, if they know when play ends, or if they care too little for the future.";
const ALLOWED =
  "In theory, self-interested strangers can cooperate if others learn what they did and the future matters enough.";

export function findings(evidence: Evidence<Params>): Finding[] {
  const effect = withAndWithout(evidence);
  const theory = againstTheory(evidence);
  const level = theory.length > 0 ? theory : evidence.spread(metric, "Cooperation");
  const whoGains = withDetail(evidence.betweenPlayers("discountedReturn", "total reward"), RETURN);
  // The effect of gossip has given the level of cooperation already, which can then wait.
  return [
    ...effect,
    ...(effect.length > 0
      ? [...whoGains, ...level]
      : [...level, ...evidence.betweenConditions(metric, "cooperation"), ...whoGains]),
    ...withDetail(
      evidence.spread("gossipAccuracy", "The share of reports that were accurate, leaving out neutral ones,"),
      ACCURACY,
    ),
  ];
}

/** The comparisons of a condition that has gossip with one that has no public word at all. */
function gossipEffects(evidence: Evidence<Params>) {
  return evidence.conditionGaps(metric).flatMap((gap) => {
    const [talking, silent] = ["gossip", "private"].map((mode) =>
      [gap.upper, gap.lower].find(({ params }) => params.monitoring === mode),
    );
    return talking && silent && alike(talking, silent)
      ? { ...gap, talking, silent, raised: gap.upper === talking }
      : [];
  });
}

/** Conditions that are listed by hand may differ in more than their monitoring. */
function alike(talking: Summary<Params>, silent: Summary<Params>): boolean {
  const shared = Object.keys(silent.params).filter((name) => name !== "monitoring") as (keyof Params)[];
  const rest = ({ seats, players, params }: Summary<Params>) =>
    canonical([seats, players, shared.map((name) => params[name])]);
  return rest(talking) === rest(silent);
}

function withAndWithout(evidence: Evidence<Params>): Finding[] {
  const effects = gossipEffects(evidence);
  const best = evidence.mostTelling(effects);
  if (!best) return [];
  const { talking, silent, raised, size, significant, qualifier, caveat } = best;
  const [withIt, without] = [talking.figure(metric), silent.figure(metric)];
  const place = effects.length > 1 && evidence.shared(talking, silent);
  const differs = best.difference.mean !== 0;
  const claim = significant
    ? sentence`gossip ${raised ? "raised" : "lowered"} cooperation from ${without} to ${withIt}`
    : sentence`cooperation was ${withIt} with gossip and ${without} without it`;
  const answer = statement(sentence`${claim}${differs && qualifier}`, place);
  const details = [
    sentence`It was ${withIt} with gossip, and ${without} in the same game with no gossip.`,
    differs && sentence`The difference is ${size}.`,
    differs && effects.length > 1 && `That is the largest ${significant ? "significant " : ""}effect of gossip.`,
    differs && caveat,
  ];
  const source = { metric, conditions: [talking.label, silent.label], contrasts: [conditionContrast(best)] };
  const example = finding("gossip-effect", briefly(answer), { details, ...source });
  return effects.length === 1 ? [example] : [acrossSettings(evidence, effects), example];
}

function acrossSettings(evidence: Evidence<Params>, effects: ReturnType<typeof gossipEffects>): Finding {
  const byOutcome = groupBy(effects, ({ significant, raised, tested, difference }) => {
    if (significant) return raised ? OUTCOMES.raised : OUTCOMES.lowered;
    return tested || !difference.mean ? OUTCOMES.open : OUTCOMES.untested;
  });
  const clauses = Object.values(OUTCOMES)
    .filter((outcome) => byOutcome.has(outcome))
    .map((outcome, index) => {
      const labels = byOutcome.get(outcome)?.map(({ talking }) => talking.label) ?? [];
      const words = `${count(labels.length)}${index === 0 ? ` of ${count(effects.length)} settings` : ""}`;
      return sentence`${outcome} in ${countPhrase({ kind: "conditions", labels }, words)}`;
    });
  const fragile = effects.find(({ significant, qualifier }) => significant && qualifier);
  const answer = sentence`Gossip ${listed(clauses)}${fragile?.qualifier}.`;
  const details = [
    "Each setting was played with gossip and without it, and the cooperation in the two was compared.",
    evidence.tallyOf(metric, "conditions"),
  ];
  const conditions = unique(effects.flatMap((each) => [each.talking.label, each.silent.label]));
  return finding("gossip-effects", answer, { details, metric, conditions, contrasts: effects.map(conditionContrast) });
}

/** What came of the theory, by the verdict on a condition. */
const OUTCOMES_OF_THEORY: Readonly<Record<string, string>> = {
  "as predicted": "nobody cooperated",
  "against theory": "some cooperated anyway",
  sustained: "it took hold",
  "not sustained": "it did not take hold",
};

function againstTheory(evidence: Evidence<Params>): Finding[] {
  const verdictOn = (condition: Summary<Params>) =>
    evidence.verdicts(condition).find(({ name, player }) => name === "theory" && player === undefined)?.value ?? "";
  const where = (prediction: string, verdicts: readonly string[], theory: string) => {
    const among = evidence.conditions.filter((condition) => verdicts.includes(verdictOn(condition)));
    const [verdict = "", ...others] = unique(among.map(verdictOn));
    const slips = slipsIn(among);
    const isMoot = others.length > 0 || (verdict === "against theory" && slips?.couldExplainAll);
    const outcome = isMoot ? "" : `${OUTCOMES_OF_THEORY[verdict]}: `;
    const subject = `Where game theory says that cooperation ${prediction} pay, ${outcome}the rate`;
    return withDetail(withDetail(evidence.spread(metric, subject, among), slips?.detail), theory);
  };
  return [
    ...where("cannot", ["against theory", "as predicted"], BARRED),
    ...where("can", ["sustained", "not sustained"], ALLOWED),
  ];
}
