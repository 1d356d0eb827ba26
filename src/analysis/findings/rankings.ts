/** Conditions and players in the order of a metric. A leader is picked after the fact, and each test allows for that. */

import { everyTwo, groupBy, unique } from "../../kernel/collections.ts";
import { conditionContrast, type Finding, finding, type PlayerRanking } from "../../kernel/findings.ts";
import { count, gapPhrase, valueText } from "../../kernel/format.ts";
import type { Summary } from "../../kernel/metrics.ts";
import { at } from "../../kernel/numbers.ts";
import { conditionCount, joined, listed, plainName, sentence, trimmed } from "../../kernel/sentence.ts";
import { minus } from "../addends.ts";
import { figureOf } from "../figure.ts";
import { isFragile } from "../missing.ts";
import type { Places } from "../places.ts";
import { pairedDifference } from "../statistics/difference.ts";
import { ALPHA } from "../statistics/distributions.ts";
import { judgeFamily } from "../statistics/family.ts";
import { estimate } from "../statistics/interval.ts";
import { pool } from "../statistics/pool.ts";
import type { ConditionSummary } from "../summary.ts";
import { caveatOf, FRAGILE, isSignificantAlone, NOT_SIGNIFICANT, qualifierOf } from "./gaps.ts";

const LONGEST_RANKING = 8;
const MOST_RIVALS_NAMED = 3;
const PICKED_AFTERWARDS =
  "A winner is picked after seeing the results, so its lead must pass a stricter test than other differences do.";

/** The conditions in which a metric is defined, from the highest to the lowest. */
export function ranked<Condition extends Summary<unknown>>(conditions: readonly Condition[], metric: string) {
  return conditions
    .flatMap((condition) => {
      const { mean } = condition.estimate(metric);
      return mean === null ? [] : { condition, mean };
    })
    .sort((a, b) => b.mean - a.mean);
}

/** Undefined where there are not two conditions to rank, or where their games have different scales. */
export function ranking(
  conditions: readonly ConditionSummary[],
  places: Places,
  metric: string,
  subject: string,
): Finding | undefined {
  const order = ranked(conditions, metric);
  if (order.length < 2 || order.some(({ condition }) => !condition.sharesScale(at(order, 0).condition, metric)))
    return undefined;
  const [first, rest] = [at(order, 0).condition, order.slice(1)];
  const shown = rest
    .slice(0, LONGEST_RANKING - 1)
    .map(({ condition, mean }) => sentence`${valueText(mean, first.typeOf(metric))}${places.within(condition)}`);
  const followers = joined(
    [...shown, rest.length > shown.length && sentence`and ${rest.length - shown.length} more`],
    "; ",
  );
  const others = rest.map(({ condition }) => condition);
  const { qualifier, grounds } = leadOf(first, others, places, metric);
  const answer =
    at(order, 0).mean === at(order, 1).mean
      ? sentence`${subject} was joint highest${places.within(first)}.`
      : sentence`${subject} was highest${places.within(first)}${qualifier}.`;
  return finding("ranking", answer, {
    details: [sentence`It was ${first.figure(metric)}${places.within(first)}. Next came ${followers}.`, grounds],
    metric,
    conditions: order.map(({ condition }) => condition.label),
    contrasts: others.map((lower) => conditionContrast({ upper: first, lower })),
  });
}

function leadOf(first: ConditionSummary, others: readonly ConditionSummary[], places: Places, metric: string) {
  const pairs = ((others.length + 1) * others.length) / 2;
  const level = ALPHA / pairs;
  const leads = others.map((other) => ({ other, ...first.difference(other, metric) }));
  const close = leads.filter(({ p, estimate }) => p === null || p >= level || (estimate.mean ?? 0) <= 0);
  const narrowest = at(leads, 0);
  const margin = gapPhrase(narrowest.estimate, first.typeOf(metric));
  if (close.length > 0) {
    const labels = close.map(({ other }) => other.label);
    const some =
      close.length <= MOST_RIVALS_NAMED
        ? listed(
            close.map(({ other }) => trimmed(places.within(other))),
            "or",
          )
        : sentence`in ${conditionCount(labels)}`;
    const rivals = close.length === others.length && others.length > 1 ? "in any of the others" : some;
    if (close.every(({ p }) => p === null)) {
      const grounds = sentence`These trials allow no test of whether it is higher there than ${rivals}.`;
      return { qualifier: ", but that lead could not be tested", grounds };
    }
    const fallsShort = close.includes(narrowest) && isSignificantAlone(narrowest.estimate, narrowest.p);
    const grounds = joined(
      [
        fallsShort && PICKED_AFTERWARDS,
        Boolean(narrowest.estimate.mean) && sentence`The top two differ by ${margin}.`,
        fallsShort && "Tested alone, that would be significant. It falls short of the stricter test.",
        pairs > 1 && `The test is corrected for all ${count(pairs)} pairs of conditions.`,
      ],
      " ",
    );
    const qualifier = fallsShort
      ? sentence`, but too close to the figure ${rivals} to name a winner`
      : sentence`, but not significantly higher than ${rivals}`;
    return { qualifier, grounds };
  }
  const fragile = leads.some(({ other, p }) => {
    const adjustedP = p && (p * ALPHA) / level;
    return isFragile(minus({ summary: first }, { summary: other }), metric, { outcome: "higher", p, adjustedP });
  });
  return {
    qualifier: fragile && FRAGILE,
    grounds: sentence`It is significantly higher there than in every other condition, and leads the next by ${margin}.`,
  };
}

export function rankPlayers(conditions: readonly ConditionSummary[], metric: string): PlayerRanking {
  const sittings = conditions.flatMap((condition) => unique(condition.seats).map((player) => ({ condition, player })));
  // One name can mean two players in two conditions, so they are told apart by what they are.
  const cast = [...groupBy(sittings, ({ condition, player }) => condition.who(player).text).values()];
  const namesakes = groupBy(cast, (own) => at(own, 0).player);
  const players = cast
    .map((own) => {
      const { player } = at(own, 0);
      const tables = own.map(({ condition }) => condition);
      return pooled(player, tables, namesakes.get(player)?.length === 1);
    })
    .filter((player) => player.estimate(metric).mean !== null)
    .sort((a, b) => (b.estimate(metric).mean ?? 0) - (a.estimate(metric).mean ?? 0));
  const scale = at(conditions, 0).scaleOf(metric);
  const family = everyTwo(players).map(([a, b]) => pairedDifference(a.samples(metric), b.samples(metric), scale));
  const leads = judgeFamily(family).slice(0, players.length - 1);
  const clearLead = leads.every(({ outcome }) => outcome === "higher" || outcome === "fixed");
  return {
    players,
    clearLead,
    qualifier: leads.map(qualifierOf).find(Boolean) ?? (clearLead ? "" : NOT_SIGNIFICANT),
    caveat: leads.map(caveatOf).find(Boolean) ?? "",
  };
}

function pooled(player: string, conditions: readonly ConditionSummary[], isNameClear: boolean) {
  const first = at(conditions, 0);
  const samples = (metric: string) => pool(conditions.map((condition) => condition.samples(metric, { player })));
  return {
    player,
    name: first.who(player),
    plainName: isNameClear ? plainName(player) : first.who(player),
    conditions: conditions.map(({ label }) => label),
    measuredIn: (metric: string) =>
      conditions.flatMap((each) =>
        each.samples(metric, { player }).some(({ denominator }) => denominator > 0) ? each.label : [],
      ),
    samples,
    estimate: (metric: string) => estimate(samples(metric), first.scaleOf(metric)),
    figure: (metric: string) => figureOf(samples(metric), first.scaleOf(metric)),
  };
}
