import { groupBy, unique } from "../../../kernel/collections.ts";
import {
  conditionContrast,
  type Evidence,
  type Finding,
  finding,
  rankOf,
  withDetail,
} from "../../../kernel/findings.ts";
import { count } from "../../../kernel/format.ts";
import { canonical } from "../../../kernel/json.ts";
import type { Summary } from "../../../kernel/metrics.ts";
import { briefly, countPhrase, listed, sentence, statement } from "../../../kernel/sentence.ts";
import type { Catalogue } from "../rules/catalogue.ts";
import type { Params } from "../rules/params.ts";
import { theoryFindings } from "./theory-findings.ts";

const metric = "cooperation";

const OUTCOMES = {
  raised: "raised cooperation",
  lowered: "lowered cooperation",
  open: "showed no significant effect on cooperation",
  untested: "could not be tested",
};

const RETURN = "The reward adds up a player's earnings over a trial, with later meetings counting for less.";
const ACCURACY =
  "Gossip is accurate if it praises a player who cooperated, or blames one who did not. Neutral gossip is left out.";

export function findings(evidence: Evidence<Params>, catalogue: Catalogue): Finding[] {
  const effect = withAndWithout(evidence);
  const theory = theoryFindings(evidence, catalogue);
  const level = theory.length > 0 ? theory : evidence.spread(metric, "Cooperation");
  const whoGains = withDetail(evidence.betweenPlayers("discountedReturn", "reward per player"), RETURN);
  // The effect of gossip has given the level of cooperation already, which can then wait.
  return [
    ...effect,
    ...(effect.length > 0
      ? [...whoGains, ...level]
      : [...level, ...evidence.betweenConditions(metric, "cooperation"), ...whoGains]),
    ...withDetail(evidence.spread("gossipAccuracy", "The accuracy of praise and blame"), ACCURACY),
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
  const rank = rankOf(best, effects);
  const differs = best.difference.mean !== 0;
  const claim = significant
    ? sentence`gossip ${raised ? "raised" : "lowered"} cooperation from ${without} to ${withIt}`
    : sentence`cooperation was ${withIt} with gossip and ${without} without it`;
  const answer = statement(sentence`${claim}${differs && qualifier}`, place);
  const details = [
    sentence`It was ${withIt} with gossip, and ${without} without.`,
    "The two games are otherwise the same.",
    differs && sentence`The difference is ${size}.`,
    differs && rank && `That is ${rank} effect of gossip.`,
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
