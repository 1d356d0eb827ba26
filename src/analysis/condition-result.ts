import { getOrInsert, recordOf, unique } from "../kernel/collections.ts";
import type { Slice } from "../kernel/metrics.ts";
import { seriesKey } from "../kernel/series.ts";
import { worldKey } from "../study/study.ts";
import { castOf } from "./cast.ts";
import { estimate } from "./statistics/interval.ts";
import type { ConditionSummary } from "./summary.ts";
import type { ConditionResult, Curve, Split } from "./types.ts";
import { totalUsage } from "./usage.ts";

/** All of a condition's results that follow from its own trials. */
export function describeCondition(summary: ConditionSummary): Omit<ConditionResult, "verdicts" | "published"> {
  const { condition, trials, everyone } = summary;
  const { id, label, factors, params, seats, branch } = condition;
  const cast = castOf(condition, everyone);
  const seated = unique(everyone);
  const observed = inOrder(summary);
  const whole = Object.keys(summary.metrics).filter((metric) => !summary.metrics[metric]?.splitOnly);
  const bySeat = whole.filter((metric) => observed.some((each) => each.metric === metric && each.player !== undefined));
  return {
    ...{ id, label, world: worldKey(condition.world), factors, params, seats, cast },
    ...(branch && { branch }),
    trials: {
      planned: Math.max(condition.trials, trials.length),
      done: trials.length,
      distinct: new Set(trials.map(({ fingerprint }) => fingerprint)).size,
      finished: trials.map(({ trial }) => trial),
    },
    rounds: summary.rounds,
    answers: summary.answers,
    metrics: recordOf(whole, (metric) => summary.estimate(metric)),
    players: recordOf(seated, (player) => recordOf(bySeat, (metric) => summary.estimate(metric, { player }))),
    groups: recordOf(summary.groups.keys(), (group) =>
      recordOf(bySeat, (metric) => estimate(summary.groupSamples(metric, group), summary.scaleOf(metric))),
    ),
    splits: splitsOf(summary, observed),
    curveMetrics: unique(observed.flatMap(({ metric, byRound }) => (byRound ? metric : []))),
    usage: totalUsage(trials.flatMap(({ usage }) => usage)),
  };
}

function splitsOf(summary: ConditionSummary, observed: ReturnType<typeof inOrder>): Split[] {
  return observed.flatMap(({ metric, player, tags }) =>
    tags ? { metric, ...present({ player }), tags, ...summary.estimate(metric, { player, tags }) } : [],
  );
}

export function curvesOf(summary: ConditionSummary): Curve[] {
  return inOrder(summary)
    .filter(({ metric, tags, byRound }) => byRound && (tags || !summary.metrics[metric]?.splitOnly))
    .map(({ metric, player, tags }) => ({
      metric,
      ...present({ player, tags }),
      points: summary.curve(metric, { player, tags }),
    }));
}

function present({ player, tags }: Slice): Slice {
  return { ...(player !== undefined && { player }), ...(tags && { tags }) };
}

/** By metric, the table before its players, and tags as the world first gave them unless they are numbers. */
function inOrder(summary: ConditionSummary) {
  const metrics = Object.keys(summary.metrics);
  const observed = summary.observed();
  const players = unique([undefined, ...summary.seats, ...observed.map(({ player }) => player)]);
  const firstSeen = new Map<string, number>();
  const rankOf = ({ tags }: Slice) => {
    const place = getOrInsert(firstSeen, seriesKey("", { tags: tags ?? {} }), () => firstSeen.size);
    if (!tags) return -Infinity;
    const [only, ...more] = Object.values(tags);
    return typeof only === "number" && more.length === 0 ? only : place;
  };
  return observed
    .map((one) => ({
      one,
      metric: metrics.indexOf(one.metric),
      player: players.indexOf(one.player),
      tags: rankOf(one),
    }))
    .sort((a, b) => a.metric - b.metric || a.player - b.player || a.tags - b.tags)
    .map(({ one }) => one);
}
