import { getOrInsert } from "../../kernel/collections.ts";
import { InputError, unknownName } from "../../kernel/errors.ts";
import type { Evidence } from "../../kernel/findings.ts";
import type { Metric, Verdict } from "../../kernel/metrics.ts";
import { hasBaseline } from "../pairs.ts";
import { Places } from "../places.ts";
import type { WorldStudy } from "../world-study.ts";
import { betweenConditions, betweenPlayers } from "./between.ts";
import { conditionGaps, mostTelling, playerGaps } from "./gaps.ts";
import { ranking, rankPlayers } from "./rankings.ts";
import { spread } from "./spread.ts";
import { conditionTally, playerTally, tally } from "./tallies.ts";

/** By the label of their condition. */
export type Verdicts = Readonly<Record<string, readonly Verdict[]>>;

/** @param metrics The definitions that the findings were written for. Any other name is a mistake, and is refused. */
export function evidenceOf(study: WorldStudy, verdicts: Verdicts = {}, metrics = study.metrics): Evidence {
  const definitionOf = (metric: string): Metric => {
    const definition = Object.hasOwn(metrics, metric) ? metrics[metric] : undefined;
    if (!definition) throw new InputError(unknownName("metric", metric, Object.keys(metrics)));
    return study.metrics[metric] ?? definition;
  };
  const known = (metric: string) => definitionOf(metric) && metric;
  const byLabel = new Map(Object.entries(verdicts));
  const places = new Places(study.played);
  const baseline = hasBaseline(study.conditions, study.baseline) ? study.baseline : undefined;
  const evidence: Evidence = {
    conditions: [...study.played],
    verdicts: ({ label }) => byLabel.get(label) ?? [],
    within: (condition) => places.within(condition),
    versus: (upper, lower) => places.versus(upper, lower),
    shared: (first, second) => places.shared(first, second),
    spread: (metric, subject, among = study.played) => spread(evidence, known(metric), subject, among),
    ranking(metric, subject) {
      const found = ranking(study.played, places, known(metric), subject);
      return found ? [found] : evidence.spread(metric, subject);
    },
    betweenConditions: (metric, subject = subjectOf(definitionOf(metric))) =>
      betweenConditions(evidence, metric, subject, baseline),
    betweenPlayers: (metric, subject = subjectOf(definitionOf(metric))) => betweenPlayers(evidence, metric, subject),
    conditionGaps: oncePerMetric((metric) => conditionGaps(study, known(metric))),
    playerGaps: oncePerMetric((metric) => playerGaps(study, known(metric))),
    rankPlayers: (metric) => rankPlayers(study.played, known(metric)),
    mostTelling,
    tally,
    tallyOf: (metric, between) =>
      between === "players"
        ? playerTally(evidence.playerGaps(metric), metric)
        : conditionTally(evidence.conditionGaps(metric), metric, baseline !== undefined),
  };
  return evidence;
}

/** Labels may be singular or plural, and this reads with either. */
export function subjectOf({ label, type }: Pick<Metric, "label" | "type">): string {
  if (type === "mean") return `the mean ${label}`;
  return /\b(rate|share|ratio)\b/.test(label) ? `the ${label}` : `the rate of ${label}`;
}

/** Each caller gets a list of its own, since a world may sort it. */
function oncePerMetric<Item>(make: (metric: string) => Item[]): (metric: string) => Item[] {
  const made = new Map<string, Item[]>();
  return (metric) => [...getOrInsert(made, metric, () => make(metric))];
}
