/** `plan --detect`: the trials that would find a difference, and what they would cost. */

import { type Detection, detection, FEWEST_IN_PILOT, type Goal } from "../analysis/effects/detection.ts";
import { rangeOf } from "../analysis/statistics/scale.ts";
import { metricsOf, summarise } from "../analysis/studies.ts";
import { ConditionSummary } from "../analysis/summary.ts";
import { WorldStudy } from "../analysis/world-study.ts";
import { InputError } from "../kernel/errors.ts";
import { count } from "../kernel/format.ts";
import type { Metric } from "../kernel/metrics.ts";
import { at } from "../kernel/numbers.ts";
import { type Plan, type PlanOptions, planStudy } from "../run/plan.ts";
import { MAX_TRIALS } from "../study/limits.ts";
import { knownName } from "../study/respell.ts";
import type { Study } from "../study/study.ts";

export interface DetectOptions {
  readonly metric?: string;
  /** The true difference to find, in the metric's units: 0.1 is ten points of a rate. */
  readonly detect?: number;
  /** The largest standard deviation that a condition's figure may have from trial to trial. It replaces any pilot. */
  readonly spread?: number;
}

/** With `detect`, the plan is for the trials that it names, and not for those of the study. */
export type PlanToDetect = Plan & { readonly detect?: Detection };

const PILOT_TRIALS = 5;

/** Undefined where no difference is to be detected. */
export function goalOf(study: Study, { metric: written, detect: size, spread }: DetectOptions): Goal | undefined {
  if (written === undefined && size === undefined && spread === undefined) return undefined;
  if (written === undefined || size === undefined)
    throw new InputError("--detect SIZE and --metric NAME go together, as in --metric cooperation --detect 0.1.");
  const metrics = Object.values(study.metrics)[0] ?? {};
  const metric = knownName("metric", written, Object.keys(metrics));
  const definition = metrics[metric] as Metric;
  if (definition.splitOnly) throw new InputError(`"${metric}" has figures by tag only, and none to compare.`);
  if (![size, spread ?? 1].every((value) => Number.isFinite(value) && value > 0))
    throw new InputError("--detect and --spread must be numbers above 0.");
  const { min, max } = rangeOf(definition);
  if (size > max - min) {
    const hint = definition.type === "rate" ? ` For ${size} points, write ${size / 100}.` : "";
    throw new InputError(`"${metric}" lies from ${min} to ${max}, so it cannot differ by ${size}.${hint}`);
  }
  return { metric, size, spread };
}

/** How many trials of each condition a pilot plays to measure the spread. */
export function pilotTrials({ conditions }: Study): number {
  const planned = at(conditions, 0).trials;
  if (planned >= FEWEST_IN_PILOT) return Math.min(planned, PILOT_TRIALS);
  throw new InputError(`A pilot for --detect needs --trials ${FEWEST_IN_PILOT} or more, and the study has ${planned}.`);
}

function withTrials(study: Study, trials: number): Study {
  return { ...study, conditions: study.conditions.map((condition) => ({ ...condition, trials })) };
}

/** The finished trials of `options.store` are the pilot. */
export async function planToDetect(
  study: Study,
  goal: Goal | undefined,
  options: PlanOptions = {},
): Promise<PlanToDetect> {
  if (!goal) return planStudy(study, options);
  const summaries = options.store
    ? await summarise(options.store, study.conditions, [study])
    : await Promise.all(
        study.conditions.map(async (one) => new ConditionSummary(one, [], await metricsOf(one, [study], []))),
      );
  const detect = detection(at(WorldStudy.allOf(study, summaries), 0), goal);
  if (detect.trials > MAX_TRIALS) {
    throw new InputError(
      `A difference of ${goal.size} would take ${count(detect.trials)} trials a condition, and the limit is ${count(MAX_TRIALS)}.`,
    );
  }
  return { ...(await planStudy(withTrials(study, detect.trials), options)), detect };
}
