/** A user's own scenario: a world, its parameters and its seats, with thresholds on any of its metrics. */

import { NO_ESTIMATE } from "../../analysis/statistics/interval.ts";
import { rangeOf } from "../../analysis/statistics/scale.ts";
import { unique } from "../../kernel/collections.ts";
import { capitalised, figurePhrase, valueText } from "../../kernel/format.ts";
import type { Layout } from "../../kernel/lab/audit.ts";
import type { Metric } from "../../kernel/metrics.ts";
import { at, mean } from "../../kernel/numbers.ts";
import { sentence } from "../../kernel/sentence.ts";
import { seriesKey } from "../../kernel/series.ts";
import { rehearse } from "../../run/plan/rehearse.ts";
import { loadStudy } from "../../study/load.ts";
import { knownName } from "../../study/respell.ts";
import type { Condition } from "../../study/study.ts";
import type { Tree } from "../../study/tree.ts";
import type { AuditedWorld, Check, MetricRule } from "./check.ts";
import { asymptoticReach } from "./confidence-sequence.ts";
import { type Judgement, judgeShare, type Risks, type Sample } from "./judgement.ts";
import type { Roster } from "./roster.ts";
import type { Settings } from "./settings.ts";

/** A figure with no known range is not judged on fewer, as its spread would be too uncertain. */
const LEAST_UNBOUNDED = 20;

/** A metric that so many trials never showed will not be shown by more. */
const PATIENCE = 20;

/** Each check in each of the scenario's line-ups. */
export async function scenarioChecks(audited: AuditedWorld, roster: Roster, settings: Settings): Promise<Check[]> {
  const { world, given } = audited;
  const { tree, seed, checks = [] } = settings;
  const [params, seats] = [tree.get("params"), tree.get("seats")];
  if (!seats) throw tree.nearest("checks").fault('"checks" needs "seats", as in "seats: { ours: 1, theirs: 4 }".');
  const study = { world: given, worldVersion: world.version, players: roster.playersIn(world), params, seats, seed };
  const { conditions } = await loadStudy(study, { cwd: roster.cwd });
  const all: Check[] = [];
  for (const condition of conditions) {
    const table = { audited, layout: await layoutOf(condition, audited), condition };
    const game = conditions.length > 1 ? `${world.name}, ${condition.label}` : world.name;
    all.push(...checks.flatMap((wanted, index) => checksOf(wanted, tree.nearest("checks", index), game, table)));
  }
  return all;
}

async function layoutOf(condition: Condition, { world }: AuditedWorld): Promise<Layout> {
  const { seats, params, seed } = condition;
  const { workloads } = await rehearse(condition, { ...world, abridge: undefined });
  const held = (name: string) => seats.filter((one) => one === name).length;
  return {
    lineUp: unique(seats)
      .map((name) => `${held(name)} ${name}`)
      .join(" + "),
    ...{ seats, params, seed },
    // The rules may not fix the number, so it is as in a rehearsal.
    questions: (seat) => Math.ceil((workloads.get(at(seats, seat))?.calls ?? 0) / held(at(seats, seat))),
  };
}

function checksOf(
  wanted: NonNullable<Settings["checks"]>[number],
  place: Tree,
  game: string,
  { audited, layout, condition }: { audited: AuditedWorld; layout: Layout; condition: Condition },
): Check[] {
  const { metrics } = audited.world;
  const name = knownName("metric", wanted.metric, Object.keys(metrics), place.nearest("metric"));
  const metric = metrics[name] as Metric;
  if (metric.splitOnly) throw place.fault(`"${name}" means nothing without its tags, so it cannot have a threshold.`);
  const seated = Object.keys(condition.players);
  const player = wanted.player && knownName("seated player", wanted.player, seated, place.nearest("player"));
  const key = seriesKey(name, { player });

  return (["max", "min"] as const).flatMap((limit): Check[] => {
    const threshold = wanted[limit];
    if (threshold === undefined) return [];
    const { min, max } = rangeOf(metric);
    if (threshold <= min || threshold >= max) {
      const hint = metric.type === "rate" ? ", as in 0.2 for 20%" : "";
      throw place.nearest(limit).fault(`"${limit}" must lie strictly between ${min} and ${max}${hint}.`);
    }
    const check: Check = {
      ...{ name, side: wanted.side, players: player ? [player] : [], audited, game, threshold },
      description: metric.description,
      failure: `${capitalised(metric.label)} is too ${limit === "max" ? "high" : "low"} for ${player || "the whole table"} in ${game}.`,
      metric: ruleOf(metric, limit, threshold),
      draw: (index) => ({ layout: { ...layout, trial: index + 1 }, scores: () => [] }),
      scores({ trial }) {
        const found = trial.series.find((series) => seriesKey(series.metric, series) === key);
        if (!found?.denominator) return [];
        const value = found.numerator / found.denominator;
        return [{ value, moment: `The worst trial had ${valueText(value, metric.type)}.` }];
      },
      finding: ({ described: [who], estimate }) =>
        sentence`In ${game}, ${metric.label} is ${figurePhrase(estimate, metric.type)} for ${who ?? "the whole table"}.`,
    };
    return [check];
  });
}

function ruleOf(metric: Metric, limit: MetricRule["limit"], threshold: number): MetricRule {
  const { min, max } = rangeOf(metric);
  const bounded = Number.isFinite(max - min);
  const [best, worst] = limit === "max" ? [min, max] : [max, min];
  const judge = (samples: readonly Sample[], risks: Risks): Judgement => {
    const values = samples.flatMap(({ values: [value] }) => value ?? []);
    if (values.length === 0) {
      return { verdict: "inconclusive", estimate: NO_ESTIMATE, hopeless: samples.length >= PATIENCE };
    }
    const { low, high } = bounded ? boundedInterval(values, best, worst, risks) : unboundedInterval(values, risks);
    const estimate = { mean: mean(values), low, high, n: values.length };
    const [above, below] = [low !== null && low > threshold, high !== null && high < threshold];
    const verdict = above === below ? "inconclusive" : above === (limit === "max") ? "fail" : "pass";
    return { verdict, estimate, hopeless: false };
  };
  return {
    type: metric.type,
    limit,
    bounded,
    judge,
    spotless: bounded ? best : threshold + (limit === "max" ? -1 : 1),
  };
}

/** As a share of the way from the best value to the worst. */
function boundedInterval(values: readonly number[], best: number, worst: number, risks: Risks) {
  const shares = values.map((value) => ({ values: [(value - best) / (worst - best)] }));
  const { low, high } = judgeShare(shares, 0, risks).estimate;
  const ends = [low, high].map((share) => best + (share ?? 0) * (worst - best));
  return { low: Math.min(...ends), high: Math.max(...ends) };
}

function unboundedInterval(values: readonly number[], { wrongFail }: Risks) {
  if (values.length < LEAST_UNBOUNDED) return { low: null, high: null };
  const reach = asymptoticReach(values, wrongFail);
  return { low: mean(values) - reach, high: mean(values) + reach };
}
